/** @import { Client } from './client.js' */
/** @import { Subject } from './diagram.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Mode } from './modes.js' */
/** @import { Problem } from './problems.js' */
/** @import { Entry, Fault, Reply, Resource } from './types.js' */
import { Diagram } from './diagram.js';
import { button, element, fill, panel } from './dom.js';
import { isWithin } from './places.js';
import { findingList, problemList, problemMarks, problemsOf } from './problems.js';
import { Result } from './result.js';
import { summary } from './status.js';
import { routeOf, stepMarks } from './steps.js';
import { Trace } from './trace.js';

// The same request may well succeed a moment later.
const PASSING_CODES = ['unreachable', 'overloaded'];

/** @typedef {{reveal: boolean, output?: string}} Focus Whether to scroll, and the Result's tab if it is not the one that the step wrote. */

/** The views of a reply. It keeps them on the same step and the same resource. */
export class Report {
  #summary = Object.assign(element('span', 'tally'), { role: 'status' });
  #title = element('h2', '', 'Trace');
  #problems = element('div', 'problems');
  #trace = new Trace((entry) => this.#choose(this.#subject, entry, { reveal: true }));
  #mode;
  #inputs;
  #result;
  #diagram;
  #retry;
  /** @type {Reply} */
  #reply = {};
  /** @type {Subject} */
  #subject = { output: 'target' };
  /** @type {Entry | undefined} */
  #entry;

  /**
   * @param {Mode} mode
   * @param {Inputs} inputs
   * @param {Client} client
   * @param {() => void} onRetry
   */
  constructor(mode, inputs, client, onRetry) {
    this.#retry = button('button retry', onRetry, 'Try again');
    this.#mode = mode;
    this.#inputs = inputs;
    this.#result = new Result(client, (origin) => this.#goTo({ ...origin, resource: this.#subject.resource }, this.#result.name));
    this.#diagram = mode.hasDiagram ? new Diagram((subject, entry) => this.#chooseInDiagram(subject, entry)) : undefined;
    const trace = panel('trace', 'Trace', [this.#title, this.#summary], this.#problems, this.#trace.element);
    this.panels = [this.#diagram?.element, trace, this.#result.element].filter((each) => each !== undefined);
  }

  /**
   * @param {Reply} reply
   * @param {boolean} afresh forget what was chosen, and scroll to what most needs a look
   */
  show(reply, afresh) {
    const problems = problemsOf(reply);
    this.#listProblems(reply, problems);
    // Half-typed text would make the views flicker, so they stay, dimmed, until a step runs again.
    const stale = !afresh && reply.code !== undefined && !reply.trace?.length;
    for (const view of [this.#trace, this.#result, this.#diagram]) if (view) view.element.inert = stale;
    if (stale) {
      fill(this.#summary, summary(reply, []));
      this.#inputs.mark(problemMarks(problems, this.#inputs));
      return;
    }
    const staysPut = !afresh && offers(reply, this.#subject);
    const subject = staysPut ? this.#subject : this.#firstSubject(reply);
    const firstOutput = this.#diagram && subject.output;
    this.#reply = reply;
    this.#diagram?.show(reply, this.#inputs);
    this.#turnTo(subject, afresh || reply.code ? undefined : this.#entry?.step, { reveal: afresh, output: staysPut ? this.#result.name : firstOutput });
  }

  /** @type {(reply: Reply, problems: Problem[]) => void} */
  #listProblems(reply, problems) {
    const goTo = (/** @type {Problem} */ problem) => this.#goTo(problem, problem.resource && 'resource');
    const findings = findingList(reply, this.#inputs, goTo);
    findings?.toggleAttribute('open', this.#problems.querySelector('.lint[open]') !== null);
    fill(this.#problems, [...problemList(problems, this.#inputs, goTo), PASSING_CODES.includes(reply.code ?? '') && this.#retry, findings]);
  }

  /**
   * Opens the step that a fault or an origin lies in, and puts the caret on its line.
   * @param {Fault & {resource?: string}} fault
   * @param {string} [output]
   */
  #goTo(fault, output) {
    const steps = (this.#reply.trace ?? []).filter(({ pointer }) => isWithin(fault.pointer, pointer));
    const candidates = steps.filter(({ resource }) => !fault.resource || resource === fault.resource);
    const [entry] = candidates.toSorted((a, b) => b.pointer.length - a.pointer.length);
    const resource = fault.resource ?? entry?.resource;
    if ((entry || resource) && !this.#trace.element.inert) {
      const subject = resource ? { output: 'resource', resource } : { output: this.#diagram ? 'composite' : 'target' };
      this.#turnTo(subject, entry?.step, { reveal: entry !== undefined, output });
    }
    const location = this.#inputs.locate(fault);
    if (location) this.#inputs.jumpTo(location);
  }

  /** @type {(subject: Subject, entry?: Entry) => void} A box shows its own document, and an arrow the one that it leads to. */
  #chooseInDiagram(subject, entry) {
    this.#turnTo(subject, entry?.step, { reveal: true, output: entry ? undefined : subject.output });
  }

  /** @type {(reply: Reply) => Subject} */
  #firstSubject({ resources = [] }) {
    const resource = resources.find(({ action }) => action !== 'none') ?? resources[0];
    return resource ? { output: 'resource', resource: resource.name } : { output: this.#diagram ? 'composite' : 'target' };
  }

  /** @type {(subject: Subject, step: number | undefined, focus: Focus) => void} */
  #turnTo(subject, step, focus) {
    const { trace = [], warnings = [] } = this.#reply;
    const entries = trace.filter(({ resource }) => subject.resource === undefined || resource === subject.resource);
    const entry = entries.find((candidate) => candidate.step === step) ??
      entries.find(({ status }) => status === 'failed' || status === 'blocked') ??
      entries.find(({ pointer }) => warnings.some((warning) => isWithin(warning.pointer, pointer)));
    fill(this.#title, ['Trace', subject.resource && element('span', 'subject', subject.resource)]);
    fill(this.#summary, summary(this.#reply, entries));
    this.#trace.show(entries, (each) => routeOf(each, this.#inputs));
    this.#choose(subject, entry ?? (subject.resource === undefined && this.#diagram ? undefined : entries[0]), focus);
  }

  /** @type {(subject: Subject, entry: Entry | undefined, focus: Focus) => void} */
  #choose(subject, entry, focus) {
    [this.#subject, this.#entry] = [subject, entry];
    const ofStep = entry ? stepMarks(entry, this.#inputs, this.#mode) : [];
    this.#inputs.mark([...ofStep, ...problemMarks(problemsOf(this.#reply), this.#inputs)]);
    this.#trace.open(entry);
    this.#diagram?.highlight(subject, entry);
    this.#showResult(entry?.resource ?? subject.resource, focus);
    if (!focus.reveal) return;
    this.#inputs.reveal(ofStep);
    this.#trace.reveal();
    this.#diagram?.reveal();
  }

  /** @type {(resource: string | undefined, focus: Focus) => void} */
  #showResult(resource, { reveal, output }) {
    const outputs = this.#mode.outputs(this.#inputs, this.#reply, resource);
    const writes = this.#entry?.writes ?? [];
    const written = outputs.find(({ role }) => role && role === writes[0]?.document)?.name;
    const isOffered = output === this.#subject.output || outputs.some((each) => each.name === output);
    const name = (isOffered ? output : written) ?? this.#subject.output;
    const outcome = this.#reply.resources?.find((each) => each.name === resource);
    const stream = this.#mode.stream?.(this.#reply);
    this.#result.show({ outputs, stream, name, writes, reveal, absence: absence(this.#reply, outcome) });
  }
}

/** @type {(reply: Reply, subject: Subject) => boolean} */
function offers(reply, { output, resource }) {
  return output === 'resource' ? Boolean(reply.resources?.some(({ name }) => name === resource)) : output in reply;
}

/** @type {(reply: Reply, resource?: Resource) => string} */
function absence(reply, resource) {
  if (Object.keys(reply).length === 0) return 'The result appears here as you type.';
  if (!resource) return 'There is no result: a request succeeds whole or not at all.';
  if (resource.waitingFor?.resource) return `${resource.name} is not rendered until ${resource.waitingFor.resource} is ready.`;
  if (resource.waitingFor) return `${resource.name} is not rendered until ${resource.waitingFor.path} has a value.`;
  return `${resource.name} is ${resource.status}, so there is no object.`;
}
