// The editor's page, used by mouse and keyboard. It queues its input, so each step waits for what it
// should cause.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { takeFaults, until } from './browser.js';

/** Runs in the page. The editor sleeps and wakes by the real clock. */
function giveBackFrames() {
  delete performance.now;
  window.requestAnimationFrame = (callback) => setTimeout(callback, 0);
}

async function openEditor(browser, t, query = '') {
  const page = await browser.open(`site/editor/${query}`, { viewport: { width: 1000, height: 560 } }, giveBackFrames);
  t.after(() => page.close());
  page.on('dialog', (dialog) => dialog.accept());
  await until(page, () => document.querySelector('#notice').hidden);
  return page;
}

const titled = (page, title) => until(page, (wanted) => document.title === `${wanted} - mote`, title);

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

async function setSetting(page, name, value) {
  await press(page, 'Control+f', ...name, 'Tab', ...value, 'Enter');
}

/** The bytes of the first `count` files that the keys download, by name. */
async function download(page, count, ...keys) {
  const started = [];
  const all = new Promise((done) => page.on('download', (file) => started.push(file) === count && done()));
  await press(page, ...keys);
  await all;
  page.removeAllListeners('download');
  return Object.fromEntries(await Promise.all(
    started.map(async (file) => [file.suggestedFilename(), readFileSync(await file.path())])));
}

function dropEffect(page, effect) {
  return page.evaluate(async (text) => {
    const green = new OffscreenCanvas(8, 8).getContext('2d');
    green.fillStyle = '#00ff00';
    green.fillRect(0, 0, 8, 8);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await green.canvas.convertToBlob()], 'green.png'));
    dataTransfer.items.add(new File([text], 'e.mote.json'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, JSON.stringify(effect));
}

/** Runs in the page: whether the middle of the viewport is the dropped image's green. */
function watchForGreen() {
  const run = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => run(() => {
    callback();
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(document.querySelector('#canvas'), -430, -190);
    const [red, green, blue] = copy.getImageData(0, 0, 1, 1).data;
    window.isGreen = green > 200 && red + blue < 60;
  });
}

/** Runs in the page: whether the browser's store has this text. */
async function isKept(text) {
  const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result); });
  const database = await result(indexedDB.open('/kept'));
  const entries = await result(database.transaction('FILE_DATA').objectStore('FILE_DATA').getAll());
  database.close();
  return entries.some(({ contents }) => contents && new TextDecoder().decode(contents).includes(text));
}

export function testEditor(browser) {
  test('the editor opens a drop, edits, undoes, saves and keeps its work', { timeout: 300_000 }, async (t) => {
    const page = await openEditor(browser, t);
    await page.evaluate(watchForGreen);
    const layer = { name: 'a', lifetime: 9, emission: { rate: 5 }, look: { material: { image: 'green.png' } } };
    await dropEffect(page, { layers: [layer] });
    await until(page, () => window.isGreen);
    await press(page, 'Space');
    await setSetting(page, 'chance', '0.5');
    await titled(page, 'e.mote.json *');
    await press(page, 'Control+z');
    await titled(page, 'e.mote.json');
    const saved = await download(page, 2, 'Control+y', 'Control+s');
    assert.equal(JSON.parse(saved['e.mote.json']).layers[0].emission.chance, 0.5);
    assert.equal(saved['green.png'].toString('latin1', 1, 4), 'PNG');

    await page.mouse.dblclick(70, 107); // the layer
    await press(page, ...'rescued', 'Enter');
    while (!await page.evaluate(isKept, 'rescued')) {
      await page.waitForTimeout(50);
    }
    assert.deepEqual(await takeFaults(page), []);
    await page.reload();
    await titled(page, 'e.mote.json *');
    const again = await download(page, 2, 'Space', 'Control+s');
    assert.equal(JSON.parse(again['e.mote.json']).layers[0].name, 'rescued');
    assert.deepEqual(await takeFaults(page), []);
  });

  test('the editor starts from a gallery effect, and saves it whole', { timeout: 300_000 }, async (t) => {
    const page = await openEditor(browser, t, '?effect=sparks.mote.json');
    await titled(page, 'sparks (not saved yet)');
    const saved = await download(page, 1, 'Space', 'Control+s', ...'mine', 'Enter');
    assert.match(saved['mine.mote.json'].toString(), /mote_fragment/);
    assert.deepEqual(await takeFaults(page), []);
  });
}
