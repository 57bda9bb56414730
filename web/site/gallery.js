// The gallery's effects and the visitor's own: their list, and playing one.
import { byId, copyTemplate, find, isPressed, markCurrent, setPressed, showProblems } from './page.js';

/** @typedef {import('./engine.js').Engine} Engine */
/** @typedef {import('./files.js').Files} Files */

/**
 * @typedef {object} Effect
 * @property {string} hash of the address that shows it
 * @property {string} title
 * @property {string} path
 * @property {string} [folder] that it was dropped into
 */

const IMAGE = /\.(png|jpe?g|tga|bmp|gif|tiff?)$/i;

/**
 * @param {string} folder
 * @param {Files} files
 * @returns {Files}
 */
function under(folder, files) {
  return new Map([...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]));
}

export class Gallery {
  /** @type {Effect[]} */
  #effects = [];
  /** @type {Effect | undefined} */
  #current;
  #drops = 0;

  /**
   * @param {import('./files.js').Catalogue} catalogue
   * @param {Files} files
   */
  constructor(catalogue, files) {
    /** Every file so far, for an engine that starts after a lost context. */
    this.files = files;
    for (const file of catalogue.effects) {
      const name = file.replace(/\.mote\.json$/, '');
      const title = name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, ' ').replace(/\b3d\b/, '3D');
      const tile = this.#add({ hash: `#${name}`, title, path: `/effects/${file}` });
      find('img', HTMLImageElement, tile).src = `pictures/${name}.png`;
      const edit = find('.edit', HTMLAnchorElement, tile);
      edit.href = `editor/?effect=${encodeURIComponent(file)}`;
      edit.ariaLabel = `Edit ${title}`;
      edit.hidden = !catalogue.editor;
      byId('gallery').append(tile);
    }
  }

  /** @param {Effect} effect */
  #add(effect) {
    this.#effects.push(effect);
    const tile = copyTemplate('tile');
    find('.play', HTMLAnchorElement, tile).href = effect.hash;
    find('span', HTMLElement, tile).textContent = effect.title;
    return tile;
  }

  /**
   * @param {Engine} engine
   * @param {Files} files
   */
  #store(engine, files) {
    engine.write(files);
    files.forEach((bytes, path) => this.files.set(path, bytes));
  }

  /**
   * Lists the effects among the files. Files with no effect, such as a missing image, join the
   * dropped effect that is playing.
   * @param {Engine} engine
   * @param {Files} files
   * @returns {string} the hash to go to
   */
  takeFiles(engine, files) {
    const folder = `/yours/${++this.#drops}`;
    this.#store(engine, under(folder, files));
    const effects = engine.findEffects(folder).map((path, i) => (
      { hash: `#yours/${this.#drops}/${i + 1}`, title: path.slice(folder.length + 1), path, folder }));
    for (const effect of effects) {
      const tile = this.#add(effect);
      tile.querySelectorAll('img, .edit').forEach((element) => element.remove());
      byId('yours').append(tile);
    }
    if (effects.length > 0) {
      // An atlas is a .json too, so the first may be no effect.
      return (effects.find((effect) => !engine.show(effect.path, '')) ?? effects[0]).hash;
    }
    if (!this.#current?.folder) {
      throw new Error('There is no effect among those files. It takes .json, .plist, .pex and .p.');
    }
    const path = this.#current.path;
    this.#store(engine, under(path.slice(0, path.lastIndexOf('/')), files));
    return this.#current.hash;
  }

  /**
   * Some formats name no image, so one that came alone with the effect is offered to it.
   * @param {Effect} effect
   */
  #spareImage({ folder }) {
    const images = [...this.files.keys()].filter((path) => path.startsWith(`${folder}/`) && IMAGE.test(path));
    return images.length === 1 ? images[0] : '';
  }

  /**
   * @param {Engine} engine
   * @param {string} hash
   */
  show(engine, hash) {
    const effect = this.#effects.find((other) => other.hash === hash) ?? this.#current ??
      this.#effects.find((other) => other.hash === '#fireworks') ?? this.#effects[0];
    this.#current = effect;
    markCurrent('.play', effect.hash);
    byId('title').textContent = effect.title;
    const sceneError = this.applyScene(engine);
    const error = engine.show(effect.path, this.#spareImage(effect)) || sceneError;
    const [failure, warnings] = [error, engine.warnings()].map((text) => text.replaceAll(`${effect.folder}/`, ''));
    showProblems(failure, warnings);
  }

  /**
   * Tells the engine what the buttons say.
   * @param {Engine} engine
   * @returns {string} the error
   */
  applyScene(engine) {
    const [bloom, ground, light] = ['bloom', 'ground', 'light'].map(isPressed);
    const error = engine.setScene({ bloom, ground, light });
    setPressed('bloom', bloom && !error);
    byId('stage').classList.toggle('light', light);
    return error;
  }
}
