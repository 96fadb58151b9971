/** @typedef {Node | string | false | undefined} Child */

/**
 * Builds an element. A string child is always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  return fill(made, children);
}

/**
 * Replaces the children of an element.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
  return parent;
}

/**
 * @param {string} classes
 * @param {() => void} onClick
 * @param {...Child} children
 */
export function button(classes, onClick, ...children) {
  const made = element('button', classes, ...children);
  made.type = 'button';
  made.addEventListener('click', onClick);
  return made;
}

/**
 * A titled box of the page.
 * @param {string} name its class
 * @param {string} label
 * @param {Child[]} heading
 * @param {...Child} body
 */
export function panel(name, label, heading, ...body) {
  const made = element('section', `panel ${name}`, element('header', '', ...heading), ...body);
  made.ariaLabel = label;
  return made;
}

/**
 * Scrolls one box, and never the page, as little as brings the span from first to last into view.
 * @param {Element} box
 * @param {Element} first
 * @param {Element} [last]
 */
export function reveal(box, first, last = first) {
  const margin = 24;
  const frame = box.getBoundingClientRect();
  const above = first.getBoundingClientRect().top - margin - frame.top;
  const below = last.getBoundingClientRect().bottom + margin - frame.top - box.clientHeight;
  box.scrollTop += Math.min(above, Math.max(below, 0));
}

/**
 * Lets a long name or path break between its words.
 * @param {string} text
 * @returns {Child[]}
 */
export function breakable(text) {
  const longest = 200;
  const words = text.length > longest ? [text] : text.split(text.includes('.') ? /(?<=[./])|(?=\[)/ : /(?<=[a-z])(?=[A-Z][a-z])/);
  return words.flatMap((word) => [word, element('wbr', '')]);
}

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page lacks #${id}`);
}
