/** @import { Fault, Resource } from './types.js' */
import { splitPath } from './places.js';

/** @typedef {Fault & {path: string}} Origin What wrote a field, told as a fault is so that the editors can find its line. */

/** @type {(resource?: Resource) => Origin[]} */
export function originsOf(resource) {
  /** @type {Record<string, {pointer: string, line?: number}>} */
  const origins = JSON.parse(resource?.origins ?? '{}');
  return Object.entries(origins).map(([path, { pointer, line }]) =>
    ({ path, line, message: '', pointer: pointer.endsWith('/base') ? pointer + pointerOf(path) : pointer }));
}

/** @param {string} path */
const pointerOf = (path) => splitPath(path).map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
