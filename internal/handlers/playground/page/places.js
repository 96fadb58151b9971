/** @import { Outline, Place } from './types.js' */

/** @typedef {string | {key: string, text: string}} Segment A key, an index, or an item selector. */

/** @type {(pointer: string) => string[]} */
export const splitPointer = (pointer) =>
  pointer.split('/').slice(1).map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));

/** @type {(tokens: string[]) => string} */
export const joinPointer = (tokens) => tokens.map((token) => `/${token.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

/** @type {(pointer: string, outer: string) => boolean} */
export const isWithin = (pointer, outer) => `${pointer}/`.startsWith(`${outer}/`);

/** @param {string} text */
const unquote = (text) => text.replace(/^['"]+|['"]+$/g, '');

// One of .[key=text], [key] and key.
const SEGMENT = /\.\[([^\]=]*)=([^\]]*)\]|\[([^\]]*)\]|([^.[\]]+)/g;

/**
 * Splits a field path that the server has accepted.
 * @param {string} path
 * @returns {Segment[]}
 */
export function splitPath(path) {
  return [...path.matchAll(SEGMENT)].map(([, key, text, bracketed, plain]) => {
    if (text === undefined) return unquote(bracketed ?? plain);
    return { key: unquote(key), text: unquote(text) };
  });
}

/** A value in a text, with the lines that it takes. A path that leads nowhere stops at the last value on its way. */
export class Spot {
  /** The exact value, if it is a whole document. */
  json = '';

  /**
   * @param {Place} place
   * @param {unknown} [value] only to steer by: its numbers may be rounded
   * @param {boolean} [exact] whether the path led all the way
   */
  constructor(place, value, exact = true) {
    this.place = place;
    this.value = value;
    this.exact = exact;
  }

  /** @param {Outline} outline */
  static of({ place, value }) {
    return Object.assign(new Spot(place, JSON.parse(value)), { json: value });
  }

  /**
   * @param {Segment[]} segments
   * @returns {Spot}
   */
  at(segments) {
    return segments.reduce((spot, segment) => spot.#child(segment), /** @type {Spot} */ (this));
  }

  /** @param {Segment} segment */
  #child(segment) {
    if (!this.exact) return this;
    const key = typeof segment === 'string' ? segment : String(this.#indexOf(segment));
    const place = this.place.items?.[Number(key)] ?? this.place.members?.find(({ name = '' }) => name === key);
    return place ? new Spot(place, dig(this.value, key)) : new Spot(this.place, undefined, false);
  }

  /** @param {{key: string, text: string}} selector */
  #indexOf({ key, text }) {
    return Array.isArray(this.value) ? this.value.findIndex((item) => String(key ? dig(item, key) : item) === text) : -1;
  }

  /**
   * Marks the value's lines, or only the first of them where a path stopped short.
   * @param {string} kind
   * @param {string} label
   */
  mark(kind, label) {
    return { first: this.place.first, last: this.exact ? this.place.last : this.place.first, kind, label };
  }
}

/** @type {(value: unknown, ...keys: string[]) => unknown} */
export function dig(value, ...keys) {
  let at = value;
  for (const key of keys) {
    if (!(at instanceof Object) || !Object.hasOwn(at, key)) return undefined;
    at = Reflect.get(at, key);
  }
  return at;
}
