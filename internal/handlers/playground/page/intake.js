/** @import { Client } from './client.js' */
/** @import { Mode } from './modes.js' */
/** @import { Outline } from './types.js' */
/** @import { Work } from './work.js' */
import { LIST_FIELDS } from './inputs.js';
import { COMPOSITION, fieldsOf, PATCH } from './modes.js';
import { dig } from './places.js';
import { sortStream } from './sorting.js';
import { optionsOf } from './work.js';

/**
 * Texts that belong in other editors than the one that they came to.
 * @typedef {object} Delivery
 * @property {string} mode
 * @property {'stream' | 'request' | 'patch'} kind
 * @property {Record<string, string>} texts by field
 * @property {string[]} [options]
 * @property {string[]} [leftOut] the fields that have no editor
 */

// These editors take a stream as it is, unless it has an XR too.
const STREAM_FIELDS = [...LIST_FIELDS, 'target', 'expected'];

/**
 * A paste or a file that has come to an editor.
 * @typedef {object} Arrival
 * @property {string} field
 * @property {[string, string]} around the editor's own text, before and after it
 * @property {Work} work that of the tab before it came
 */

/**
 * Finds where an arrival belongs. It throws if it cannot be read, for now.
 * @param {Mode} mode
 * @param {Arrival} arrival
 * @param {string} editorText as it now stands
 * @param {Client} client
 * @returns {Promise<Delivery | undefined>} nothing if it belongs where it is
 */
export async function deliveryOf(mode, { field, around: [head, tail], work }, editorText, client) {
  const whole = editorText.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  if (!whole.startsWith(head) || !whole.endsWith(tail)) return undefined;
  const text = whole.slice(head.length, whole.length - tail.length);
  const isAlone = (head + tail).trim() === '';
  if (!isAlone && !/^---/m.test(text)) return undefined;
  const outlines = await client.outline({ text, fields: true });
  if (outlines.length === 0) throw new SyntaxError('the text holds no document');
  if (outlines.length === 1) {
    if (!isAlone) return undefined;
    const isPatchInSource = field === 'source' && work.texts.spec?.includes('JSONPatch');
    return requestOf(outlines[0], text) ?? (isPatchInSource ? undefined : patchOf(outlines[0], text));
  }
  const texts = await sortStream(text, outlines, client);
  if (!texts || (mode !== COMPOSITION && !texts.composition)) return undefined;
  if (STREAM_FIELDS.includes(field) && !texts.composite && !texts.claim) return undefined;
  return { mode: COMPOSITION.name, kind: 'stream', texts };
}

/** @type {(outline: Outline, text: string) => Delivery | undefined} a whole request, such as those in examples/ */
function requestOf({ value, fields = [] }, text) {
  const request = JSON.parse(value);
  const steps = dig(request, 'spec', 'patches') ?? dig(request, 'spec');
  const hasSteps = Array.isArray(steps) && ['source', 'target', 'targetText'].some((field) => dig(request, field) !== undefined);
  const mode = hasSteps ? PATCH : dig(request, 'composition', 'kind') && COMPOSITION;
  if (!mode || dig(request, 'kind')) return undefined;
  const { known = [], other = [] } = Object.groupBy(fields, ({ name }) => (fieldsOf(mode).includes(name) ? 'known' : 'other'));
  return {
    mode: mode.name,
    kind: 'request',
    texts: Object.fromEntries(known.map(({ name, text }) => [name, text])),
    options: optionsOf(text.match(/^# POST (\S+)/m)?.[1] ?? ''),
    leftOut: other.map(({ name }) => name),
  };
}

/** @type {(outline: Outline, text: string) => Delivery | undefined} an RFC 6902 patch */
function patchOf({ value }, text) {
  const operations = JSON.parse(value);
  const isOperation = (/** @type {unknown} */ each) => typeof dig(each, 'op') === 'string' && typeof dig(each, 'path') === 'string';
  if (!Array.isArray(operations) || operations.length === 0 || !operations.every(isOperation)) return undefined;
  const lines = text.trimEnd().split('\n').filter((line) => !/^(---|\.\.\.)\s*$/.test(line));
  return { mode: PATCH.name, kind: 'patch', texts: { spec: jsonPatchStep(lines) } };
}

/** @type {(lines: string[]) => string} a spec whose one step is the patch that the lines hold */
export function jsonPatchStep(lines) {
  return `- type: JSONPatch\n  patch:\n${lines.map((line) => `    ${line}\n`).join('')}`;
}

/** @param {Delivery} delivery */
export function newsOf({ kind, texts, leftOut = [] }) {
  if (kind === 'patch') return 'The JSON Patch went to spec, as a step.';
  const rest = leftOut.length > 0 ? ` The page has no editor for ${leftOut.join(', ')}.` : '';
  return `The documents went to ${Object.keys(texts).join(', ')}.${rest}`;
}
