// The site and the sample game, used as a visitor uses them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { runFrames, takeFaults, until } from './browser.js';
import { DROPPED } from './dropped.js';

const text = (page, id) => page.locator(`#${id}`).textContent();
const press = (page, selector) => page.locator(selector).dispatchEvent('click');

async function openSite(browser, t, hash = '', options = {}) {
  const page = await browser.open(`site/${hash}`, options);
  t.after(() => page.close());
  await until(page, () => document.querySelector('#notice').hidden);
  return page;
}

async function follow(page, link) {
  await link.dispatchEvent('click');
  await until(page, (element) => element.hasAttribute('aria-current'), await link.elementHandle());
}

/** Plays until something shows, which must then be drawn with no GL error and no message. */
async function expectPlaying(page, name) {
  let lit = 0;
  for (let tries = 0; lit === 0 && tries < 20; tries++) {
    ({ lit } = await runFrames(page, 4));
  }
  assert.ok(lit > 0, `${name} shows nothing`);
  assert.deepEqual(await takeFaults(page), [], name);
  assert.equal(await text(page, 'problems'), '', name);
}

/** Buffers are made and grown in the first frames, so a steady one is a paused one after those. */
async function expectNoStalls(page, name) {
  await press(page, '#pause');
  await runFrames(page, 4);
  const { stalls, draws } = await runFrames(page, 1);
  assert.ok(draws > 0, name);
  assert.deepEqual(stalls, [], name);
  await press(page, '#pause');
}

/** `files` maps each name to its text, or to nothing for a green PNG. */
async function drop(page, files) {
  await page.evaluate(async (contents) => {
    const green = new OffscreenCanvas(8, 8).getContext('2d');
    green.fillStyle = '#00ff00';
    green.fillRect(0, 0, 8, 8);
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(contents)) {
      dataTransfer.items.add(new File([content ?? await green.canvas.convertToBlob()], name));
    }
    const changed = new Promise((done) => {
      new MutationObserver(done).observe(document.querySelector('#problems'), { attributes: true, childList: true });
      new MutationObserver(done).observe(document.querySelector('#title'), { childList: true });
    });
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    await changed;
  }, files);
}

async function loseAndRestoreContext(page, whileLost) {
  for (const [action, event] of [['loseContext', 'webglcontextlost'], ['restoreContext', 'webglcontextrestored']]) {
    await page.evaluate(([method, name]) => new Promise((done) => {
      const canvas = document.querySelector('#canvas');
      window.loser ??= canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      canvas.addEventListener(name, () => setTimeout(done));
      window.loser[method]();
    }), [action, event]);
    await (action === 'loseContext' && whileLost());
  }
}

export function testSite(browser, builds) {
  test('the site plays every effect of the gallery, and no steady frame stalls', async (t) => {
    const page = await openSite(browser, t);
    const links = await page.locator('#gallery .play').all();
    assert.equal(links.length, JSON.parse(readFileSync(`${builds}/site/gallery.json`, 'utf8')).effects.length);
    for (const link of links) {
      await follow(page, link);
      await expectPlaying(page, await text(page, 'title'));
      await expectNoStalls(page, await text(page, 'title'));
    }
    for (const button of ['#bloom', '#ground']) {
      await press(page, button);
      await expectPlaying(page, button);
      await expectNoStalls(page, button);
    }
  });

  test('each stress scene plays, with a readout', async (t) => {
    const page = await openSite(browser, t, '#stress/');
    await page.locator('#load').evaluate((slider) => (slider.value = '0'));
    for (const link of (await page.locator('#scenes a').all()).reverse()) {
      await follow(page, link);
      await runFrames(page, 11);
      await expectPlaying(page, await text(page, 'title'));
    }
    await runFrames(page, 70);
    assert.equal(await text(page, 'title'), 'Fountain');
    const alive = Number((await text(page, 'alive')).replace(',', ''));
    assert.ok(Math.abs(alive - 1000) < 100, `${alive} alive under a load of 1,000`);
    assert.equal(await text(page, 'fps'), '20');
  });

  test('a dropped file of each format plays with its image', async (t) => {
    const page = await openSite(browser, t);
    for (const [name, content] of Object.entries(DROPPED)) {
      await drop(page, { [name]: content, 'grün.png': null });
      assert.equal(await text(page, 'title'), name);
      assert.ok((await runFrames(page, 10)).green > 0.001, `${name}: ${await text(page, 'problems')}`);
    }
    assert.deepEqual(await takeFaults(page), []);
  });

  test('a bad drop says what is wrong, as text, and a missing image can follow', async (t) => {
    const page = await openSite(browser, t);
    await drop(page, { 'notes.txt': 'hello' });
    assert.match(await text(page, 'problems'), /no effect among those files/);
    await drop(page, { '<b>.json': '{"version": 1,\n"layers": [}' });
    assert.match(await text(page, 'problems'), /^<b>\.json:2/);
    await drop(page, { 'a.mote.json': DROPPED['a.mote.json'] });
    assert.match(await text(page, 'problems'), /grün\.png/);
    await drop(page, { 'grün.png': null });
    await expectPlaying(page, 'with its image');
  });

  test('a dropped effect plays on after a lost context', async (t) => {
    const page = await openSite(browser, t);
    await drop(page, { 'a.mote.json': DROPPED['a.mote.json'], 'grün.png': null });
    await loseAndRestoreContext(page, async () => {
      await runFrames(page, 2);
      assert.match(await text(page, 'notice-title'), /took the GPU away/);
    });
    await until(page, () => document.querySelector('#notice').hidden);
    await expectPlaying(page, 'after the loss');
    assert.ok((await runFrames(page, 1)).green > 0.001);
  });

  test('the site fits a phone', async (t) => {
    const page = await openSite(browser, t, '', { viewport: { width: 320, height: 568 }, isMobile: true });
    for (const tab of ['#gallery-tab', '#stress-tab']) {
      await follow(page, page.locator(tab));
      const outside = await page.evaluate(() => [...document.querySelectorAll('body *')].filter((element) => {
        const box = element.getBoundingClientRect();
        return box.left < 0 || box.right > 320 || (element.closest('#stage') && box.bottom > 568);
      }).map((element) => element.outerHTML.slice(0, 60)));
      assert.deepEqual(outside, []);
    }
  });

  test('the site says so when there is no WebGL2', async (t) => {
    const page = await browser.open('site/', {}, () => (HTMLCanvasElement.prototype.getContext = () => null));
    t.after(() => page.close());
    await until(page, () => document.querySelector('#notice-title').textContent.includes('no WebGL2'));
    assert.ok(await page.locator('#notice').isVisible());
    assert.deepEqual(page.complaints, []);
  });

  test('the sample game draws, before and after a lost context', async (t) => {
    const page = await browser.open('web/game/web.html');
    t.after(() => page.close());
    await until(page, () => window.watched.contexts.length > 0);
    assert.ok((await runFrames(page, 4)).lit > 0.001);
    await loseAndRestoreContext(page, () => runFrames(page, 1));
    assert.ok((await runFrames(page, 1)).lit > 0.001);
    assert.deepEqual(await takeFaults(page), []);
  });
}
