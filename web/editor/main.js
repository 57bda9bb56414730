// Starts the editor, runs its frames, and brings files to it and from it.
import { downloadGallery, readFiles, takeDropped } from '../files.js';
import createModule from './editor.js';
import { listen } from './events.js';
import { Storage, WORK_FOLDER, takeTurn } from './storage.js';

const POINTERS = ['default', 'text', 'ew-resize', 'ns-resize']; // by ui_pointer
const LONGEST_STRING = 100_000; // that fits on the module's stack

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('#canvas'));
const chooser = /** @type {HTMLInputElement} */ (document.querySelector('#files'));
const notice = /** @type {HTMLElement} */ (document.querySelector('#notice'));
const trouble = /** @type {HTMLElement} */ (document.querySelector('#trouble'));

/** @type {import('./editor.js').Module} */
let module;
/** @type {Storage} */
let storage;
let timer = 0;
let isFrameDue = false;

/** @param {string} text covers the editor, which then stops */
function showNotice(text) {
  notice.textContent = text;
  notice.hidden = false;
}

/** @param {unknown} cause shown over the editor until it is clicked */
function showTrouble(cause) {
  trouble.textContent = cause instanceof Error ? cause.message : String(cause);
  trouble.hidden = false;
}

/** @type {import('./events.js').Send} */
function call(name, ...values) {
  return module.ccall(name, 'number', values.map((value) => typeof value), values);
}

function drawFrame() {
  isFrameDue = false;
  if (!notice.hidden) {
    return;
  }
  const [width, height] = [canvas.clientWidth, canvas.clientHeight]
    .map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
  canvas.style.cursor = POINTERS[call('page_frame', width, height, devicePixelRatio)];
  document.title = module.ccall('page_title', 'string', [], []);
  schedule();
}

/** Asks for a frame if the editor wants one, and otherwise sleeps for as long as it allows. */
function schedule() {
  clearTimeout(timer);
  const seconds = call('page_poll');
  if (seconds > 0) {
    timer = setTimeout(schedule, seconds * 1000);
  } else if (!isFrameDue) {
    isFrameDue = true;
    requestAnimationFrame(drawFrame);
  }
}

/** @type {import('./events.js').Send} */
function send(name, ...values) {
  if (values.some((value) => typeof value === 'string' && value.length > LONGEST_STRING)) {
    showTrouble(`The page takes ${LONGEST_STRING} characters in one paste. Open the file instead.`);
    return call(name, '');
  }
  const result = call(name, ...values);
  schedule();
  return result;
}

/** @param {(File | FileSystemEntry)[]} sources */
async function takeFiles(sources) {
  for (const [name, bytes] of await readFiles(sources)) {
    storage.write(`${WORK_FOLDER}/${name}`, bytes);
    call('page_add_dropped', `${WORK_FOLDER}/${name}`);
  }
  send('page_drop');
  await storage.keep();
}

function listenToPage() {
  listen(canvas, send);
  addEventListener('resize', () => send('page_refresh'));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    takeFiles(event.dataTransfer ? takeDropped(event.dataTransfer) : []).catch(showTrouble);
  });
  chooser.addEventListener('change', () => {
    takeFiles([...chooser.files ?? []]).catch(showTrouble);
    chooser.value = '';
  });
  chooser.addEventListener('cancel', () => send('page_drop'));
  trouble.addEventListener('click', () => { trouble.hidden = true; });
  // A hidden page gets no frames, and may be ended with no further word.
  document.addEventListener('visibilitychange', () => send('page_keep_work'));
  addEventListener('beforeunload', (event) => {
    call('page_keep_work');
    if (storage.isBusy) {
      event.preventDefault();
    }
  });
  canvas.addEventListener('webglcontextlost', () => {
    call('page_keep_work');
    showNotice('The browser has taken its graphics back. Reload the page: your work is kept.');
  });
}

async function start() {
  await takeTurn(() => showNotice('The editor is open in another tab. Close that one to go on here.'));
  const gallery = downloadGallery();
  module = await createModule({
    locateFile: (name) => new URL(name, import.meta.url).href,
    printErr: console.debug,
    onPick: () => chooser.click(),
    onDeliver: (path) => storage.download(path),
    onPersist: () => storage.keep(),
    onCopy: (text) => navigator.clipboard?.writeText(text).catch(showTrouble),
  });
  storage = new Storage(module, showTrouble);
  await storage.load();
  const { catalogue, files } = await gallery;
  for (const [path, bytes] of files) {
    storage.write(`/data${path}`, bytes);
  }
  const problem = module.ccall('page_open', 'string', [], []);
  if (problem) {
    throw new Error(problem);
  }
  const effect = new URLSearchParams(location.search).get('effect') ?? '';
  if (catalogue.effects.includes(effect)) {
    call('page_start_from', `/data/effects/${effect}`);
  }
  history.replaceState(null, '', location.pathname); // so that a reload goes on with the work
  notice.hidden = true;
  listenToPage();
  canvas.focus();
  schedule();
}

start().catch((error) => showNotice(`The editor cannot start: ${error.message}`));
