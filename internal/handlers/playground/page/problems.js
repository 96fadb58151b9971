/** @import { FieldMark, Inputs } from './inputs.js' */
/** @import { Fault, Reply } from './types.js' */
import { button, element } from './dom.js';
import { badge, tone } from './status.js';

/** @typedef {Fault & {severity: 'error' | 'warning' | 'note'}} Problem */

/** @type {(reply: Reply) => Problem[]} */
export const problemsOf = ({ code, errors = [], warnings = [], notes = [], resources = [] }) => [
  ...errors.map((fault) => /** @type {Problem} */ ({ ...fault, code, severity: 'error' })),
  ...resources.flatMap(({ name, status, errors = [] }) => errors.map(({ pointer, message }) =>
    /** @type {Problem} */ ({ pointer: '', message: `${name}, at ${pointer}: ${message}`, code: status, severity: 'error' }))),
  ...warnings.map((fault) => /** @type {Problem} */ ({ ...fault, severity: 'warning' })),
  ...notes.map((fault) => /** @type {Problem} */ ({ ...fault, severity: 'note' })),
];

/**
 * Lists problems, and folds away the repeats of a warning so that they do not bury the trace.
 * @param {Problem[]} problems
 * @param {Inputs} inputs
 */
export function problemList(problems, inputs) {
  return [...Map.groupBy(problems, ({ code }) => code).values()].flatMap((alike) => {
    const [first, ...others] = alike.map((problem) => problemRow(problem, inputs));
    if (alike[0].severity === 'error' || others.length < 2) return [first, ...others];
    return [first, element('details', '', element('summary', '', `${others.length} more like it`), ...others)];
  });
}

/**
 * A row that tells of a problem, and leads to its line if it has one.
 * @param {Problem} problem
 * @param {Inputs} inputs
 */
function problemRow(problem, inputs) {
  const location = inputs.locate(problem);
  const classes = `problem ${tone(problem.severity)}`;
  const content = [badge(problem.severity, problem.code), element('span', 'message', problem.message)];
  if (!location) return element('div', classes, ...content);
  return button(classes, () => inputs.jumpTo(location), ...content, element('span', 'where', `${location.field}, line ${location.line}`));
}

/** @type {(problems: Problem[], inputs: Inputs) => FieldMark[]} Errors come last, so that they win a shared line. */
export function problemMarks(problems, inputs) {
  return problems.toReversed().flatMap((problem) => {
    const at = inputs.locate(problem);
    return at ? [{ field: at.field, first: at.line, last: at.line, kind: problem.severity, label: problem.severity }] : [];
  });
}
