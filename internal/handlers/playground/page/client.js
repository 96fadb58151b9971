/** @import { Output } from './outputs.js' */
/** @import { TokenForm } from './token.js' */
/** @import { Comparison, Example, Outline, Reply, Request } from './types.js' */
import { parseReply } from './reply.js';

/** The page's only way to the server. Paths are relative, so that it works under a proxy's prefix. */
export class Client {
  #tokenForm;

  /** @param {TokenForm} tokenForm */
  constructor(tokenForm) {
    this.#tokenForm = tokenForm;
  }

  /** @returns {Promise<Example[]>} */
  async examples() {
    return (await fetch('playground/examples.json')).json();
  }

  /**
   * Runs a request. A server that cannot be reached is a problem like any other.
   * @param {Request} request
   * @param {AbortSignal} signal
   * @returns {Promise<Reply>}
   */
  async run({ path, parts }, signal) {
    const form = new FormData();
    for (const [field, text] of parts) form.append(field, new Blob([text])); // a string's line breaks would become CRLF
    try {
      const response = await this.#post(path, form, signal);
      if (response.status === 401) this.#tokenForm.ask();
      if (response.headers.get('Content-Type')?.includes('json')) return parseReply(await response.text());
      return unreachable(`Something other than Patchbay answered, with status ${response.status}.`);
    } catch {
      return unreachable('The server does not answer. It may have stopped, or the network may be down.');
    }
  }

  /**
   * @param {{text: string, list: boolean}} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outline[]>}
   */
  async outline(request, signal) {
    return parseReply(await this.#aid('outline', request, signal));
  }

  /**
   * @param {ReturnType<typeof comparisonOf>} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Comparison>}
   */
  async compare(request, signal) {
    return JSON.parse(await this.#aid('compare', request, signal));
  }

  /** @type {(name: string, request: object, signal?: AbortSignal) => Promise<string>} */
  async #aid(name, request, signal) {
    const response = await this.#post(`playground/${name}`, JSON.stringify(request), signal).catch(() => {
      throw new Error('the server does not answer');
    });
    if (!response.ok) throw new Error((await response.json()).detail);
    return response.text();
  }

  /** @type {(path: string, body: BodyInit, signal?: AbortSignal) => Promise<Response>} */
  #post(path, body, signal) {
    const { token } = this.#tokenForm;
    return fetch(path, { method: 'POST', body, signal, headers: token ? { Authorization: `Bearer ${token}` } : {} });
  }
}

/** @type {(message: string) => Reply} */
const unreachable = (message) => ({ code: 'unreachable', errors: [{ pointer: '', message }] });

/**
 * The request that compares an output with what was sent.
 * @param {Output} output
 * @param {boolean} json
 */
export function comparisonOf({ before, after, afterText, hideManagedFields = false }, json) {
  if (afterText !== undefined && !json) return { before, after: afterText, asWritten: true };
  return { before, after, json, hideManagedFields };
}
