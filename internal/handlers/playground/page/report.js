/** @import { Client } from './client.js' */
/** @import { Subject } from './diagram.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Mode } from './modes.js' */
/** @import { Entry, Reply, Resource } from './types.js' */
import { Diagram } from './diagram.js';
import { button, element, fill, panel } from './dom.js';
import { problemList, problemMarks, problemsOf } from './problems.js';
import { Result } from './result.js';
import { summary } from './status.js';
import { routeOf, stepMarks } from './steps.js';
import { Trace } from './trace.js';

// The same request may well succeed a moment later.
const PASSING_CODES = ['unreachable', 'overloaded'];

/** The views of a reply. It keeps them on the same step and the same resource. */
export class Report {
  #summary = Object.assign(element('span', 'tally'), { role: 'status' });
  #title = element('h2', '', 'Trace');
  #problems = element('div', 'problems');
  #trace = new Trace((entry) => this.#choose(this.#subject, entry, true));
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
    this.#result = new Result(client);
    this.#diagram = mode.hasDiagram ? new Diagram((subject, entry) => this.#turnTo(subject, entry?.step, true)) : undefined;
    const trace = panel('trace', 'Trace', [this.#title, this.#summary], this.#problems, this.#trace.element);
    this.panels = [this.#diagram?.element, trace, this.#result.element].filter((each) => each !== undefined);
  }

  /**
   * @param {Reply} reply
   * @param {boolean} afresh forget what was chosen, and scroll to what most needs a look
   */
  show(reply, afresh) {
    const problems = problemsOf(reply);
    fill(this.#problems, [...problemList(problems, this.#inputs), PASSING_CODES.includes(reply.code ?? '') && this.#retry]);
    // Half-typed text would make the views flicker, so they stay, dimmed, until a step runs again.
    const stale = !afresh && reply.code !== undefined && !reply.trace?.length;
    for (const view of [this.#trace, this.#result, this.#diagram]) if (view) view.element.inert = stale;
    if (stale) {
      fill(this.#summary, summary(reply, []));
      this.#inputs.mark(problemMarks(problems, this.#inputs));
      return;
    }
    const subject = afresh || !offers(reply, this.#subject) ? this.#firstSubject(reply) : this.#subject;
    this.#reply = reply;
    this.#diagram?.show(reply, this.#inputs);
    this.#turnTo(subject, afresh || reply.code ? undefined : this.#entry?.step, afresh);
  }

  /** @type {(reply: Reply) => Subject} */
  #firstSubject({ resources = [] }) {
    const resource = resources.find(({ action }) => action !== 'none') ?? resources[0];
    return resource ? { output: 'resource', resource: resource.name } : { output: this.#diagram ? 'composite' : 'target' };
  }

  /** @type {(subject: Subject, step: number | undefined, reveal: boolean) => void} */
  #turnTo(subject, step, reveal) {
    const { trace = [], warnings = [] } = this.#reply;
    const entries = trace.filter(({ resource }) => subject.resource === undefined || resource === subject.resource);
    const entry = entries.find((candidate) => candidate.step === step) ??
      entries.find(({ status }) => status === 'failed' || status === 'blocked') ??
      entries.find(({ pointer }) => warnings.some((warning) => `${warning.pointer}/`.startsWith(`${pointer}/`)));
    fill(this.#title, ['Trace', subject.resource && element('span', 'subject', subject.resource)]);
    fill(this.#summary, summary(this.#reply, entries));
    this.#trace.show(entries, (each) => routeOf(each, this.#inputs));
    this.#choose(subject, entry ?? (subject.resource === undefined && this.#diagram ? undefined : entries[0]), reveal);
  }

  /** @type {(subject: Subject, entry: Entry | undefined, reveal: boolean) => void} */
  #choose(subject, entry, reveal) {
    [this.#subject, this.#entry] = [subject, entry];
    const ofStep = entry ? stepMarks(entry, this.#inputs, this.#mode) : [];
    this.#inputs.mark([...ofStep, ...problemMarks(problemsOf(this.#reply), this.#inputs)]);
    this.#trace.open(entry);
    this.#diagram?.highlight(subject, entry);
    this.#showResult(entry?.resource ?? subject.resource, reveal);
    if (!reveal) return;
    this.#inputs.reveal(ofStep);
    this.#trace.reveal();
    this.#diagram?.reveal();
  }

  /** @type {(resource: string | undefined, reveal: boolean) => void} */
  #showResult(resource, reveal) {
    const outputs = this.#mode.outputs(this.#inputs, this.#reply, resource);
    const writes = this.#entry?.writes ?? [];
    const name = outputs.find(({ role }) => role && role === writes[0]?.document)?.name ?? this.#subject.output;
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
