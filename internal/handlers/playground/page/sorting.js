/** @import { Client } from './client.js' */
/** @import { Outline } from './types.js' */
import { dig } from './places.js';
import { resourceName } from './sent.js';

const XRD = 'CompositeResourceDefinition';
const MARKER = /^(---|\.\.\.)\s*$/;

/** @type {Map<unknown, string>} */
const FIELD_OF_KIND = new Map([
  ['Composition', 'compositions'],
  [XRD, 'definitions'],
  ['CustomResourceDefinition', 'crds'],
  ['Function', 'functions'],
  ['EnvironmentConfig', 'requiredResources'],
]);

/**
 * Sorts a stream into the fields of a render request, comments and all.
 * It gives nothing unless there are several documents, with a Composition or an XRD among them.
 * @param {string} text
 * @param {Client} client
 * @returns {Promise<Record<string, string> | undefined>}
 */
export async function sortStream(text, client) {
  const outlines = await client.outline({ text, list: false }).catch(() => []);
  const values = outlines.map(({ value }) => JSON.parse(value));
  const main = mainDocuments(values);
  if (values.length < 2 || !(main.composition || main.definition)) return undefined;
  const byField = Map.groupBy(cut(text, outlines), (_, i) => fieldOf(values[i], main));
  return Object.fromEntries([...byField].map(([field, texts]) => [field, texts.join('---\n')]));
}

/** @type {(value: unknown) => unknown} */
const kindOf = (value) => dig(value, 'kind');

/** @type {(value: unknown) => boolean} */
const isComposed = (value) => resourceName(value) !== undefined;

/**
 * Finds the Composition and the XRD of the stream's XR or claim. Any others are for nested XRs.
 * @param {unknown[]} values
 */
function mainDocuments(values) {
  const kinds = values.filter((value) => !isComposed(value)).map(kindOf).filter(Boolean);
  const definitions = values.filter((value) => kindOf(value) === XRD);
  const compositions = values.filter((value) => kindOf(value) === 'Composition');
  const claimed = definitions.find((each) => kinds.includes(dig(each, 'spec', 'claimNames', 'kind')));
  if (claimed) kinds.push(definedKind(claimed));
  const composition = compositions.find((each) => kinds.includes(composedKind(each))) ?? compositions[0];
  const definition = definitions.find((each) => definedKind(each) === composedKind(composition)) ?? definitions[0];
  return { composition, definition };
}

/** @type {(definition: unknown) => unknown} */
const definedKind = (definition) => dig(definition, 'spec', 'names', 'kind');

/** @type {(composition: unknown) => unknown} */
const composedKind = (composition) => dig(composition, 'spec', 'compositeTypeRef', 'kind');

/** @type {(value: unknown, main: {composition: unknown, definition: unknown}) => string} */
function fieldOf(value, { composition, definition }) {
  const kind = kindOf(value) ?? '';
  if (value === composition) return 'composition';
  if (value === definition) return 'definition';
  if (kind === (composedKind(composition) ?? definedKind(definition))) return 'composite';
  if (kind === dig(definition, 'spec', 'claimNames', 'kind')) return 'claim';
  if (isComposed(value)) return 'observed';
  return FIELD_OF_KIND.get(kind) ?? 'requiredResources';
}

/**
 * The text of each document, with the comments around it.
 * @param {string} text
 * @param {Outline[]} outlines
 */
function cut(text, outlines) {
  const lines = text.split(/\r?\n/);
  const texts = [];
  let start = 0;
  for (const [i, { place }] of outlines.entries()) {
    const next = outlines[i + 1];
    const end = next ? separatorBetween(lines, place.last, next.place.first) : lines.length;
    const own = lines.slice(start, end).filter((line) => !MARKER.test(line)).join('\n').replace(/^\n+/, '');
    texts.push(own.endsWith('\n') ? own : `${own}\n`);
    start = end;
  }
  return texts;
}

/** @type {(lines: string[], from: number, to: number) => number} the index of the --- in a range, or else its start */
function separatorBetween(lines, from, to) {
  const found = lines.slice(from, to).findIndex((line) => line.startsWith('---'));
  return found < 0 ? from : from + found;
}
