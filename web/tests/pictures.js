// The same programs draw natively and in the browser, and their pictures must be close.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync, mkdirSync } from 'node:fs';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { takeFaults } from './browser.js';

const SIZE = ['--size', '96x96'];
// Drivers differ in derivatives, filtering and the rounding of edges. This is the summed difference
// over all that the native picture has on its background, so leaving out a tenth of that fails.
// One level in each value is put down to rounding.
const MOST_DIFFERENCE = 0.1;

/** Runs in the page: gives a new instance of a program the gallery, and returns its /out.png. */
async function runInPage([program, args]) {
  const { downloadGallery } = await import('./files.js');
  window.gallery ??= await downloadGallery();
  document.body.replaceChildren(Object.assign(document.createElement('canvas'), { id: 'canvas' }));
  const output = [];
  const { default: create } = await import(`../web/web/${program}.js`);
  const module = await create({ printErr: (line) => output.push(line) });
  for (const [path, bytes] of window.gallery.files) {
    module.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    module.FS.writeFile(path, bytes);
  }
  module.callMain([...args, '/out.png']);
  if (!module.FS.analyzePath('/out.png').exists) {
    throw new Error(output.join('\n'));
  }
  return [...module.FS.readFile('/out.png')];
}

/** Runs in the page. */
async function measureDifference(pictures) {
  const [native, web] = await Promise.all(pictures.map(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, image.width, image.height).data;
  }));
  const sum = (term) => native.reduce((total, value, i) => total + Math.max(Math.abs(term(value, i)) - 1, 0), 0);
  return sum((value, i) => value - web[i]) / sum((value, i) => value - native[i % 4]);
}

export function testPictures(browser, builds) {
  const folder = `${builds}/web/pictures`;
  mkdirSync(folder, { recursive: true });
  let page;

  /** The arguments lead up to the picture's path. */
  function compare(name, nativeProgram, program, args) {
    test(`${name} draws as it does natively`, async (t) => {
      page ??= await browser.open('site/gallery.json'); // any page of the site that runs nothing
      const [nativePath, webPath] = ['native', 'web'].map((side) => `${folder}/${name}-${side}.png`);
      const nativeArgs = args.map((word) => word.replace(/^\/effects/, `${builds}/site/effects`));
      const [picture] = await Promise.all([page.evaluate(runInPage, [program, args]),
        promisify(execFile)(`${builds}/gcc/${nativeProgram}`, [...nativeArgs, nativePath])]);
      writeFileSync(webPath, Buffer.from(picture));
      assert.deepEqual(await takeFaults(page), []);
      const difference = await page.evaluate(measureDifference, [[...readFileSync(nativePath)], picture]);
      t.diagnostic(`difference ${difference.toFixed(3)}`);
      assert.ok(difference <= MOST_DIFFERENCE, `${webPath} differs by ${difference}`);
    });
  }

  function compareEffect(name, file, ...options) {
    compare(name, 'src/cli/mote', 'tool', ['render', `/effects/${file}`, ...SIZE, ...options, '--output']);
  }

  for (const file of JSON.parse(readFileSync(`${builds}/site/gallery.json`, 'utf8')).effects) {
    const name = file.replace('.mote.json', '');
    compareEffect(name, file);
    if (/"softness"|distort/.test(readFileSync(`${builds}/site/effects/${file}`, 'utf8'))) {
      compareEffect(`${name}-on-ground`, file, '--ground'); // without which those do not show
    }
  }
  compareEffect('fire-with-bloom', 'fire.mote.json', '--bloom');
  compare('sprite-batch', 'web/sprite-batch', 'sprite-batch', []);
}
