/** @import { Inputs } from './inputs.js' */
/** @import { Segment } from './places.js' */
/** @import { Entry, Fault, Resource } from './types.js' */
import { isWithin, splitPath } from './places.js';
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

// What lint calls a write that a cluster drops.
const DROPPED_CODES = ['ignored_write', 'unknown_path'];

/**
 * Finds the step that would write the field that a blocked resource waits for, or a field above or below it.
 * @param {Resource} resource
 * @param {Map<string | undefined, Flow[]>} flows
 * @param {Fault[]} findings
 */
export function supplierOf({ waitingFor }, flows, findings) {
  const awaited = waitingFor?.path;
  if (!awaited) return undefined;
  const dropped = findings.filter(({ code = '' }) => DROPPED_CODES.includes(code));
  const suppliers = [...flows.values()].flat()
    .filter(({ inbound, viaEnvironment }) => !inbound && viaEnvironment === (waitingFor.document === 'environment'))
    .filter(({ path }) => overlap(splitPath(path), splitPath(awaited)))
    .map(({ entry }) => entry)
    .filter((entry) => !dropped.some(({ pointer }) => isWithin(pointer, entry.pointer)));
  return suppliers.find(({ status }) => status === 'applied') ?? suppliers[0];
}

/** @type {(a: Segment[], b: Segment[]) => boolean} whether one path starts with the other */
const overlap = (a, b) => a.slice(0, b.length).every((segment, i) => JSON.stringify(segment) === JSON.stringify(b[i]));
