import { dig } from './places.js';

/**
 * What one tab of the page holds. Drafts and links store it, so any change to its shape but a new optional field needs a new version of both.
 * @typedef {object} Work
 * @property {string} example the name of the example that it began as, if any
 * @property {boolean} edited whether it holds anything that the menu cannot bring back
 * @property {string[]} options the names of those that are on
 * @property {Record<string, string>} texts by field
 * @property {string} [spec] the name of the server's Spec that it runs
 */

/** @type {(example: import('./types.js').Example) => Work} */
export function workOf({ name, path, texts, spec }) {
  return { example: name, edited: false, options: optionsOf(path), texts, spec };
}

/** @type {(path: string) => string[]} those that a route's query turns on */
export function optionsOf(path) {
  const query = [...new URLSearchParams(path.split('?')[1])];
  return query.filter(([, value]) => value === 'true' || value === 'show').map(([option]) => option);
}

/** @type {(value: unknown) => value is Work} */
export function isWork(value) {
  const texts = dig(value, 'texts');
  return typeof dig(value, 'example') === 'string' &&
    Array.isArray(dig(value, 'options')) &&
    typeof (dig(value, 'spec') ?? '') === 'string' &&
    texts instanceof Object &&
    Object.values(texts).every((text) => typeof text === 'string');
}
