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
 * It gives nothing unless a Composition or an XRD is among its documents.
 * @param {string} text
 * @param {Outline[]} outlines
 * @param {Client} client
 * @returns {Promise<Record<string, string> | undefined>}
 */
export async function sortStream(text, outlines, client) {
  const texts = cut(text, outlines);
  const opened = await Promise.all(outlines.map(({ value }, i) => openList({ value: JSON.parse(value), text: texts[i] }, client)));
  const documents = opened.flat();
  const main = mainDocuments(documents.map(({ value }) => value));
  if (!main.composition && !main.definition) return undefined;
  const byField = Map.groupBy(documents, ({ value }) => fieldOf(value, main));
  return Object.fromEntries([...byField].map(([field, own]) => [field, own.map(({ text }) => text).join('---\n')]));
}

/** @typedef {{value: unknown, text: string}} Document */

/** @type {(document: Document, client: Client) => Promise<Document[]>} the items of a List, or else the document */
async function openList(document, client) {
  const isList = String(dig(document.value, 'kind')).endsWith('List') && Array.isArray(dig(document.value, 'items'));
  if (!isList) return [document];
  const items = await client.outline({ text: document.text, list: true, print: true });
  return items.map(({ value, text = '' }) => ({ value: JSON.parse(value), text }));
}

/** @type {(value: unknown) => unknown} Crossplane's own kinds go by their fields, so that the server can tell of a misspelt one. */
function kindOf(value) {
  if (dig(value, 'spec', 'compositeTypeRef') && dig(value, 'kind') !== 'CompositionRevision') return 'Composition';
  if (dig(value, 'spec', 'names') && groupOf(value) === 'apiextensions.crossplane.io') return XRD;
  return dig(value, 'kind');
}

/** @type {(value: unknown) => string} */
const groupOf = (value) => String(dig(value, 'apiVersion')).split('/')[0];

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
  const main = { composition, definition };
  const unplaced = values.filter((value) => fieldOf(value, main) === 'requiredResources' && !FIELD_OF_KIND.has(kindOf(value)));
  const hasXR = values.some((value) => ['composite', 'claim'].includes(fieldOf(value, main)));
  // With no XR of the right kind, the likeliest other goes in its place, and the server says what is wrong with it.
  const group = groupOf(dig(composition, 'spec', 'compositeTypeRef'));
  return hasXR ? main : { ...main, misfit: unplaced.find((value) => groupOf(value) === group) ?? unplaced[0] };
}

/** @type {(definition: unknown) => unknown} */
const definedKind = (definition) => dig(definition, 'spec', 'names', 'kind');

/** @type {(composition: unknown) => unknown} */
const composedKind = (composition) => dig(composition, 'spec', 'compositeTypeRef', 'kind');

/** @type {(value: unknown, main: {composition: unknown, definition: unknown, misfit?: unknown}) => string} */
function fieldOf(value, { composition, definition, misfit }) {
  const kind = kindOf(value) ?? '';
  if (value === composition) return 'composition';
  if (value === definition) return 'definition';
  if (value === misfit || kind === (composedKind(composition) ?? definedKind(definition))) return 'composite';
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
  const lines = text.split('\n');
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
