/** @import { Inputs } from './inputs.js' */
/** @import { Origin } from './origins.js' */
/** @import { Spot } from './places.js' */
/** @import { Example, Reply, Resource, Role } from './types.js' */
import { originsOf } from './origins.js';
import { dig } from './places.js';

/**
 * A document of a reply.
 * @typedef {object} Output
 * @property {string} name
 * @property {Role} [role]
 * @property {string} before
 * @property {string} after
 * @property {string} [afterText] the text that was sent, as the run edited it
 * @property {boolean} [hideManagedFields]
 * @property {Origin[]} [origins]
 */

/**
 * What sets one tab of the page apart from the other.
 * @typedef {object} Mode
 * @property {string} name
 * @property {string} route
 * @property {string} [pageQuery] what the page asks for besides the options
 * @property {{needs: string, takes: string[]}} lint the editor without which nothing is linted, and the others that lint reads
 * @property {string} firstExample
 * @property {Record<string, string>} options the explanation of each boolean in the query
 * @property {Record<string, string>[]} panes the hint for each editor of each pane
 * @property {boolean} hasDiagram
 * @property {boolean} sortsStreams whether a pasted or opened stream is shared out among the editors
 * @property {(inputs: Inputs, role: Role, resource?: string) => {field: string, spot?: Spot}} sent finds a step's document in the editors
 * @property {(inputs: Inputs, reply: Reply, resource?: string) => Output[]} outputs
 * @property {(reply: Reply) => Output[]} [stream] the documents that Copy all and Download all give
 */

const strict = 'Fail on any warning';
const environment = 'Optional. What FromEnvironmentFieldPath steps read.';

/** @type {Mode} */
const patch = {
  name: 'Patch',
  route: 'v1/patch',
  lint: { needs: 'schemas', takes: ['spec'] },
  firstExample: 'why-no-region',
  options: { strict },
  panes: [
    { source: 'The document that steps read, in YAML or JSON.', environment },
    { spec: 'The steps to run, as a list or under patches.', schemas: 'Optional. An OpenAPI schema, a CRD or an XRD under source and target.' },
    {
      target: 'The document to patch; {} if left empty.',
      allowWrites: 'Optional. A list of the only field paths that steps may change.',
      denyWrites: 'Optional. A list of field paths that no step may change.',
    },
  ],
  hasDiagram: false,
  sortsStreams: false,
  sent: (inputs, role) => ({ field: role, spot: inputs.documents(role)[0] }),
  outputs: (inputs, reply) => /** @type {Role[]} */ (['target', 'source', 'environment']).flatMap((role) =>
    output({ name: role, role, before: inputs.text(role), afterText: role === 'target' ? reply.targetText : undefined }, reply[role])),
};

/** @type {Mode} */
const composition = {
  name: 'Composition',
  route: 'v1/render',
  pageQuery: 'origins=true',
  lint: { needs: 'composition', takes: ['definition', 'crds'] },
  firstExample: 'render-story-1-create',
  options: { settle: 'Reconcile until nothing changes', strict },
  panes: [
    {
      composite: 'The XR as observed. Optional when there is a claim.',
      claim: 'Optional. A claim needs a definition.',
      observed: 'Optional. The composed resources that exist, with --- between them.',
      environment,
      observedConnectionDetails: 'Optional. By resource name, each key in base64.',
    },
    {
      composition: 'A Composition, with a pipeline or classic resources. Or paste one stream of XRD, Composition and XR.',
      definition: 'Optional. The XRD.',
      crds: 'Optional. CRDs of the composed resources, with --- between them.',
      functions: 'Optional. The Function objects that the pipeline names.',
      compositions: 'Optional. Further Compositions, for nested XRs.',
      definitions: 'Optional. Further XRDs, for nested XRs.',
      requiredResources: 'Optional. What functions may ask the cluster for, such as EnvironmentConfigs.',
    },
  ],
  hasDiagram: true,
  sortsStreams: true,
  sent(inputs, role, resource) {
    if (role === 'target') return { field: 'observed', spot: observed(inputs, resource) };
    if (role !== 'source' && role !== 'environment') return { field: role }; // a function's request, which no one editor holds
    const field = role === 'environment' ? role : inputs.text('composite') ? 'composite' : 'claim';
    return { field, spot: inputs.documents(field)[0] };
  },
  outputs: (inputs, reply, resource) => [
    ...resourceOutputs(inputs, reply.resources?.find(({ name }) => name === resource)),
    ...output({ name: 'composite', role: 'source', before: inputs.text('composite'), hideManagedFields: true }, reply.composite?.object),
    ...output({ name: 'claim', before: inputs.text('claim'), hideManagedFields: true }, reply.claim?.object),
    ...output({ name: 'environment', role: 'environment', before: inputs.text('environment') }, unlessEmpty(reply.environment)),
    ...output({ name: 'connectionDetails', before: '' }, unlessEmpty(reply.composite?.connectionDetails)),
  ],
  stream: ({ composite, resources = [] }) => [composite?.object, ...renderedObjects(resources)].flatMap((object) =>
    output({ name: 'resource', before: '', hideManagedFields: true }, object)),
};

/** @type {(resources: Resource[]) => (string | undefined)[]} with those of nested XRs */
const renderedObjects = (resources) => resources.flatMap(({ status, object, children }) =>
  (status === 'rendered' ? [object, ...renderedObjects(children?.resources ?? [])] : []));

/** @type {(description: Omit<Output, 'after'>, after?: string) => Output[]} */
const output = (description, after) => (after === undefined ? [] : [{ ...description, after }]);

/** @type {(json?: string) => string | undefined} */
const unlessEmpty = (json) => (json === '{}' ? undefined : json);

/** @type {(inputs: Inputs, resource?: Resource) => Output[]} */
function resourceOutputs(inputs, resource) {
  const before = observed(inputs, resource?.name)?.json ?? '';
  return [
    ...output({ name: 'resource', role: 'target', before, hideManagedFields: true, origins: originsOf(resource) }, objectOf(resource)),
    ...nestedOutputs(resource, ''),
  ];
}

/** @type {(parent: Resource | undefined, prefix: string) => Output[]} The resources of a nested XR, at any depth. */
function nestedOutputs(parent, prefix) {
  return (parent?.children?.resources ?? []).flatMap((child) => {
    const name = `${prefix}/${child.name}`;
    return [...output({ name, before: '', hideManagedFields: true, origins: originsOf(child) }, objectOf(child)), ...nestedOutputs(child, name)];
  });
}

/** @param {Resource} [resource] */
function objectOf(resource) {
  if (resource?.status === 'deleted') return ''; // so that its diff removes every line
  return resource?.status === 'invalid' ? resource.desired : resource?.object;
}

/** @type {(inputs: Inputs, resource?: string) => Spot | undefined} */
const observed = (inputs, resource) => inputs.documents('observed').find((spot) =>
  resource !== undefined && dig(spot.value, 'metadata', 'annotations', 'crossplane.io/composition-resource-name') === resource);

/** @type {(mode: Mode) => Example} */
export const emptyExample = ({ name, route }) =>
  ({ name, title: 'Start with empty editors', description: 'Paste your own documents, as YAML or JSON.', path: `/${route}`, texts: {} });

export const MODES = [patch, composition];
