/** @import { Inputs } from './inputs.js' */
/** @import { Spot } from './places.js' */
/** @import { Entry, Resource } from './types.js' */
import { dig } from './places.js';
import { kindAndName } from './resources.js';

/**
 * Finds in the editors a document that a step read or wrote.
 * @callback FindSent
 * @param {Inputs} inputs
 * @param {string} document as the trace calls it
 * @param {Entry} entry
 * @param {Resource} [resource] the one that the step belongs to
 * @returns {{field: string, spot?: Spot} | undefined}
 */

/** @type {(inputs: Inputs, field: string, entry?: Entry) => {field: string, spot?: Spot}} */
export function sentInField(inputs, field, entry) {
  const index = field === 'target' ? entry?.targetIndex : 0;
  return { field, spot: inputs.documents(field)[index ?? 0] };
}

/** @type {FindSent} */
export function sentToRender(inputs, document, entry, resource) {
  if (document === 'target') {
    // A refused request has steps but no resources.
    return { field: 'observed', spot: observedSpot(inputs, resource ?? { name: entry.resource }) };
  }
  if (document === 'environment') return sentInField(inputs, 'environment');
  // No editor holds a nested XR, or a function's request.
  if (document !== 'source' || entry.xr) return undefined;
  return sentInField(inputs, inputs.text('composite') ? 'composite' : 'claim');
}

/** @type {(object: unknown) => unknown} the name that an observed resource has in its Composition */
export function resourceName(object) {
  return dig(object, 'metadata', 'annotations', 'crossplane.io/composition-resource-name');
}

/** @type {(inputs: Inputs, resource: Partial<Resource>) => Spot | undefined} */
export function observedSpot(inputs, { name, action, object }) {
  if (name === undefined || action === 'create') return undefined;
  // The resources of different XRs may have the same name in their Compositions.
  const namesakes = inputs.documents('observed').filter(({ value }) => resourceName(value) === name);
  const wanted = kindAndName(object);
  const isWanted = (/** @type {Spot} */ { value }) => dig(value, 'kind') === wanted.kind && dig(value, 'metadata', 'name') === wanted.name;
  return namesakes.find(isWanted) ?? namesakes[0];
}
