// Starts the engine, starts another when the context comes back, and runs the frames.
import { Engine } from './engine.js';
import { downloadGallery, readFiles, takeDropped } from './files.js';
import { Gallery } from './gallery.js';
import { byId, find, isPressed, markCurrent, setPressed, showNotice, showProblems, whole } from './page.js';
import { followPointers } from './pointer.js';
import { Stress, STRESS_HASH } from './stress.js';

const MAX_STEP = 0.1; // seconds; a slow frame must not make the next one slower
const READOUT_PERIOD = 0.5; // seconds
const MAX_PIXEL_RATIO = 2; // a phone's 3 would double the pixels to fill, for little gain

const canvas = find('#canvas', HTMLCanvasElement);
const stress = new Stress(show);
/** @type {Gallery} */
let gallery;
/** @type {Engine | undefined} None while the context is lost. */
let engine;
let gpu = '';
let lastFrame = 0;
let lastReadout = 0;

function isStress() {
  return location.hash.startsWith(STRESS_HASH);
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** The GPU's name, or nothing if there is no WebGL2. It leaves the real canvas untouched. */
function probeGpu() {
  const gl = document.createElement('canvas').getContext('webgl2');
  const names = gl?.getExtension('WEBGL_debug_renderer_info');
  const name = gl?.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return gl ? String(name) : '';
}

function fitCanvas() {
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height });
  }
}

/** Shows what the address names. */
function show() {
  document.body.classList.toggle('stress', isStress());
  markCurrent('nav a', isStress() ? `${STRESS_HASH}fountain` : '#');
  if (engine) {
    fitCanvas();
    engine.stopStress();
    (isStress() ? stress : gallery).show(engine, location.hash);
    setPressed('pause', false);
    byId('summary').textContent = '';
    document.title = `${byId('title').textContent} · mote`;
    engine.takeReadout();
    lastFrame = lastReadout = performance.now() / 1000;
  }
}

function runFrame() {
  requestAnimationFrame(runFrame);
  if (!engine) {
    return;
  }
  fitCanvas();
  const now = performance.now() / 1000;
  const step = isPressed('pause') ? 0 : Math.min(now - lastFrame, MAX_STEP);
  lastFrame = now;
  const error = isStress() ? engine.playStress(step) : engine.play(step);
  if (error) {
    showProblems(error);
  }
  if (now - lastReadout >= READOUT_PERIOD) {
    const readout = engine.takeReadout();
    const fps = readout.frames / (now - lastReadout);
    lastReadout = now;
    stress.showReadout(readout, fps, gpu);
    byId('summary').textContent = readout.frames ? `${whole(readout.alive)} particles · ${whole(fps)} fps` : '';
  }
}

/** A lost context takes all of the module's GL objects with it, so each context has its own module. */
async function startEngine() {
  const started = await Engine.start();
  started.write(gallery.files);
  engine = started;
  showNotice('');
  show();
}

/** @param {(File | FileSystemEntry)[]} sources */
async function openFiles(sources) {
  try {
    const files = await readFiles(sources);
    if (engine && files.size > 0) {
      history.pushState(null, '', gallery.takeFiles(engine, files));
      show();
    }
  } catch (error) {
    showProblems(messageOf(error));
  }
}

function listenForFiles() {
  const chooser = find('#files', HTMLInputElement);
  chooser.addEventListener('change', () => {
    openFiles([...chooser.files ?? []]);
    chooser.value = ''; // so that the same file can be chosen again once it is edited
  });
  for (const name of ['dragover', 'dragleave', 'drop']) {
    addEventListener(name, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dragging', name === 'dragover');
    });
  }
  addEventListener('drop', (event) => event.dataTransfer && openFiles(takeDropped(event.dataTransfer)));
}

function listenToControls() {
  addEventListener('hashchange', show);
  byId('pause').addEventListener('click', () => setPressed('pause', !isPressed('pause')));
  byId('restart').addEventListener('click', () => (isStress() ? show() : engine?.restart()));
  for (const id of ['bloom', 'ground', 'light']) {
    byId(id).addEventListener('click', () => {
      setPressed(id, !isPressed(id));
      showProblems(engine ? gallery.applyScene(engine) : '');
    });
  }
  followPointers(canvas, (drag) => engine?.drag(drag), (notches) => engine?.zoom(notches));
}

function listenForLostContext() {
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // which asks for it back
    engine = undefined;
    showNotice('The browser took the GPU away', 'Playing goes on when it is given back. If it is not, reload the page.');
  });
  canvas.addEventListener('webglcontextrestored', () => startEngine().catch(giveUp));
}

/** @param {unknown} error */
function giveUp(error) {
  const tooOld = error instanceof Error && /CompileError/.test(`${error.name} ${error.message}`);
  engine = undefined;
  if (tooOld) {
    showNotice('This browser is too old', 'mote needs WebAssembly with SIMD: Chrome 91, Firefox 89, Safari 16.4 or later.');
  } else {
    showNotice('mote has stopped', `${messageOf(error)}. Reload the page to try again.`);
  }
}

async function main() {
  addEventListener('error', (event) => giveUp(event.error ?? event.message));
  const { catalogue, files } = await downloadGallery();
  gallery = new Gallery(catalogue, files);
  byId('editor-tab').hidden = !catalogue.editor;
  listenToControls();
  listenForFiles();
  gpu = probeGpu();
  if (!gpu) {
    show();
    showNotice('This browser has no WebGL2',
      'mote draws with WebGL2, which is missing or turned off here. Try another browser, or turn on hardware acceleration in its settings.');
    return;
  }
  listenForLostContext();
  await startEngine();
  requestAnimationFrame(runFrame);
}

main().catch(giveUp);
