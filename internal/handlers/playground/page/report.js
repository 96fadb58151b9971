/** @import { Client } from './client.js' */
/** @import { Subject } from './diagram.js' */
/** @import { FieldMark, Inputs } from './inputs.js' */
/** @import { Mode } from './modes.js' */
/** @import { Origin } from './origins.js' */
/** @import { Problem } from './problems.js' */
/** @import { Entry, Reply, Resource } from './types.js' */
import { Diagram } from './diagram.js';
import { element, fill, panel } from './dom.js';
import { isWithin } from './places.js';
import { ProblemList } from './problem_list.js';
import { problemMarks } from './problems.js';
import { isStepOf, resourceOfPatch, resourceWithId } from './resources.js';
import { Result } from './result.js';
import { summary } from './status.js';
import { routeOf, stepMarks } from './steps.js';
import { Trace } from './trace.js';

/**
 * What the views point out.
 * @typedef {object} Choice
 * @property {Entry} [entry] the step that is open
 * @property {Origin} [origin] the field that was chosen in the Result
 * @property {string} [tab] of the Result; by default, that of the document which the step wrote
 * @property {boolean} reveal whether to scroll to it all
 */

/** The views of a reply. It keeps them on the same step and the same resource. */
export class Report {
  #summary = Object.assign(element('span', 'tally'), { role: 'status' });
  #title = element('h2', '', 'Trace');
  #trace = new Trace((entry) => this.#choose({ entry, reveal: true }));
  #tracePanel;
  #mode;
  #inputs;
  #problems;
  #result;
  #diagram;
  /** @type {Reply} */
  #reply = {};
  /** @type {Subject} */
  #subject = { output: 'target' };
  /** @type {Entry | undefined} */
  #entry;
  /** Whether the views still show an earlier reply, since the latest was refused before any step ran. */
  #isStale = false;

  /**
   * @param {Mode} mode
   * @param {Inputs} inputs
   * @param {Client} client
   * @param {() => void} onRetry
   */
  constructor(mode, inputs, client, onRetry) {
    this.#mode = mode;
    this.#inputs = inputs;
    this.#problems = new ProblemList(inputs, (problem) => this.#goToProblem(problem), onRetry);
    this.#result = new Result(client, (origin) => this.#goToOrigin(origin));
    this.#tracePanel = panel('trace', 'Trace', [this.#title, this.#summary], this.#problems.element, this.#trace.element);
    this.panels = [this.#tracePanel, this.#result.element];
    this.panels.forEach(keepFocusWhilePinned);
    if (mode.hasDiagram) {
      this.#diagram = new Diagram((subject, entry) => this.#chooseInDiagram(subject, entry));
      this.panels.unshift(this.#diagram.element);
    }
  }

  /**
   * @param {Reply} reply
   * @param {boolean} afresh forget what was chosen, and scroll to what most needs a look
   */
  show(reply, afresh) {
    const isRefused = reply.code !== undefined;
    this.#problems.show(reply);
    this.#tracePanel.classList.toggle('refused', isRefused);
    // Half-typed text would make the views flicker, so they stay, dimmed, until a step runs again.
    this.#setStale(isRefused && !afresh && !reply.trace?.length);
    if (this.#isStale) {
      fill(this.#summary, summary(reply, []));
      this.#inputs.mark(problemMarks(reply, this.#inputs));
      return;
    }

    const keepsSubject = !afresh && hasSubject(this.#reply, this.#subject) && hasSubject(reply, this.#subject);
    const keepsStep = !afresh && !isRefused;
    this.#reply = reply;
    this.#diagram?.show(reply, this.#inputs);
    const entries = this.#listSteps(keepsSubject ? this.#subject : this.#subjectOf(firstResource(reply)));
    const sameStep = keepsStep ? entries.find(({ step }) => step === this.#entry?.step) : undefined;
    const firstTab = this.#diagram ? this.#subject.output : undefined;
    this.#choose({ entry: sameStep ?? this.#firstEntry(entries), tab: keepsSubject ? this.#result.name : firstTab, reveal: afresh });
  }

  /** @param {boolean} isStale */
  #setStale(isStale) {
    this.#isStale = isStale;
    for (const view of [this.#trace, this.#result, this.#diagram]) {
      if (view) view.element.inert = isStale;
    }
  }

  /** @param {Problem} problem Opens the step that it lies in, and puts the caret on its line. */
  #goToProblem(problem) {
    const named = resourceWithId(this.#reply, problem.resource);
    const resource = named ?? this.#resourceAt(problem.pointer);
    const entry = this.#entryAt(problem.pointer, resource);
    if ((entry || resource) && !this.#isStale) {
      this.#listSteps(this.#subjectOf(resource));
      this.#choose({ entry, tab: named && 'resource', reveal: entry !== undefined });
    }
    const location = this.#inputs.locate(problem);
    if (location) this.#inputs.jumpTo(location);
  }

  /** @param {Origin} origin */
  #goToOrigin(origin) {
    this.#inputs.jumpTo(origin.location); // first, since on a phone this changes the height of the Result
    const owner = resourceWithId(this.#reply, origin.resource);
    const { trace = [] } = this.#reply;
    const ofXR = trace.findLast((step) => step.xr === owner && step.status === 'applied' && isWithin(origin.pointer, step.pointer));
    const entry = origin.output === 'resource' ? this.#entryAt(origin.pointer, owner) : ofXR;
    // The Result has a nested XR's tab only beside one of its resources.
    const resource = origin.output === 'resource' ? owner : resourceOfPatch(this.#reply, entry) ?? owner?.children?.resources[0];
    this.#listSteps(this.#subjectOf(resource));
    this.#choose({ entry, origin, tab: origin.output, reveal: true });
  }

  /** @type {(subject: Subject, entry?: Entry) => void} A box shows its own document, and an arrow the one that it leads to. */
  #chooseInDiagram(subject, entry) {
    const entries = this.#listSteps(subject);
    if (entry) this.#choose({ entry, reveal: true });
    else this.#choose({ entry: this.#firstEntry(entries), tab: subject.output, reveal: true });
  }

  /** @type {(resource?: Resource) => Subject} */
  #subjectOf(resource) {
    if (resource) return { output: 'resource', resource: resource.id };
    return { output: this.#diagram ? 'composite' : 'target' };
  }

  /** @type {(resource?: Resource) => Entry[]} every step, if there is no resource */
  #stepsOf(resource) {
    const { trace = [] } = this.#reply;
    return resource ? trace.filter((entry) => isStepOf(entry, resource)) : trace;
  }

  /** @type {(pointer: string, resource?: Resource) => Entry | undefined} the innermost step that holds a pointer */
  #entryAt(pointer, resource) {
    const holders = this.#stepsOf(resource).filter((entry) => isWithin(pointer, entry.pointer));
    return holders.toSorted((a, b) => b.pointer.length - a.pointer.length)[0];
  }

  /** @param {string} pointer A template or a patch set may be a step of several resources, and then the chosen one stays. */
  #resourceAt(pointer) {
    const chosen = resourceWithId(this.#reply, this.#subject.resource);
    if (chosen && this.#entryAt(pointer, chosen)) return chosen;
    return resourceOfPatch(this.#reply, this.#entryAt(pointer));
  }

  /** @type {(entries: Entry[]) => Entry | undefined} the step that most needs a look */
  #firstEntry(entries) {
    const { warnings = [] } = this.#reply;
    const stopped = entries.find(({ status }) => status === 'failed' || status === 'blocked');
    const warnedOf = entries.find(({ pointer }) => warnings.some((warning) => isWithin(warning.pointer, pointer)));
    const isOverview = this.#diagram && this.#subject.resource === undefined;
    return stopped ?? warnedOf ?? (isOverview ? undefined : entries[0]);
  }

  /** @type {(subject: Subject) => Entry[]} Turns the trace to a subject. */
  #listSteps(subject) {
    this.#subject = subject;
    const entries = this.#stepsOf(resourceWithId(this.#reply, subject.resource));
    fill(this.#title, ['Trace', subject.resource && element('span', 'subject', subject.resource)]);
    fill(this.#summary, summary(this.#reply, entries));
    this.#trace.show(entries, (entry) => routeOf(entry, this.#inputs), subject.resource === undefined);
    return entries;
  }

  /** @param {Choice} choice */
  #choose(choice) {
    const { entry, origin } = choice;
    this.#entry = entry;
    const resource = resourceOfPatch(this.#reply, entry) ?? resourceWithId(this.#reply, this.#subject.resource);
    const ofStep = entry ? stepMarks(entry, resource, this.#inputs, this.#mode.findSent) : [];
    const ofProblems = problemMarks(this.#reply, this.#inputs);
    const ofOrigin = origin ? [originMark(origin)] : [];
    this.#inputs.mark([...ofStep, ...ofProblems, ...ofOrigin]);
    this.#trace.open(entry);
    this.#diagram?.highlight(this.#subject, entry);
    this.#showResult(resource, choice);
    if (!choice.reveal) return;
    this.#inputs.reveal([...ofOrigin, ...ofStep]);
    this.#trace.reveal();
    this.#diagram?.reveal();
  }

  /** @type {(resource: Resource | undefined, choice: Choice) => void} */
  #showResult(resource, { entry, origin, tab, reveal }) {
    const outputs = this.#mode.outputs(this.#inputs, this.#reply, resource);
    const writes = origin ? [{ document: origin.output === 'resource' ? 'target' : 'source', path: origin.path, op: 'add' }] : entry?.writes ?? [];
    const written = outputs.find(({ role }) => role && role === writes[0]?.document);
    const hasTab = tab === this.#subject.output || outputs.some(({ name }) => name === tab);
    this.#result.show({
      outputs,
      stream: this.#mode.stream?.(this.#reply),
      name: (hasTab ? tab : written?.name) ?? this.#subject.output,
      absence: whyAbsent(this.#reply, resource),
      writes,
      targetIndex: entry?.targetIndex,
      reveal,
    });
  }
}

/**
 * On a phone, a panel is pinned to the screen while an editor has the focus.
 * If a tap took the focus, the panel would be gone before the tap became a click.
 * @param {HTMLElement} box
 */
function keepFocusWhilePinned(box) {
  box.addEventListener('mousedown', (event) => {
    if (getComputedStyle(box).position === 'sticky') event.preventDefault();
  });
}

/** @type {(reply: Reply, subject: Subject) => boolean} */
function hasSubject(reply, { output, resource }) {
  return output === 'resource' ? resourceWithId(reply, resource) !== undefined : output in reply;
}

/** @type {(reply: Reply) => Resource | undefined} one that changes, if any does */
function firstResource({ resources = [] }) {
  return resources.find(({ action }) => action !== 'none') ?? resources[0];
}

/** @type {(origin: Origin) => FieldMark} */
function originMark({ location }) {
  return { field: location.field, first: location.line, last: location.line, kind: 'wrote', label: 'origin' };
}

/** @type {(reply: Reply, resource?: Resource) => string} */
function whyAbsent(reply, resource) {
  if (Object.keys(reply).length === 0) return 'The result appears here as you type.';
  if (!resource) return 'There is no result: a request succeeds whole or not at all.';
  const { name, status, waitingFor } = resource;
  if (waitingFor?.resource) return `${name} is not rendered until ${waitingFor.resource} is ready.`;
  if (waitingFor) return `${name} is not rendered until ${waitingFor.path} has a value.`;
  return `${name} is ${status}, so there is no object.`;
}
