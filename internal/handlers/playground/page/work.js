import { dig } from './places.js';

/**
 * What one tab of the page holds. Drafts and links store it, so a change to its shape needs a new version of both.
 * @typedef {object} Work
 * @property {string} example the name of the example that it began as, if any
 * @property {boolean} edited whether it holds anything that the menu cannot bring back
 * @property {string[]} options the names of those that are on
 * @property {Record<string, string>} texts by field
 */

/** @type {(example: import('./types.js').Example) => Work} */
export function workOf({ name, path, texts }) {
  const query = [...new URLSearchParams(path.split('?')[1])];
  const options = query.filter(([, value]) => value === 'true').map(([option]) => option);
  return { example: name, edited: false, options, texts };
}

/** @type {(value: unknown) => value is Work} */
export function isWork(value) {
  const texts = dig(value, 'texts');
  return typeof dig(value, 'example') === 'string' &&
    Array.isArray(dig(value, 'options')) &&
    texts instanceof Object &&
    Object.values(texts).every((text) => typeof text === 'string');
}
