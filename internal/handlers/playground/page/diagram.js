/** @import { Child } from './dom.js' */
/** @import { Flow } from './flows.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Entry, Reply, Resource } from './types.js' */
import { bundleArrow, claimArrows, flowArrow, waitingArrow } from './arrows.js';
import { chooseWithArrows, markChosen } from './choices.js';
import { breakable, button, element, fill, panel, reveal } from './dom.js';
import { flowsOf, supplierOf } from './flows.js';
import { allResources, kindAndName } from './resources.js';
import { badge, settledBadge, tally, tone } from './status.js';

// Past this many resources, only the chosen one shows an arrow for each value.
const MOST_UNFOLDED = 6;

/** @typedef {{output: string, resource?: string}} Subject A box: the document of the reply that it stands for, and a resource's id. */

/**
 * The claim, the XR and the resources, with the values that pass between them.
 * Each XR is a bar as tall as the resources beside it, so every arrow is level and none can cross another.
 */
export class Diagram {
  #tally = element('span', 'tally');
  #canvas = element('div', 'canvas');
  element = panel('diagram', 'Diagram', [element('h2', '', 'Diagram'), this.#tally], this.#canvas);
  /** @type {{subject: Subject, node: HTMLElement}[]} */
  #boxes = [];
  /** @type {{subject: Subject, entry: Entry, arrow: HTMLElement}[]} */
  #arrows = [];
  #onChoose;

  /** @param {(subject: Subject, entry?: Entry) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    chooseWithArrows(this.#canvas, '.node');
  }

  /** @type {(reply: Reply, inputs: Inputs) => void} */
  show(reply, inputs) {
    const { claim, composite, resources = [] } = reply;
    const ofAllLevels = allResources(reply);
    this.#boxes = [];
    this.#arrows = [];
    fill(this.#tally, [...tally(ofAllLevels), settledBadge(reply)]);
    this.#canvas.classList.toggle('crowded', ofAllLevels.length > MOST_UNFOLDED);
    if (!composite) {
      fill(this.#canvas, [element('p', 'empty', 'Nothing was rendered.')]);
      return;
    }
    const claimBox = claim && element('div', 'claim', this.#ownerBox('claim', 'Claim', claim.object), claimArrows());
    const readiness = composite.ready ? badge('applied', 'ready') : badge('blocked', 'not ready');
    const bar = this.#ownerBox('composite', 'XR', composite.object, readiness);
    fill(this.#canvas, [claimBox, element('div', 'bay', bar, this.#rows(resources, reply, inputs))]);
  }

  /** @type {(subject: Subject, entry?: Entry) => void} */
  highlight({ output, resource }, entry) {
    const at = this.#boxes.findIndex(({ subject }) => subject.output === output && subject.resource === resource);
    markChosen(this.#boxes.map(({ node }) => node), at, 'aria-pressed');
    for (const each of this.#arrows) {
      const isInView = resource === undefined || resource === each.subject.resource;
      each.arrow.classList.toggle('chosen', isInView && each.entry === entry);
    }
  }

  reveal() {
    const row = this.#canvas.querySelector('.row:has([aria-pressed=true])');
    if (row) reveal(this.#canvas, row);
  }

  /** @type {(resources: Resource[], reply: Reply, inputs: Inputs) => HTMLElement} the resources of one XR */
  #rows(resources, reply, inputs) {
    const flows = new Map(resources.map((resource) => [resource, flowsOf(resource, reply, inputs)]));
    const allFlows = [...flows.values()].flat();
    const rows = [...flows].map(([resource, own]) => {
      const waiting = waitingArrow(resource, supplierOf(resource, allFlows, reply), reply);
      const row = this.#row(resource, own, waiting);
      if (!resource.children) return row;
      return element('div', 'nested', row, this.#rows(resource.children.resources, reply, inputs));
    });
    return fill(element('div', 'rows'), rows);
  }

  /** @type {(resource: Resource, flows: Flow[], waiting?: HTMLElement) => HTMLElement} */
  #row(resource, flows, waiting) {
    const subject = { output: 'resource', resource: resource.id };
    const passing = flows.filter(({ entry }) => entry.status !== 'blocked');
    const lane = element('div', 'lane', bundleArrow(passing), ...passing.map((flow) => this.#arrow(subject, flow)), waiting);
    const box = this.#box(subject, `resource ${tone(resource.status)}`,
      element('b', '', ...breakable(resource.name)),
      badge(resource.status, outcome(resource)),
      element('span', 'kind', resource.children && element('span', 'role', 'XR '), kindAndName(resource.object).kind));
    return element('div', 'row', lane, box);
  }

  /** @type {(output: string, role: string, object?: string, readiness?: HTMLElement) => HTMLElement} */
  #ownerBox(output, role, object, readiness) {
    const { kind, name } = kindAndName(object);
    return this.#box({ output }, output, element('span', 'caption',
      element('span', 'role', role),
      element('b', '', ...breakable(kind)),
      element('span', 'kind', name),
      readiness));
  }

  /** @type {(subject: Subject, classes: string, ...content: Child[]) => HTMLElement} */
  #box(subject, classes, ...content) {
    const node = button(`node ${classes}`, () => this.#onChoose(subject), ...content);
    this.#boxes.push({ subject, node });
    return node;
  }

  /** @type {(subject: Subject, flow: Flow) => HTMLElement} It is no button, since the trace offers the same choice to the keyboard. */
  #arrow(subject, flow) {
    const arrow = flowArrow(flow);
    arrow.addEventListener('click', () => this.#onChoose(subject, flow.entry));
    this.#arrows.push({ subject, entry: flow.entry, arrow });
    return arrow;
  }
}

/** @param {Resource} resource */
function outcome({ status, action }) {
  if (status !== 'rendered') return status;
  return action === 'none' ? 'in sync' : action;
}
