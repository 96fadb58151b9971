/** @import { Client } from './client.js' */
/** @import { Example } from './types.js' */
import { dig } from './places.js';

/** The editors that a caller of a held Spec may fill. The Spec has the rest. */
export const CALLER_FIELDS = ['source', 'target', 'environment', 'expected'];

/** @type {(client: Client) => Promise<Example[]>} one for each Spec of the server that the user may run */
export async function heldSpecs(client) {
  const { specs = [] } = await client.get('v1/specs');
  if (specs.length === 0) return [];
  const described = await client.get('v1/specs/openapi.json');
  const examples = [];
  // One at a time, since the server turns away a burst.
  for (const { name, description = '' } of specs) {
    const path = `/v1/specs/${name}`;
    const body = dig(described, 'paths', path, 'post', 'requestBody', 'content', 'application/json', 'example');
    const [outline] = typeof body === 'string' ? await client.outline({ text: body, fields: true }).catch(() => []) : [];
    const texts = Object.fromEntries((outline?.fields ?? []).map(({ name, text }) => [name, text]));
    examples.push({ name: path, title: name, description, path, texts, spec: name });
  }
  return examples;
}
