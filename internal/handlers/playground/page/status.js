/** @import { Entry, Reply } from './types.js' */
import { element, plural } from './dom.js';
import { lintErrorsOf } from './problems.js';

/** @type {Record<string, [tone: string, sign: string]>} */
const LOOKS = {
  applied: ['good', '✓'],
  rendered: ['good', '✓'],
  blocked: ['wait', '‖'],
  warning: ['wait', '!'],
  note: ['idle', 'i'],
  failed: ['bad', '✕'],
  invalid: ['bad', '✕'],
  deleted: ['bad', '−'],
  error: ['bad', '✕'],
};

/** @type {(status: string) => string} the class that colours a status */
export const tone = (status) => `tone-${LOOKS[status]?.[0] ?? 'idle'}`;

/**
 * Tells a status by word, sign and colour.
 * @param {string} status
 * @param {string} [text]
 */
export function badge(status, text = status) {
  const sign = element('span', 'sign', LOOKS[status]?.[1] ?? '↷');
  sign.ariaHidden = 'true';
  return element('span', `badge ${tone(status)}`, sign, text);
}

/** @param {{status: string}[]} things */
export function tally(things) {
  return [...Map.groupBy(things, ({ status }) => status)].map(([status, { length }]) => badge(status, `${length} ${status}`));
}

/** @type {(reply: Reply) => HTMLElement | undefined} */
export function settledBadge({ settled }) {
  return settled === false ? badge('warning', 'not settled') : undefined;
}

/** @type {(reply: Reply, entries: Entry[]) => (HTMLElement | undefined)[]} */
export function summary(reply, entries) {
  const { code, warnings, notes, differences } = reply;
  const lintErrors = lintErrorsOf(reply).length;
  return [
    ...(code ? [badge('error', code)] : tally(entries)),
    lintErrors > 0 ? badge('error', plural(lintErrors, 'lint error')) : undefined,
    differences && (differences.length > 0 ? badge('warning', 'not as expected') : badge('applied', 'as expected')),
    warnings && badge('warning', plural(warnings.length, 'warning')),
    notes && badge('note', plural(notes.length, 'note')),
    settledBadge(reply),
  ];
}
