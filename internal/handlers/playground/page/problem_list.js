/** @import { Inputs } from './inputs.js' */
/** @import { Problem } from './problems.js' */
/** @import { Reply } from './types.js' */
import { button, element, fill, plural } from './dom.js';
import { findingsOf, problemsOf } from './problems.js';
import { badge, tone } from './status.js';

// After these, the same request may well succeed a moment later.
const TEMPORARY_CODES = ['unreachable', 'overloaded'];
const MOST_DIFFERENCES = 100;

/** The errors, warnings and notes of a reply, and below them what lint found. */
export class ProblemList {
  element = element('div', 'problems');
  // Folded at first, since lint repeats much of what a run says.
  #lint = element('details', 'lint');
  #retry;
  #inputs;
  #onChoose;

  /**
   * @param {Inputs} inputs
   * @param {(problem: Problem) => void} onChoose
   * @param {() => void} onRetry
   */
  constructor(inputs, onChoose, onRetry) {
    this.#inputs = inputs;
    this.#onChoose = onChoose;
    this.#retry = button('button retry', onRetry, 'Try again');
  }

  /** @param {Reply} reply */
  show(reply) {
    const byCode = Map.groupBy(problemsOf(reply), ({ code }) => code);
    const rows = [...byCode.values()].flatMap((alike) => this.#rowsOfOneCode(alike));
    const canRetry = TEMPORARY_CODES.includes(reply.code ?? '');
    const findings = findingsOf(reply).map((finding) => this.#row(finding));
    const differences = (reply.differences ?? []).slice(0, MOST_DIFFERENCES).map((difference) => this.#row(difference));
    const unlisted = (reply.differences?.length ?? 0) - differences.length;
    fill(this.#lint, [element('summary', '', `Lint has ${plural(findings.length, 'finding')}`), ...findings]);
    fill(this.element, [
      ...rows,
      canRetry && this.#retry,
      ...differences,
      unlisted > 0 && element('p', 'problem', `There are ${unlisted} more differences.`),
      findings.length > 0 && this.#lint,
    ]);
  }

  /** @param {Problem[]} alike The repeats of a warning are folded away, so that they do not bury the trace. */
  #rowsOfOneCode(alike) {
    const [first, ...others] = alike.map((problem) => this.#row(problem));
    if (alike[0].severity === 'error' || others.length < 2) return [first, ...others];
    return [first, element('details', '', element('summary', '', `${others.length} more like it`), ...others)];
  }

  /** @param {Problem} problem Its row leads to its line, if it has one. */
  #row(problem) {
    const classes = `problem ${tone(problem.severity)}`;
    const content = [badge(problem.severity, problem.code), element('span', 'message', problem.message)];
    const location = this.#inputs.locate(problem);
    if (!location) return element('div', classes, ...content);
    const where = element('span', 'where', `${location.field}, line ${location.line}`);
    return button(classes, () => this.#onChoose(problem), ...content, where);
  }
}
