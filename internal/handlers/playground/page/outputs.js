/** @import { Inputs } from './inputs.js' */
/** @import { Origin } from './origins.js' */
/** @import { Reply, Resource, Role } from './types.js' */
import { originsOf } from './origins.js';
import { allResources } from './resources.js';
import { observedSpot } from './sent.js';

/**
 * A document of a reply.
 * @typedef {object} Output
 * @property {string} name of its tab
 * @property {string} before as it was sent
 * @property {string} after
 * @property {'yaml' | 'json'} [format] set if after is the text that was sent, as the run edited it
 * @property {string} [fileName] without an extension; the name if it is left out
 * @property {Role} [role] what the trace calls it
 * @property {boolean} [hideManagedFields]
 * @property {Origin[]} [origins]
 */

/** @typedef {Omit<Output, 'after'> & {after?: string}} Candidate An output, if the reply has it. */

/** @type {(inputs: Inputs, reply: Reply) => Output[]} */
export function patchOutputs(inputs, reply) {
  const { target, targetText } = reply;
  const edited = targetText === undefined ? undefined : { before: inputs.texts().target, after: targetText, format: formatOf(targetText) };
  return present([
    { name: 'target', role: 'target', before: '', after: target, ...edited },
    { name: 'source', role: 'source', before: inputs.text('source'), after: reply.source },
    { name: 'environment', role: 'environment', before: inputs.text('environment'), after: reply.environment },
  ]);
}

/** @type {(text: string) => 'yaml' | 'json'} by how it starts: with a comment of JSON's, or a bracket and no bare word */
const formatOf = (text) => (/^\s*(\/[/*]|[{[]\s*["{}[\]/\d])/.test(text) ? 'json' : 'yaml');

/** @type {(inputs: Inputs, reply: Reply, resource?: Resource) => Output[]} a resource, and the documents of the XR that composes it */
export function renderOutputs(inputs, reply, resource) {
  const own = resource ? [resourceOutput(inputs, resource)] : [];
  const ofXR = resource?.parent ? nestedXROutputs(inputs, resource.parent) : topXROutputs(inputs, reply);
  return present([...own, ...ofXR]);
}

/** @typedef {{outputs: Output[], leftOut: string[]}} Stream */

/** @type {(reply: Reply) => Stream} the XR, and the rendered resources of all levels */
export function renderStream(reply) {
  const { rendered = [], other = [] } = Object.groupBy(allResources(reply), ({ status }) => (status === 'rendered' ? status : 'other'));
  const objects = [reply.composite?.object, ...rendered.map(({ object }) => object)];
  return {
    outputs: present(objects.map((after) => ({ name: 'resource', before: '', after, hideManagedFields: true }))),
    leftOut: other.map(({ id, status }) => `${id} (${status})`),
  };
}

/** @type {(inputs: Inputs, resource: Resource) => Candidate} */
function resourceOutput(inputs, resource) {
  return {
    name: 'resource',
    fileName: resource.name,
    role: 'target',
    before: observedSpot(inputs, resource)?.json ?? '',
    after: objectToShow(resource),
    hideManagedFields: true,
    origins: originsOf(resource, 'resource', inputs),
  };
}

/** @type {(inputs: Inputs, reply: Reply) => Candidate[]} */
function topXROutputs(inputs, { composite, claim, environment }) {
  const origins = originsOf(composite ?? {}, 'composite', inputs);
  return [
    { name: 'composite', role: 'source', before: inputs.text('composite'), after: composite?.object, hideManagedFields: true, origins },
    { name: 'claim', before: inputs.text('claim'), after: claim?.object, hideManagedFields: true },
    { name: 'environment', role: 'environment', before: inputs.text('environment'), after: unlessEmpty(environment) },
    { name: 'connectionDetails', before: '', after: unlessEmpty(composite?.connectionDetails) },
  ];
}

/** @type {(inputs: Inputs, xr: Resource) => Candidate[]} */
function nestedXROutputs(inputs, xr) {
  const origins = originsOf({ id: xr.id, origins: xr.children?.composite.origins }, 'composite', inputs);
  return [
    { ...resourceOutput(inputs, xr), name: 'composite', role: 'source', origins },
    { name: 'connectionDetails', before: '', after: unlessEmpty(xr.children?.composite.connectionDetails) },
  ];
}

/** @param {Resource} resource */
function objectToShow({ status, desired, object }) {
  if (status === 'deleted') return ''; // so that its diff removes every line
  return status === 'invalid' ? desired : object;
}

/** @param {string} [json] */
function unlessEmpty(json) {
  return json === '{}' ? undefined : json;
}

/** @param {Candidate[]} candidates */
function present(candidates) {
  return /** @type {Output[]} */ (candidates.filter(({ after }) => after !== undefined));
}
