/** @import { FieldMark, Inputs } from './inputs.js' */
/** @import { Mode } from './modes.js' */
/** @import { Entry, Role } from './types.js' */
import { dig, splitPath } from './places.js';

/** @typedef {{document: Role, path: string}} Field */
/** @typedef {{from: string[], to: string[]}} Route */

/**
 * The fields that a step wrote. For a step that did not run, it is the field that its author aimed at.
 * @param {Entry} entry
 * @param {Inputs} inputs
 * @returns {Field[]}
 */
export function destinations(entry, inputs) {
  if (entry.writes) return entry.writes;
  const step = inputs.spotAt(entry.pointer)?.value;
  const path = dig(step, 'toFieldPath') ?? (entry.type.endsWith('FieldPath') ? dig(step, 'fromFieldPath') : undefined);
  const document = entry.type.includes('ToComposite') ? 'source' : entry.type.includes('ToEnvironment') ? 'environment' : 'target';
  return typeof path === 'string' ? [{ document, path }] : [];
}

/**
 * The paths that a step leads from and to, whether or not it ran.
 * @param {Entry} entry
 * @param {Inputs} inputs
 * @returns {Route}
 */
export function routeOf(entry, inputs) {
  const named = (/** @type {Field} */ { document, path }) => path || document;
  const written = dig(inputs.spotAt(entry.pointer)?.value, 'fromFieldPath');
  return { from: entry.reads?.map(named) ?? (typeof written === 'string' ? [written] : []), to: destinations(entry, inputs).map(named) };
}

/**
 * Marks in the editors where a step is written, what it read, and what it wrote over.
 * @param {Entry} entry
 * @param {Inputs} inputs
 * @param {Mode} mode
 * @returns {FieldMark[]}
 */
export function stepMarks(entry, inputs, mode) {
  /** @type {FieldMark[]} */
  const marks = [];
  const step = inputs.spotAt(entry.pointer);
  if (step) marks.push({ field: entry.pointer.split('/')[1], ...step.mark('step', `step ${entry.step}`) });
  for (const { document, path, within, found, missingAt } of entry.reads ?? []) {
    const { field, spot } = mode.sent(inputs, document, entry.resource);
    const at = spot?.at(splitPath(within ?? path));
    if (at?.exact && found) marks.push({ field, ...at.mark('read', 'read') });
    if (at && !found) marks.push({ field, ...at.mark('missing', `no ${missingAt ?? path}`) });
  }
  for (const { document, path, within, op } of entry.writes ?? []) {
    const { field, spot } = mode.sent(inputs, document, entry.resource);
    const at = op === 'replace' || op === 'remove' ? spot?.at(splitPath(within ?? path)) : undefined;
    if (at?.exact) marks.push({ field, ...at.mark('wrote', `${op}d`) });
  }
  return marks;
}
