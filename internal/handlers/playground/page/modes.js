/** @import { Inputs } from './inputs.js' */
/** @import { Output, Stream } from './outputs.js' */
/** @import { FindSent } from './sent.js' */
/** @import { Example, Reply, Resource } from './types.js' */
import { patchOutputs, renderOutputs, renderStream } from './outputs.js';
import { sentInField, sentToRender } from './sent.js';

/**
 * What sets one tab of the page apart from the other.
 * @typedef {object} Mode
 * @property {string} name
 * @property {string} route
 * @property {string} [pageQuery] what the page asks for besides the options
 * @property {{needs: string, takes: string[]}} lint the editor without which nothing is linted, and the others that lint reads
 * @property {string} firstExample
 * @property {Record<string, Option>} options by their name in the query
 * @property {Record<string, string>[]} panes the hint for each editor of each pane
 * @property {boolean} hasDiagram
 * @property {FindSent} findSent
 * @property {(inputs: Inputs, reply: Reply, resource?: Resource) => Output[]} outputs the tabs of the Result
 * @property {(reply: Reply) => Stream} [stream] the documents that Copy all and Download all give
 */

/** @typedef {{title: string, label?: string, value?: string}} Option The label is its name and the value true, unless given. */

const strict = { title: 'Fail on any warning' };
const secrets = { title: 'Show secrets in the trace and in messages', label: 'show secrets', value: 'show' };
const environment = 'Optional. What FromEnvironmentFieldPath steps read.';

/** @type {Mode} */
export const PATCH = {
  name: 'Patch',
  route: 'v1/patch',
  lint: { needs: 'schemas', takes: ['spec'] },
  firstExample: 'why-no-region',
  options: { secrets, strict },
  panes: [
    { source: 'The document that steps read, in YAML or JSON.', environment },
    {
      spec: 'The steps to run, as a list or under patches.',
      schemas: 'Optional. An OpenAPI schema, a CRD or an XRD under source and target.',
      select: 'Optional. A list of selectors, such as {kind: Deployment}, for the documents of the target to patch.',
      redact: 'Optional. A list of field paths whose values are secret.',
    },
    {
      target: 'The document to patch; {} if left empty.',
      expected: 'Optional. The target as it should come out. The page lists what differs, and can derive a patch.',
      allowWrites: 'Optional. A list of the only field paths that steps may change.',
      denyWrites: 'Optional. A list of field paths that no step may change.',
    },
  ],
  hasDiagram: false,
  findSent: sentInField,
  outputs: patchOutputs,
};

/** @type {Mode} */
export const COMPOSITION = {
  name: 'Composition',
  route: 'v1/render',
  pageQuery: 'origins=true',
  lint: { needs: 'composition', takes: ['definition', 'crds'] },
  firstExample: 'render-story-1-create',
  options: {
    settle: { title: 'Reconcile until nothing changes' },
    simulate: { title: 'Play the provider, with made-up status fields, until nothing changes' },
    secrets,
    strict,
  },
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
  findSent: sentToRender,
  outputs: renderOutputs,
  stream: renderStream,
};

export const MODES = [PATCH, COMPOSITION];

/** @type {(mode: Mode) => string[]} the names of its editors */
export const fieldsOf = ({ panes }) => panes.flatMap((pane) => Object.keys(pane));

/** @type {(mode: Mode) => Example} */
export function emptyExample({ name, route }) {
  return { name, title: 'Start with empty editors', description: 'Paste your own documents, as YAML or JSON.', path: `/${route}`, texts: {} };
}
