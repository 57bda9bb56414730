// Headless Chromium on a server of the build folder, with a watch on every WebGL2 context.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';

// Each of these waits for the browser's GPU process.
const STALLS = /^(finish|readPixels|checkFramebufferStatus|clientWaitSync|is[A-Z]|get(?!Extension|UniformLocation))/;

/** Runs in the page. `watched.stalls` lists the calls that stall, and `watched.draws` counts draws. */
function watchContexts(stalls) {
  const watched = (window.watched = { contexts: [], stalls: [], draws: 0, errors: [] });
  const prototype = WebGL2RenderingContext.prototype;
  const getError = prototype.getError;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    const [stalling, drawing] = [new RegExp(stalls).test(name), /^draw(Arrays|Elements)/.test(name)];
    if (typeof value === 'function' && (stalling || drawing)) {
      prototype[name] = function (...values) {
        const result = value.apply(this, values);
        watched.contexts = [...new Set(watched.contexts).add(this)];
        watched.draws += Number(drawing);
        watched.stalls.push(...stalling ? [`${name}(${values})`] : []);
        watched.errors.push(...name === 'getError' && result ? [result] : []); // mote took it first
        return result;
      };
    }
  }
  watched.takeErrors = () => watched.contexts.filter((gl) => !gl.isContextLost())
    .map((gl) => getError.call(gl)).concat(watched.errors.splice(0)).filter(Boolean);
}

/** Runs in the page: its frames then come only from `runFrames`, each a 20th of a second later. */
function takeOverFrames() {
  let [now, waiting] = [0, []];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrames = (count) => {
    for (let i = 0; i < count; i++) {
      now += 50;
      const due = waiting;
      waiting = [];
      due.forEach((callback) => callback(now));
    }
  };
}

export async function openBrowser(folder) {
  const server = spawn('python3', ['-u', '-m', 'http.server', '--bind', '127.0.0.1', '--directory', folder, '0'],
    { stdio: ['ignore', 'pipe', 'ignore'] });
  process.on('exit', () => server.kill());
  const [greeting] = await once(server.stdout, 'data');
  const origin = `http://127.0.0.1:${/port (\d+)/.exec(greeting)[1]}`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ??
      execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'], { encoding: 'utf8' }).trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  return {
    /** `page.complaints` gathers exceptions, and the errors and GL warnings of the console. */
    async open(path, options = {}, prepare = () => {}) {
      const page = await browser.newPage({ viewport: { width: 480, height: 260 }, ...options });
      page.setDefaultTimeout(120_000);
      page.complaints = [];
      page.on('pageerror', (error) => page.complaints.push(String(error)));
      page.on('console', (message) => {
        const serious = message.type() === 'error' || /INVALID_|OUT_OF_MEMORY/.test(message.text());
        if (serious && !message.location().url.endsWith('/favicon.ico')) {
          page.complaints.push(message.text());
        }
      });
      await page.addInitScript(watchContexts, STALLS.source);
      await page.addInitScript(takeOverFrames);
      await page.addInitScript(prepare);
      await page.goto(`${origin}/${path}`);
      return page;
    },
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

/** Polls from outside, since Playwright's own waits use the animation frames that are taken over. */
export function until(page, condition, value) {
  return page.waitForFunction(condition, value, { polling: 20 });
}

/** Runs frames, and gives the calls that stalled, the draws, and the last picture's share of bright pixels. */
export function runFrames(page, count) {
  return page.evaluate((frames) => {
    Object.assign(window.watched, { stalls: [], draws: 0 });
    window.runFrames(frames);
    const { stalls, draws } = window.watched;
    const canvas = document.querySelector('#canvas');
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const pixels = copy.getImageData(0, 0, canvas.width, canvas.height).data;
    const share = (test) => new Uint32Array(pixels.buffer)
      .filter((_, i) => test(...pixels.subarray(i * 4, i * 4 + 3))).length / (pixels.length / 4);
    return {
      stalls: [...stalls],
      draws,
      lit: share((r, g, b) => Math.max(r, g, b) > 48),
      green: share((r, g, b) => g > 64 && r + b < 48),
    };
  }, count);
}

/** The GL errors since the last call, and the page's complaints. */
export async function takeFaults(page) {
  return [...await page.evaluate(() => window.watched.takeErrors()), ...page.complaints.splice(0)];
}
