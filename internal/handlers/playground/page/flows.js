/** @import { Inputs } from './inputs.js' */
/** @import { Entry, Resource } from './types.js' */
import { destinations } from './steps.js';

/**
 * A value that passes between a resource and the XR or the environment, or that would once it exists.
 * @typedef {object} Flow
 * @property {Entry} entry
 * @property {boolean} inbound whether it goes to the resource
 * @property {boolean} viaEnvironment
 * @property {string} path at the end that is not the resource
 */

/**
 * The flows of each resource.
 * @param {Entry[]} trace
 * @param {Inputs} inputs
 */
export function flowsByResource(trace, inputs) {
  return Map.groupBy(trace.flatMap((entry) => flowOf(entry, inputs)), ({ entry }) => entry.resource);
}

/** @type {(entry: Entry, inputs: Inputs) => Flow[]} */
function flowOf(entry, inputs) {
  const [to] = destinations(entry, inputs);
  const inbound = to?.document === 'target';
  const far = inbound ? entry.reads ?? [] : [to];
  if (!to || far.length === 0) return [];
  return [{ entry, inbound, viaEnvironment: far[0].document === 'environment', path: far.map(({ path }) => path).join(' + ') }];
}

/**
 * Names the resource whose patch would write the field that a blocked one waits for.
 * @param {Resource} resource
 * @param {Map<string | undefined, Flow[]>} flows
 */
export function supplierOf({ waitingFor }, flows) {
  const supplies = (/** @type {Flow} */ flow) => !flow.inbound && flow.viaEnvironment === (waitingFor?.document === 'environment') &&
    (flow.path === waitingFor?.path || ['.', '['].some((mark) => waitingFor?.path?.startsWith(flow.path + mark)));
  return [...flows.values()].flat().find(supplies)?.entry.resource;
}
