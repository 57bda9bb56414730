// The module's files. Those under /kept outlast the page, in the browser's IndexedDB.

export const WORK_FOLDER = '/kept/files';

/**
 * Waits until no other tab has the editor, since each would write over what the other keeps.
 * @param {() => void} onWait
 * @returns {Promise<void>}
 */
export function takeTurn(onWait) {
  return new Promise((begin) => {
    if (!navigator.locks) { // the site is not served securely
      begin();
      return;
    }
    const slow = setTimeout(onWait, 1000);
    navigator.locks.request('mote-editor', () => {
      clearTimeout(slow);
      begin();
      return new Promise(() => {}); // held until the page goes
    });
  });
}

export class Storage {
  #files;
  #onTrouble;
  #isWriting = false;
  #isStale = false;

  /**
   * @param {import('./editor.js').Module} module
   * @param {(message: string) => void} onTrouble
   */
  constructor(module, onTrouble) {
    this.#files = module.FS;
    this.#onTrouble = onTrouble;
  }

  /** Brings back what was kept. */
  load() {
    this.#files.mkdirTree('/kept');
    this.#files.mount(this.#files.filesystems.IDBFS, {}, '/kept');
    return this.#sync(true);
  }

  /** @param {boolean} load */
  async #sync(load) {
    const error = await new Promise((done) => this.#files.syncfs(load, done));
    if (error) {
      this.#onTrouble('This browser will not keep your work across a reload. Save it to download it.');
    }
  }

  /** Whether something has yet to reach the browser's store. */
  get isBusy() {
    return this.#isWriting;
  }

  async keep() {
    this.#isStale = true;
    if (!this.#isWriting) {
      this.#isWriting = true;
      await null; // the editor finishes what it is writing first
      while (this.#isStale) {
        this.#isStale = false;
        await this.#sync(false);
      }
      this.#isWriting = false;
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    this.#files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    this.#files.writeFile(path, bytes);
  }

  /** @param {string} path */
  download(path) {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([this.#files.readFile(path)]));
    link.download = path.slice(path.lastIndexOf('/') + 1);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
