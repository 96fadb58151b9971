/** @import { Child } from './dom.js' */
/** @import { Field, Route } from './steps.js' */
/** @import { Entry, Read, Write } from './types.js' */
import { chooseWithArrows, markChosen } from './choices.js';
import { breakable, button, element, fill, reveal } from './dom.js';
import { badge, tone } from './status.js';

const MOST_WRITES = 50;
const LONGEST_VALUE = 2000;

/** The list of steps. The chosen one opens to show its values. */
export class Trace {
  element = element('ol', 'steps');
  /** @type {Entry[]} */
  #entries = [];
  /** @type {HTMLElement[]} */
  #rows = [];
  #details = element('div', 'details');
  #onChoose;

  /** @param {(entry: Entry) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    chooseWithArrows(this.element, '.step');
  }

  /**
   * @param {Entry[]} entries
   * @param {(entry: Entry) => Route} routeOf
   * @param {boolean} namesResources whether a patch shows its resource in the place of its type
   */
  show(entries, routeOf, namesResources) {
    this.#entries = entries;
    this.#rows = entries.map((entry) => button('step', () => this.#onChoose(entry), ...headline(entry, routeOf(entry), namesResources)));
    fill(this.element, this.#rows.map((row, i) => element('li', tone(entries[i].status), row)));
  }

  /** @param {Entry} [entry] */
  open(entry) {
    const at = entry ? this.#entries.indexOf(entry) : -1;
    markChosen(this.#rows, at, 'aria-expanded');
    this.#details.remove();
    if (entry) this.#rows[at]?.after(fill(this.#details, details(entry)));
  }

  reveal() {
    if (this.#details.parentElement) reveal(this.element, this.#details.parentElement);
  }
}

/** @type {(entry: Entry, route: Route, namesResource: boolean) => Child[]} */
function headline(entry, { from, to }, namesResource) {
  const name = entry.type === 'Function' ? entry.pipelineStep : entry.name;
  const route = element('span', 'route', name && element('b', '', `${name} `), from.length > 0 && paths(from));
  if (to.length > 0) route.append(element('span', 'to', ' → '), paths(to));
  const owner = namesResource ? [entry.xr?.id, entry.resource].filter(Boolean).join(' › ') : '';
  return [element('span', 'number', String(entry.step)), badge(entry.status), route, element('span', 'type', owner || entry.type)];
}

/** @param {string[]} all */
function paths(all) {
  return element('code', '', ...breakable(all.slice(0, 2).join(', ')), all.length > 2 && ` and ${all.length - 2} more`);
}

/** @type {(entry: Entry) => Child[]} */
function details({ message, reads = [], transforms = [], writes = [] }) {
  return [
    ...reads.map(readStage),
    ...transforms.map(({ type, output }) => stage('transform', type, value(output))),
    ...writes.slice(0, MOST_WRITES).map(writeStage),
    writes.length > MOST_WRITES && element('p', '', `It wrote ${writes.length - MOST_WRITES} more fields.`),
    message && element('p', '', message),
  ];
}

/** @param {Read} read */
function readStage(read) {
  if (read.found) return stage('read', 'read', value(read.value), where('from', read));
  return stage('missing', 'missing', read.default && aside('default'), value(read.default), where('at', read));
}

/** @param {Write} write */
function writeStage(write) {
  if (write.op === 'remove') return stage('wrote', 'removed', value(write.before), where('from', write));
  const was = write.op === 'replace' && element('span', 'aside', 'was ', value(write.before));
  return stage('wrote', write.op === 'none' ? 'kept' : 'wrote', value(write.after), where('at', write), was);
}

/** @type {(kind: string, label: string, ...content: Child[]) => HTMLElement} */
const stage = (kind, label, ...content) =>
  element('div', `stage ${kind}`, element('span', 'label', label), element('span', 'content', ...content));

/** @type {(preposition: string, field: Field) => HTMLElement} */
const where = (preposition, { document, path, within }) =>
  element('span', 'aside', `${preposition} ${document} `, element('code', '', ...breakable(within ? `${within} › ${path}` : path)));

/** @param {string} text */
const aside = (text) => element('span', 'aside', text);

/** @param {string} [json] */
const value = (json) => json && element('code', 'value', json.length > LONGEST_VALUE ? `${json.slice(0, LONGEST_VALUE)}…` : json);
