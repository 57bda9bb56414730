// Turns the mouse and fingers into drags and zooms.

/**
 * In the canvas's own pixels, from its top left corner.
 * @typedef {object} Drag
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {boolean} first the pointer has just come down
 * @property {boolean} pan by two fingers, another button, or with Shift
 */

const PIXELS_PER_NOTCH = 100;
const LINES_PER_NOTCH = 3;
const PINCH_PER_NOTCH = 1.136; // so that the picture follows the fingers

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(drag: Drag) => void} drag
 * @param {(notches: number) => void} zoom
 */
export function followPointers(canvas, drag, zoom) {
  /** @type {Map<number, {x: number, y: number}>} */
  const held = new Map();

  /** @param {PointerEvent} event */
  function follow(event) {
    const scale = canvas.width / canvas.clientWidth;
    const now = { x: event.offsetX * scale, y: event.offsetY * scale };
    const before = held.get(event.pointerId) ?? now;
    const other = [...held.values()].find((point) => point !== before);
    held.set(event.pointerId, now);
    drag({
      ...now,
      dx: (now.x - before.x) / held.size,
      dy: (now.y - before.y) / held.size,
      first: before === now,
      pan: Boolean(other) || event.buttons > 1 || event.shiftKey,
    });
    if (other) {
      const [from, to] = [before, now].map((at) => Math.hypot(at.x - other.x, at.y - other.y) + 1);
      zoom(Math.log(to / from) / Math.log(PINCH_PER_NOTCH));
    }
  }

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    follow(event);
  });
  canvas.addEventListener('pointermove', (event) => held.has(event.pointerId) && follow(event));
  canvas.addEventListener('lostpointercapture', (event) => held.delete(event.pointerId));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    zoom(-event.deltaY / (inPixels ? PIXELS_PER_NOTCH : LINES_PER_NOTCH));
  }, { passive: false });
}
