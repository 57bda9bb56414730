// Gets files: the gallery's from the site, and the visitor's own from a drop or a file chooser.

/** @typedef {Map<string, Uint8Array>} Files by path */

/**
 * gallery.json. Paths are relative to effects/.
 * @typedef {object} Catalogue
 * @property {string[]} effects
 * @property {string[]} files the effects and all that they use
 * @property {boolean} editor whether the site has that page
 */

const MAX_DROPPED_FILES = 5000;
const MAX_DROPPED_MIB = 512;

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`${url}: the server answered ${response.status}`);
  }
  return response;
}

/** @returns {Promise<{catalogue: Catalogue, files: Files}>} */
export async function downloadGallery() {
  /** @type {Catalogue} */
  const catalogue = await (await download('gallery.json')).json();
  /** @type {Files} */
  const files = new Map();
  await Promise.all(catalogue.files.map(async (path) => {
    const response = await download(`effects/${path}`);
    files.set(`/effects/${path}`, new Uint8Array(await response.arrayBuffer()));
  }));
  return { catalogue, files };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<[string, File]>}
 */
async function* walk(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield [entry.fullPath.slice(1), await new Promise((done, fail) => file.file(done, fail))];
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  let children;
  do { // a folder comes in parts
    children = await new Promise((done, fail) => reader.readEntries(done, fail));
    for (const child of children.filter(({ name }) => !name.startsWith('.'))) {
      yield* walk(child);
    }
  } while (children.length > 0);
}

/**
 * What was dropped. It must be taken during the event, after which the browser withholds it.
 * @param {DataTransfer} transfer
 * @returns {(File | FileSystemEntry)[]}
 */
export function takeDropped(transfer) {
  return [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
}

/**
 * Reads files, and all that is in folders. The paths are relative.
 * @param {(File | FileSystemEntry)[]} sources
 * @returns {Promise<Files>}
 */
export async function readFiles(sources) {
  /** @type {Files} */
  const files = new Map();
  let bytes = 0;
  for (const source of sources) {
    /** @type {AsyncIterable<[string, File]> | [string, File][]} */
    const found = source instanceof File ? [[source.name, source]] : walk(source);
    for await (const [path, file] of found) {
      bytes += file.size;
      if (files.size === MAX_DROPPED_FILES || bytes > MAX_DROPPED_MIB * 2 ** 20) {
        throw new Error(`The page takes ${MAX_DROPPED_FILES} files and ${MAX_DROPPED_MIB} MiB at a time.`);
      }
      files.set(path, new Uint8Array(await file.arrayBuffer()));
    }
  }
  return files;
}
