/** @import { Client } from './client.js' */
/** @import { Outline } from './types.js' */
import { dig } from './places.js';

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
const isComposed = (value) => dig(value, 'metadata', 'annotations', 'crossplane.io/composition-resource-name') !== undefined;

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
  const ends = outlines.map(({ place }, i) => {
    const next = outlines[i + 1]?.place.first;
    if (next === undefined) return lines.length;
    return place.last + Math.max(lines.slice(place.last, next).findIndex((line) => line.startsWith('---')), 0);
  });
  return ends.map((end, i) => {
    const own = lines.slice(ends[i - 1] ?? 0, end).filter((line) => !MARKER.test(line));
    return `${own.join('\n').replace(/^\n+/, '')}${own.at(-1) === '' ? '' : '\n'}`;
  });
}
