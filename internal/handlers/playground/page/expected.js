/** @import { Client } from './client.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Problem } from './problems.js' */
/** @import { Change, Reply } from './types.js' */
import { jsonPatchStep } from './intake.js';
import { splitPath } from './places.js';

/**
 * Lists how the patched target differs from the expected one.
 * @type {(reply: Reply, inputs: Inputs, client: Client, signal: AbortSignal) => Promise<Problem[] | undefined>}
 */
export async function differencesOf(reply, inputs, client, signal) {
  const expected = inputs.text('expected');
  const result = reply.targetText ?? reply.target;
  if (!expected || result === undefined) return undefined;
  const { changes = [], errors = [], code } = await client.changes({ expected, result }, signal);
  return [...errors.map((fault) => ({ ...fault, code, severity: 'error' })), ...changes.map((change) => problemOf(change, inputs))];
}

/** @type {(change: Change, inputs: Inputs) => Problem} */
function problemOf(change, inputs) {
  const { op, path, document } = change;
  const field = [path, document].filter(Boolean).join(' of ') || 'The document';
  const wanted = change.beforeText ?? change.before;
  const found = change.afterText ?? change.after;
  const message = {
    add: `${field} is ${found}, and should not be there.`,
    remove: `${field} is missing, and should be ${wanted}.`,
    move: `${field} is at another place in its list.`,
  }[op] ?? `${field} is ${found}, and should be ${wanted}.`;
  const place = document ? undefined : inputs.documents('expected')[0]?.at(splitPath(path)).place;
  return { pointer: place ? '/expected' : '', line: place?.first, column: place?.column, code: 'differs', severity: 'warning', message };
}

/**
 * Returns the spec that turns the target into the expected document. It throws a sentence for the user.
 * @type {(inputs: Inputs, client: Client) => Promise<string>}
 */
export async function deriveSpec(inputs, client) {
  /** @type {[string, string][]} */
  const parts = [['before', inputs.text('target') || '{}'], ['after', inputs.text('expected')]];
  const { patch, errors = [] } = await client.run({ path: 'v1/compare?format=json-patch', parts });
  if (!patch) throw new Error(`No patch can be derived: ${errors[0]?.message}`);
  if (patch.length === 0) throw new Error('The target is as expected already.');
  return jsonPatchStep(patch.map(({ op, from, path, value }) => {
    const members = [`op: ${op}`, from && `from: ${JSON.stringify(from)}`, `path: ${JSON.stringify(path)}`, value && `value: ${value}`];
    return `- {${members.filter(Boolean).join(', ')}}`;
  }));
}
