/** @import { Child } from './dom.js' */
/** @import { Flow } from './flows.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Entry, Fault, Reply, Resource } from './types.js' */
import { markChosen, steerWithArrows } from './choices.js';
import { breakable, button, element, fill, panel, plural, reveal } from './dom.js';
import { flowsByResource, supplierOf } from './flows.js';
import { dig } from './places.js';
import { badge, tally, tone } from './status.js';

// The XR is a bar as tall as the resources beside it, so every arrow is level and none can cross another.
// Past this many resources, only the chosen one shows an arrow for each value.
const MOST_UNFOLDED = 6;

/** @typedef {{output: string, resource?: string}} Subject A box of the diagram, and the document of the reply that it stands for. */

/** The claim, the XR and the resources, with the values that pass between them. */
export class Diagram {
  #tally = element('span', 'tally');
  #canvas = element('div', 'canvas');
  element = panel('diagram', 'Diagram', [element('h2', '', 'Diagram'), this.#tally], this.#canvas);
  /** @type {{subject: Subject, node: HTMLElement}[]} */
  #boxes = [];
  /** @type {Map<Entry, HTMLElement>} */
  #arrows = new Map();
  #onChoose;

  /** @param {(subject: Subject, entry?: Entry) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    steerWithArrows(this.#canvas, '.node');
  }

  /** @type {(reply: Reply, inputs: Inputs) => void} */
  show({ claim, composite, resources = [], trace = [], findings = [], settled }, inputs) {
    this.#boxes = [];
    this.#arrows.clear();
    fill(this.#tally, tally(resources));
    this.#canvas.classList.toggle('crowded', resources.length > MOST_UNFOLDED);
    if (!composite) return void fill(this.#canvas, [element('p', 'empty', 'Nothing was rendered.')]);
    const flows = flowsByResource(trace, inputs);
    fill(this.#canvas, [
      claim && element('div', 'claim', this.#owner('claim', 'Claim', claim.object), claimArrows()),
      element('div', 'bay',
        this.#owner('composite', 'XR', composite.object, badge(composite.ready ? 'applied' : 'blocked', composite.ready ? 'ready' : 'not ready')),
        fill(element('div', 'rows'), resources.map((resource) => this.#row(resource, flows, findings, settled)))),
    ]);
  }

  /** @type {(subject: Subject, entry?: Entry) => void} */
  highlight({ output, resource }, entry) {
    const at = this.#boxes.findIndex(({ subject }) => subject.output === output && subject.resource === resource);
    markChosen(this.#boxes.map(({ node }) => node), at, 'aria-pressed');
    for (const [own, arrow] of this.#arrows) arrow.classList.toggle('chosen', own === entry);
  }

  reveal() {
    const row = this.#canvas.querySelector('.row:has([aria-pressed=true])');
    if (row) reveal(this.#canvas, row);
  }

  /** @type {(subject: Subject, classes: string, ...content: Child[]) => HTMLElement} */
  #node(subject, classes, ...content) {
    const node = button(`node ${classes}`, () => this.#onChoose(subject), ...content);
    this.#boxes.push({ subject, node });
    return node;
  }

  /** @type {(output: string, role: string, object?: string, state?: HTMLElement) => HTMLElement} */
  #owner(output, role, object, state) {
    const { kind, name } = identify(object);
    const caption = element('span', 'caption', element('span', 'role', role), element('b', '', ...breakable(kind)), element('span', 'kind', name), state);
    return this.#node({ output }, output, caption);
  }

  /** @type {(resource: Resource, flows: Map<string | undefined, Flow[]>, findings: Fault[], settled?: boolean) => HTMLElement} */
  #row(resource, flows, findings, settled) {
    const subject = { output: 'resource', resource: resource.name };
    const own = (flows.get(resource.name) ?? []).filter(({ entry }) => entry.status !== 'blocked');
    const lane = element('div', 'lane',
      bundle(own),
      ...own.map((flow) => this.#arrow(subject, flow)),
      resource.waitingFor && waiting(resource.waitingFor, supplierOf(resource, flows, findings), settled));
    const node = this.#node(subject, `resource ${tone(resource.status)}`,
      element('b', '', ...breakable(resource.name)), badge(resource.status, outcome(resource)), element('span', 'kind', identify(resource.object).kind));
    return element('div', 'row', lane, node);
  }

  /**
   * The trace offers the same choice to the keyboard.
   * @type {(subject: Subject, flow: Flow) => HTMLElement}
   */
  #arrow(subject, { entry, inbound, viaEnvironment, path }) {
    const made = arrow(`single ${inbound ? 'inbound' : 'outbound'} ${entry.status === 'applied' ? '' : 'idle'}`, path, viaEnvironment);
    made.addEventListener('click', () => this.#onChoose(subject, entry));
    this.#arrows.set(entry, made);
    return made;
  }
}

/** @type {(classes: string, label: string, viaEnvironment?: boolean) => HTMLElement} */
function arrow(classes, label, viaEnvironment = false) {
  const wire = element('span', 'wire', element('span', 'label', ...breakable(label)));
  return element('div', `arrow ${classes}`, viaEnvironment && element('span', 'environment', 'environment'), wire);
}

/**
 * One arrow that stands for all the flows of a resource.
 * @param {Flow[]} flows
 */
function bundle(flows) {
  const applied = flows.filter(({ entry }) => entry.status === 'applied');
  const inbound = applied.filter((flow) => flow.inbound).length;
  const outbound = applied.length - inbound;
  const label = [inbound && `${plural(inbound, 'value')} in`, outbound && `${outbound} back`].filter(Boolean).join(', ');
  return arrow(`bundle ${inbound ? 'inbound' : ''} ${outbound ? 'outbound' : ''} ${label ? '' : 'idle'}`, label || 'no values');
}

/** @type {(wait: NonNullable<Resource['waitingFor']>, supplier?: Entry, settled?: boolean) => HTMLElement} */
function waiting({ document, path, resource }, supplier, settled) {
  const from = supplier?.resource ? ` from ${supplier.resource}` : '';
  // Steps read the XR as it was observed, so what one reconcile writes to it is read by the next.
  const isOnItsWay = settled === undefined && document === 'source' && supplier?.status === 'applied';
  const when = isOnItsWay ? '; arrives on the next reconcile' : '';
  return arrow('waiting inbound', `waits for ${path ?? resource}${from}${when}`, document === 'environment');
}

const claimArrows = () => element('div', 'claim-arrows', element('span', 'down', 'spec'), element('span', 'up', 'status'));

/** @param {Resource} resource */
function outcome({ status, action }) {
  if (status !== 'rendered') return status;
  return action === 'none' ? 'in sync' : action;
}

/** @param {string} [json] */
function identify(json = '{}') {
  const object = JSON.parse(json);
  return { kind: String(dig(object, 'kind') ?? ''), name: String(dig(object, 'metadata', 'name') ?? '') };
}
