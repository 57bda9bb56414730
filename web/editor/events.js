// Hands the mouse, the keyboard and the clipboard to the editor.

/** @typedef {(name: string, ...values: (string | number | boolean)[]) => number} Send */

const PIXELS_IN_A_NOTCH = 100;
const LINES_IN_A_NOTCH = 3;

/**
 * @param {Send} send
 * @param {KeyboardEvent | MouseEvent} event
 */
function sendModifiers(send, event) {
  send('page_modifiers', event.ctrlKey || event.metaKey, event.shiftKey, event.altKey);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
function listenToMouse(canvas, send) {
  /** @param {PointerEvent} event */
  const move = (event) => {
    const scale = canvas.width / canvas.clientWidth;
    send('page_move', event.clientX * scale, event.clientY * scale);
  };
  /** @type {(event: PointerEvent, down: boolean) => void} */
  const press = (event, down) => {
    move(event);
    sendModifiers(send, event);
    send('page_button', event.button, down);
  };
  canvas.addEventListener('pointermove', (event) => {
    if (event.button < 0) {
      move(event);
    } else { // a second button, which comes as a move
      press(event, (event.buttons & [1, 4, 2][event.button]) !== 0);
    }
  });
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    press(event, true);
  });
  canvas.addEventListener('pointerup', (event) => press(event, false));
  canvas.addEventListener('pointercancel', () => send('page_button', 0, false));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    send('page_wheel', -event.deltaY / (event.deltaMode === 0 ? PIXELS_IN_A_NOTCH : LINES_IN_A_NOTCH));
  }, { passive: false });
}

/**
 * Returns whether the editor has taken the key from the browser.
 * @param {Send} send
 * @param {KeyboardEvent} event
 */
function sendKey(send, event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  if ([...event.key].length > 1) {
    return send('page_key', event.key) !== 0;
  }
  if (!isShortcut) {
    send('page_modifiers', false, event.shiftKey, false);
    send('page_character', event.key.codePointAt(0) ?? 0);
    return true;
  }
  // By the letter on the key, where the layout has Latin ones. Pasting is an event of its own.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace('Key', '');
  return letter !== 'V' && letter.length === 1 && send('page_key', letter) !== 0;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
export function listen(canvas, send) {
  listenToMouse(canvas, send);
  addEventListener('keydown', (event) => {
    sendModifiers(send, event);
    if (sendKey(send, event)) {
      event.preventDefault();
    }
  });
  addEventListener('keyup', (event) => sendModifiers(send, event));
  addEventListener('blur', () => send('page_modifiers', false, false, false));
  addEventListener('paste', (event) => {
    send('page_set_clipboard', event.clipboardData?.getData('text/plain') ?? '');
    send('page_modifiers', true, false, false);
    send('page_key', 'V');
  });
}
