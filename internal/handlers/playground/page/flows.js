/** @import { Inputs } from './inputs.js' */
/** @import { Segment } from './places.js' */
/** @import { Entry, Reply, Resource } from './types.js' */
import { isWithin, splitPath } from './places.js';
import { isStepOf, writeOfFunction } from './resources.js';
import { destinations } from './steps.js';

/**
 * A value that passes between a resource and its XR or the environment, or that would once it exists.
 * @typedef {object} Flow
 * @property {Entry} entry
 * @property {boolean} inbound whether it goes to the resource
 * @property {boolean} viaEnvironment
 * @property {string} label the path at the end that is not the resource, or the name of a function's step
 */

// What lint or a run calls a write that a cluster drops.
const DROPPED_CODES = ['ignored_write', 'unknown_path'];

/** @type {(resource: Resource, reply: Reply, inputs: Inputs) => Flow[]} */
export function flowsOf(resource, { trace = [] }, inputs) {
  return trace
    .filter((entry) => isStepOf(entry, resource))
    .flatMap((entry) => (entry.resource === undefined ? functionFlow(entry, resource) : patchFlow(entry, inputs)));
}

/** @type {(entry: Entry, resource: Resource) => Flow[]} The trace does not say which of a function's reads went to which resource. */
function functionFlow(entry, resource) {
  if (writeOfFunction(entry, resource)?.op === 'remove') return [];
  return [{ entry, inbound: true, viaEnvironment: false, label: `step ${entry.pipelineStep}` }];
}

/** @type {(entry: Entry, inputs: Inputs) => Flow[]} */
function patchFlow(entry, inputs) {
  const [destination] = destinations(entry, inputs);
  if (!destination) return [];
  const inbound = destination.document === 'target';
  const farEnd = inbound ? entry.reads ?? [] : [destination];
  if (farEnd.length === 0) return [];
  const label = farEnd.map(({ path }) => path).join(' + ');
  return [{ entry, inbound, viaEnvironment: farEnd[0].document === 'environment', label }];
}

/**
 * Finds the step that would write the field that a blocked resource waits for, or a field above or below it.
 * @param {Resource} resource
 * @param {Flow[]} flows those of all the resources of its XR
 * @param {Reply} reply
 */
export function supplierOf({ waitingFor }, flows, { findings = [], warnings = [] }) {
  if (!waitingFor?.path) return undefined;
  const awaited = splitPath(waitingFor.path);
  const inEnvironment = waitingFor.document === 'environment';
  const dropped = [...findings, ...warnings].filter(({ code = '' }) => DROPPED_CODES.includes(code));
  const suppliers = flows
    .filter(({ inbound, viaEnvironment }) => !inbound && viaEnvironment === inEnvironment)
    .filter(({ label }) => overlap(splitPath(label), awaited))
    .map(({ entry }) => entry)
    .filter((entry) => !dropped.some(({ pointer }) => isWithin(pointer, entry.pointer)));
  return suppliers.find(({ status }) => status === 'applied') ?? suppliers[0];
}

/** @type {(a: Segment[], b: Segment[]) => boolean} whether one path starts with the other */
function overlap(a, b) {
  return a.slice(0, b.length).every((segment, i) => JSON.stringify(segment) === JSON.stringify(b[i]));
}
