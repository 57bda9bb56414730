// The stress scenes: their list, the load and the readout.
import { byId, copyTemplate, find, markCurrent, showProblems, whole } from './page.js';

/** @typedef {import('./engine.js').Engine} Engine */

export const STRESS_HASH = '#stress/';

const SCENES = [
  { name: 'fountain', title: 'Fountain', about: 'One emitter with gravity, drag, spin and a gradient' },
  { name: 'trails', title: 'Trails', about: 'Each particle with a ribbon of 16 points' },
  { name: 'swarm', title: 'Swarm', about: 'Moving emitters of 50 particles, alpha and additive mixed' },
  { name: 'storm', title: 'Storm', about: '3D with curl noise and a floor, sorted by depth' },
  { name: 'fireworks', title: 'Fireworks', about: 'Rockets that burst into sparks that burst again' },
  { name: 'rich', title: 'Rich', about: 'Noise, curves, alignment and a flipbook at once' },
  { name: 'crowd', title: 'Crowd', about: 'A grid of small emitters, all moving' },
  { name: 'churn', title: 'Churn', about: 'One-shots that start and end every frame' },
];

const LOADS = [1e3, 5e3, 1e4, 2.5e4, 5e4, 1e5, 2.5e5, 5e5, 1e6, 2e6, 4e6];
const FIRST_LOAD = 5e4;

export class Stress {
  #slider = find('#load', HTMLInputElement);

  /** @param {() => void} loadChanged */
  constructor(loadChanged) {
    for (const scene of SCENES) {
      const row = copyTemplate('scene');
      find('a', HTMLAnchorElement, row).href = STRESS_HASH + scene.name;
      find('strong', HTMLElement, row).textContent = scene.title;
      find('span', HTMLElement, row).textContent = scene.about;
      byId('scenes').append(row);
    }
    this.#slider.max = String(LOADS.length - 1);
    this.#slider.valueAsNumber = LOADS.indexOf(FIRST_LOAD);
    this.#slider.addEventListener('input', () => this.#showLoad());
    this.#slider.addEventListener('change', loadChanged);
  }

  #showLoad() {
    const load = LOADS[this.#slider.valueAsNumber];
    this.#slider.ariaValueText = byId('load-shown').textContent = `${whole(load)} particles`;
    return load;
  }

  /**
   * @param {Engine} engine
   * @param {string} hash
   */
  show(engine, hash) {
    const scene = SCENES.find(({ name }) => STRESS_HASH + name === hash) ?? SCENES[0];
    markCurrent('#scenes a', STRESS_HASH + scene.name);
    byId('title').textContent = scene.title;
    byId('stage').classList.remove('light');
    engine.setScene({ bloom: false, ground: false, light: false });
    showProblems(engine.startStress(scene.name, this.#showLoad()));
  }

  /**
   * @param {import('./engine.js').Readout} readout
   * @param {number} fps
   * @param {string} gpu
   */
  showReadout(readout, fps, gpu) {
    byId('alive').textContent = whole(readout.alive);
    byId('fps').textContent = whole(fps);
    byId('update').textContent = readout.updateMs.toFixed(2);
    byId('draw').textContent = readout.drawMs.toFixed(2);
    byId('emitters').textContent = whole(readout.emitters);
    byId('draws').textContent = whole(readout.draws);
    byId('machine').textContent = `Simulated on one thread with ${readout.simd}. Drawn by ${gpu}.`;
  }
}
