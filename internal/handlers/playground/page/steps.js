/** @import { FieldMark, Inputs } from './inputs.js' */
/** @import { FindSent } from './sent.js' */
/** @import { Entry, Read, Resource } from './types.js' */
import { dig, splitPath, splitPointer } from './places.js';

/** @typedef {{document: string, path: string, within?: string}} Field */
/** @typedef {{from: string[], to: string[]}} Route */

// Where a function's request has the XR.
const OBSERVED_XR = 'composite.resource.';

/**
 * The fields that a step wrote. For a step that did not run, it is the field that its author aimed at.
 * @param {Entry} entry
 * @param {Inputs} inputs
 * @returns {Field[]}
 */
export function destinations({ writes, pointer, type }, inputs) {
  if (writes) return writes;
  const step = inputs.spotAt(pointer)?.value;
  const defaultPath = type.endsWith('FieldPath') ? dig(step, 'fromFieldPath') : undefined;
  const path = dig(step, 'toFieldPath') ?? defaultPath;
  return typeof path === 'string' ? [{ document: documentWrittenBy(type), path }] : [];
}

/** @param {string} type of a step */
function documentWrittenBy(type) {
  if (type.includes('ToComposite')) return 'source';
  if (type.includes('ToEnvironment')) return 'environment';
  return 'target';
}

/**
 * The paths that a step leads from and to, whether or not it ran.
 * @param {Entry} entry
 * @param {Inputs} inputs
 * @returns {Route}
 */
export function routeOf(entry, inputs) {
  const to = destinations(entry, inputs).map(nameOf);
  if (entry.reads) return { from: entry.reads.map(asPatchRead).map(nameOf), to };
  const fromFieldPath = dig(inputs.spotAt(entry.pointer)?.value, 'fromFieldPath');
  return { from: typeof fromFieldPath === 'string' ? [fromFieldPath] : [], to };
}

/** @param {Field} field */
function nameOf({ document, path }) {
  return path || document;
}

/** @type {(read: Read) => Read} Spells a function's read of the XR as a patch would. */
function asPatchRead(read) {
  if (read.document !== 'observed' || !read.path.startsWith(OBSERVED_XR)) return read;
  return { ...read, document: 'source', path: read.path.slice(OBSERVED_XR.length), missingAt: read.missingAt?.slice(OBSERVED_XR.length) };
}

/**
 * Marks in the editors where a step is written, what it read, and what it wrote over.
 * @param {Entry} entry
 * @param {Resource | undefined} resource the one that the step belongs to
 * @param {Inputs} inputs
 * @param {FindSent} findSent
 * @returns {FieldMark[]}
 */
export function stepMarks(entry, resource, inputs, findSent) {
  /** @param {Field} field */
  function find({ document, path, within }) {
    const sent = findSent(inputs, document, entry, resource);
    return sent?.spot && { field: sent.field, spot: sent.spot.at(splitPath(within ?? path)) };
  }

  /** @type {FieldMark[]} */
  const marks = [];
  const step = inputs.spotAt(entry.pointer);
  if (step) marks.push({ field: splitPointer(entry.pointer)[0], ...step.mark('step', `step ${entry.step}`) });
  for (const read of (entry.reads ?? []).map(asPatchRead)) {
    const at = find(read);
    if (at && !read.found) marks.push({ field: at.field, ...at.spot.mark('missing', `no ${read.missingAt || read.path}`) });
    else if (at?.spot.exact) marks.push({ field: at.field, ...at.spot.mark('read', 'read') });
  }
  for (const write of entry.writes ?? []) {
    if (write.op !== 'replace' && write.op !== 'remove') continue;
    const at = find(write);
    if (at?.spot.exact) marks.push({ field: at.field, ...at.spot.mark('wrote', write.op === 'remove' ? 'removed' : 'replaced') });
  }
  return marks;
}
