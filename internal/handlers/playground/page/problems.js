/** @import { FieldMark, Inputs } from './inputs.js' */
/** @import { Fault, Reply, Resource } from './types.js' */
import { writerAt } from './origins.js';
import { allResources } from './resources.js';

/** @typedef {Fault & {severity: string, resource?: string}} Problem The severity is error, warning or note, and the resource an id. */

const PIPELINE_STEP = /^.*?\/pipeline\/\d+/;

/** @type {(reply: Reply) => Problem[]} all that a run has to say, the gravest first */
export function problemsOf(reply) {
  const { code, errors = [], warnings = [], notes = [] } = reply;
  return [
    ...errors.map((fault) => ({ ...fault, code, severity: 'error' })),
    ...allResources(reply).flatMap(errorsOf),
    ...unsettled(reply),
    ...warnings.map((fault) => ({ ...fault, severity: 'warning' })),
    ...notes.map((fault) => ({ ...fault, severity: 'note' })),
    ...functionResults(reply),
  ];
}

/** @type {(reply: Reply) => Problem[]} */
export function findingsOf({ findings = [] }) {
  return findings.map((finding) => ({ ...finding, severity: finding.severity === 'info' ? 'note' : finding.severity }));
}

/** @type {(reply: Reply) => Problem[]} A refused request has the same errors as its lint. */
export function lintErrorsOf(reply) {
  return reply.code === 'invalid_request' ? [] : findingsOf(reply).filter(({ severity }) => severity === 'error');
}

/** @type {(resource: Resource) => Problem[]} Their own pointers lead into the resource, which no editor holds. */
function errorsOf(resource) {
  const { id, parent, status, errors = [] } = resource;
  const composition = { pointer: parent ? '/compositions' : '/composition' };
  return errors.map(({ pointer, message, related = [] }) => {
    const writer = writerAt(resource, pointer) ?? related.find(({ relation }) => relation === 'writer');
    return {
      ...(writer ?? composition),
      message: `${id}, at ${pointer}: ${message}`,
      code: status,
      severity: 'error',
      resource: id,
    };
  });
}

/** @type {(reply: Reply) => Problem[]} */
function unsettled({ settled, passes }) {
  if (settled !== false) return [];
  const message = `It was still changing after ${passes} reconciles, so it may never settle. This is the last of them.`;
  return [{ pointer: '', code: 'not settled', severity: 'warning', message }];
}

/** @type {(reply: Reply) => Problem[]} */
function functionResults({ results = [], trace = [] }) {
  return results.map(({ pipelineStep, severity, message }) => {
    const entries = trace.filter((entry) => entry.pipelineStep === pipelineStep);
    // A result has no pointer, but one about a blocked resource quotes its name.
    const blocked = entries.find(({ status, resource }) => status === 'blocked' && message.includes(`"${resource}"`));
    return {
      pointer: blocked?.pointer ?? entries[0]?.pointer.match(PIPELINE_STEP)?.[0] ?? '',
      code: `step ${pipelineStep}`,
      severity: severity === 'Normal' ? 'note' : 'warning',
      message,
    };
  });
}

/** @type {(reply: Reply, inputs: Inputs) => FieldMark[]} Errors come last, so that they win a shared line. */
export function problemMarks(reply, inputs) {
  const problems = [...lintErrorsOf(reply), ...problemsOf(reply), ...reply.differences ?? []];
  return problems.toReversed().flatMap((problem) => {
    const at = inputs.locate(problem);
    return at ? [{ field: at.field, first: at.line, last: at.line, kind: problem.severity, label: problem.severity }] : [];
  });
}
