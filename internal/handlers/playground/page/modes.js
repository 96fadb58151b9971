/** @import { Inputs } from './inputs.js' */
/** @import { Output } from './outputs.js' */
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
 * @property {Record<string, string>} options the explanation of each boolean in the query
 * @property {Record<string, string>[]} panes the hint for each editor of each pane
 * @property {boolean} hasDiagram
 * @property {FindSent} findSent
 * @property {(inputs: Inputs, reply: Reply, resource?: Resource) => Output[]} outputs the tabs of the Result
 * @property {(reply: Reply) => Output[]} [stream] the documents that Copy all and Download all give
 */

const strict = 'Fail on any warning';
const environment = 'Optional. What FromEnvironmentFieldPath steps read.';

/** @type {Mode} */
const PATCH = {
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
  findSent: sentToRender,
  outputs: renderOutputs,
  stream: renderStream,
};

export const MODES = [PATCH, COMPOSITION];

/** @type {(mode: Mode) => Example} */
export function emptyExample({ name, route }) {
  return { name, title: 'Start with empty editors', description: 'Paste your own documents, as YAML or JSON.', path: `/${route}`, texts: {} };
}
