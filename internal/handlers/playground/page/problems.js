/** @import { FieldMark, Inputs } from './inputs.js' */
/** @import { Fault, Reply, Resource } from './types.js' */
import { button, element, plural } from './dom.js';
import { badge, tone } from './status.js';

/** @typedef {Fault & {severity: 'error' | 'warning' | 'note', resource?: string}} Problem */
/** @typedef {(problem: Problem) => void} OnChoose */

/** @type {(reply: Reply) => Problem[]} */
export function problemsOf(reply) {
  const { code, errors = [], warnings = [], notes = [], resources = [] } = reply;
  return [
    ...errors.map((fault) => /** @type {Problem} */ ({ ...fault, code, severity: 'error' })),
    ...resources.flatMap(errorsOf),
    ...unsettled(reply),
    ...warnings.map((fault) => /** @type {Problem} */ ({ ...fault, severity: 'warning' })),
    ...notes.map((fault) => /** @type {Problem} */ ({ ...fault, severity: 'note' })),
    ...functionResults(reply),
  ];
}

/** @type {(resource: Resource) => Problem[]} Their own pointers lead into the resource, which no editor holds. */
function errorsOf({ name, status, errors = [] }) {
  return errors.map(({ pointer, message, related = [] }) => ({
    pointer: related.find(({ relation }) => relation === 'writer')?.pointer ?? '/composition',
    message: `${name}, at ${pointer}: ${message}`,
    code: status,
    severity: 'error',
    resource: name,
  }));
}

/** @type {(reply: Reply) => Problem[]} */
function unsettled({ settled, passes }) {
  if (settled !== false) return [];
  const message = `It was still changing after ${passes} reconciles, so it may never settle. This is the last of them.`;
  return [{ pointer: '', code: 'not settled', severity: 'warning', message }];
}

/** @type {(reply: Reply) => Problem[]} */
function functionResults({ results = [], trace = [] }) {
  return results.map(({ pipelineStep, severity, message }) => ({
    pointer: trace.find((entry) => entry.pipelineStep === pipelineStep)?.pointer.match(/^.*?\/pipeline\/\d+/)?.[0] ?? '',
    code: `step ${pipelineStep}`,
    severity: severity === 'Normal' ? 'note' : 'warning',
    message,
  }));
}

/** @type {(reply: Reply, inputs: Inputs, onChoose: OnChoose) => HTMLElement | undefined} Folded, since lint repeats much of what a run says. */
export function findingList({ findings = [] }, inputs, onChoose) {
  if (findings.length === 0) return undefined;
  const problems = findings.map((each) => /** @type {Problem} */ ({ ...each, severity: each.severity === 'info' ? 'note' : each.severity }));
  const rows = problems.map((problem) => problemRow(problem, inputs, onChoose));
  return element('details', 'lint', element('summary', '', `Lint has ${plural(findings.length, 'finding')}`), ...rows);
}

/**
 * Lists problems, and folds away the repeats of a warning so that they do not bury the trace.
 * @param {Problem[]} problems
 * @param {Inputs} inputs
 * @param {OnChoose} onChoose
 */
export function problemList(problems, inputs, onChoose) {
  return [...Map.groupBy(problems, ({ code }) => code).values()].flatMap((alike) => {
    const [first, ...others] = alike.map((problem) => problemRow(problem, inputs, onChoose));
    if (alike[0].severity === 'error' || others.length < 2) return [first, ...others];
    return [first, element('details', '', element('summary', '', `${others.length} more like it`), ...others)];
  });
}

/**
 * A row that tells of a problem, and leads to its line if it has one.
 * @param {Problem} problem
 * @param {Inputs} inputs
 * @param {OnChoose} onChoose
 */
function problemRow(problem, inputs, onChoose) {
  const location = inputs.locate(problem);
  const classes = `problem ${tone(problem.severity)}`;
  const content = [badge(problem.severity, problem.code), element('span', 'message', problem.message)];
  if (!location) return element('div', classes, ...content);
  return button(classes, () => onChoose(problem), ...content, element('span', 'where', `${location.field}, line ${location.line}`));
}

/** @type {(problems: Problem[], inputs: Inputs) => FieldMark[]} Errors come last, so that they win a shared line. */
export function problemMarks(problems, inputs) {
  return problems.toReversed().flatMap((problem) => {
    const at = inputs.locate(problem);
    return at ? [{ field: at.field, first: at.line, last: at.line, kind: problem.severity, label: problem.severity }] : [];
  });
}
