// The calls into WebAssembly. Those that can fail return the message, which is empty on success.
import createModule from './mote.js';

/**
 * Means over the frames since the last readout, and counts of the latest frame.
 * @typedef {object} Readout
 * @property {number} frames
 * @property {number} alive
 * @property {number} emitters
 * @property {number} draws
 * @property {number} updateMs
 * @property {number} drawMs
 * @property {string} simd
 */

/** One instance of the module, which draws on #canvas for as long as its context lasts. */
export class Engine {
  #module;

  /** @param {import('./mote.js').Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** @returns {Promise<Engine>} */
  static async start() {
    const engine = new Engine(await createModule({ printErr: console.debug }));
    const problem = engine.#call('web_open');
    if (problem) {
      throw new Error(problem);
    }
    return engine;
  }

  /**
   * @param {string} name
   * @param {...(string | number | boolean)} values
   */
  #call(name, ...values) {
    return this.#module.ccall(name, 'string', values.map((value) => typeof value), values);
  }

  /**
   * For a function that returns nothing.
   * @param {string} name
   * @param {...(number | boolean)} values
   */
  #tell(name, ...values) {
    this.#module.ccall(name, null, values.map((value) => typeof value), values);
  }

  /**
   * Puts files in the module's own file system, which is in memory.
   * @param {Map<string, Uint8Array>} files by absolute path
   */
  write(files) {
    for (const [path, bytes] of files) {
      this.#module.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      this.#module.FS.writeFile(path, bytes);
    }
  }

  /**
   * The paths of the files under a folder that are named as effects are.
   * @param {string} folder
   * @returns {string[]}
   */
  findEffects(folder) {
    const paths = [];
    for (let path; (path = this.#call('web_find_effect', folder, paths.length));) {
      paths.push(path);
    }
    return paths;
  }

  /**
   * Loads, frames and starts an effect.
   * @param {string} path
   * @param {string} spareImage for particles that have none, unless the effect names it; or ''
   */
  show(path, spareImage) {
    return this.#call('web_show', path, spareImage);
  }

  /** Those of the effect last shown, one a line. */
  warnings() {
    return this.#call('web_warnings');
  }

  /** @param {{bloom: boolean, ground: boolean, light: boolean}} scene */
  setScene(scene) {
    return this.#call('web_set_scene', scene.bloom, scene.ground, scene.light);
  }

  /** Puts the effect, its emitter and the camera back where they started. */
  restart() {
    this.#tell('web_restart');
  }

  /** @param {import('./pointer.js').Drag} drag */
  drag(drag) {
    this.#tell('web_drag', drag.x, drag.y, drag.dx, drag.dy, drag.first, drag.pan);
  }

  /** @param {number} notches of a wheel; positive goes nearer */
  zoom(notches) {
    this.#tell('web_zoom', notches);
  }

  /**
   * Advances the effect and draws it.
   * @param {number} seconds
   */
  play(seconds) {
    return this.#call('web_play', seconds);
  }

  /**
   * @param {string} scene as mote-stress names it
   * @param {number} particles
   */
  startStress(scene, particles) {
    return this.#call('web_start_stress', scene, particles);
  }

  stopStress() {
    this.#tell('web_stop_stress');
  }

  /** @param {number} seconds */
  playStress(seconds) {
    return this.#call('web_play_stress', seconds);
  }

  /** @returns {Readout} */
  takeReadout() {
    return JSON.parse(this.#call('web_take_readout'));
  }
}
