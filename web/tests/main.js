// node web/tests/main.js BUILD_FOLDER: the tests in a browser, once ./dev test web has built for them.
import { resolve } from 'node:path';
import { test } from 'node:test';
import { openBrowser } from './browser.js';
import { testEditor } from './editor.js';
import { testPictures } from './pictures.js';
import { testSite } from './site.js';

const builds = resolve(process.argv[2]);
const browser = await openBrowser(builds);
testPictures(browser, builds);
testSite(browser, builds);
testEditor(browser);
test.after(() => browser.close());
