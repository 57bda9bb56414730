// Small helpers for the page's elements. Names and messages always go in as text.

/**
 * The element that a selector finds, which must be there and of that type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${selector}`);
  }
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/** @param {string} id of a template */
export function copyTemplate(id) {
  return document.importNode(find(`#${id}`, HTMLTemplateElement).content, true);
}

/**
 * Marks, among the links that a selector finds, those that lead to `hash`.
 * @param {string} selector
 * @param {string} hash
 */
export function markCurrent(selector, hash) {
  for (const link of document.querySelectorAll(selector)) {
    if (link.getAttribute('href') === hash) {
      link.setAttribute('aria-current', 'true');
    } else {
      link.removeAttribute('aria-current');
    }
  }
}

/** @param {string} id of a button that stays pressed */
export function isPressed(id) {
  return byId(id).getAttribute('aria-pressed') === 'true';
}

/**
 * @param {string} id of a button that stays pressed
 * @param {boolean} pressed
 */
export function setPressed(id, pressed) {
  byId(id).setAttribute('aria-pressed', String(pressed));
}

/**
 * Covers the stage with a message. An empty title uncovers it.
 * @param {string} title
 * @param {string} text
 */
export function showNotice(title, text = '') {
  byId('notice').hidden = !title;
  byId('notice-title').textContent = title;
  byId('notice-text').textContent = text;
}

/**
 * Shows the error over the picture, or else the warnings, or else nothing.
 * @param {string} error
 * @param {string} warnings
 */
export function showProblems(error, warnings = '') {
  const box = byId('problems');
  box.textContent = error || warnings;
  box.hidden = !box.textContent;
  box.classList.toggle('failed', Boolean(error));
}

/** @param {number} number */
export function whole(number) {
  return Math.round(number).toLocaleString('en');
}
