/** @import { Output } from './outputs.js' */
/** @import { TokenForm } from './token.js' */
/** @import { Comparison, Example, Outline, Reply, Request } from './types.js' */
import { parseReply } from './reply.js';

// The server gives up on a request after ten seconds, unless it is told otherwise.
const PATIENCE_MS = 15_000;

/** The page's only way to the server. Paths are relative, so that it works under a proxy's prefix. */
export class Client {
  #tokenForm;

  /** @param {TokenForm} tokenForm */
  constructor(tokenForm) {
    this.#tokenForm = tokenForm;
  }

  /** @returns {Promise<Example[]>} */
  async examples() {
    return JSON.parse(await this.#aid('playground/examples.json'));
  }

  /**
   * Runs a request. A server that cannot be reached is a problem like any other.
   * @param {Request} request
   * @param {AbortSignal} [signal]
   */
  run({ path, parts }, signal = AbortSignal.timeout(PATIENCE_MS)) {
    const form = new FormData();
    for (const [field, text] of parts) form.append(field, new Blob([text])); // a string's line breaks would become CRLF
    return this.#reply(path, form, signal);
  }

  /** @param {string} path */
  get(path) {
    return this.#reply(path, undefined, AbortSignal.timeout(PATIENCE_MS));
  }

  /** @type {(request: {expected: string, result: string}, signal: AbortSignal) => Promise<Reply>} */
  changes(request, signal) {
    return this.#reply('playground/changes', JSON.stringify(request), signal);
  }

  /**
   * @param {{text: string, list?: boolean, fields?: boolean, print?: boolean}} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outline[]>}
   */
  async outline(request, signal) {
    return parseReply(await this.#aid('playground/outline', request, signal));
  }

  /**
   * @param {ReturnType<typeof comparisonOf>} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Comparison>}
   */
  async compare(request, signal) {
    return JSON.parse(await this.#aid('playground/compare', request, signal));
  }

  /** @type {(path: string, body: BodyInit | undefined, signal: AbortSignal) => Promise<Reply>} */
  async #reply(path, body, signal) {
    try {
      const response = await this.#send(path, body, signal);
      if (response.headers.get('Content-Type')?.includes('json')) return parseReply(await response.text());
      return unreachable(`Something other than Patchbay answered, with status ${response.status}.`);
    } catch {
      return unreachable('The server does not answer. It may have stopped, or the network may be down.');
    }
  }

  /** @type {(path: string, request?: object, signal?: AbortSignal) => Promise<string>} */
  async #aid(path, request, signal) {
    const inTime = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(signal ? [signal] : [])]);
    const response = await this.#send(path, request && JSON.stringify(request), inTime).catch(() => {
      throw new Error('the server does not answer');
    });
    if (!response.ok) throw new Error((await response.json()).detail);
    return response.text();
  }

  /** @type {(path: string, body: BodyInit | undefined, signal: AbortSignal) => Promise<Response>} */
  async #send(path, body, signal) {
    const { token } = this.#tokenForm;
    const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
    const response = await fetch(path, { method: body === undefined ? 'GET' : 'POST', body, signal, headers });
    const isTokenCurrent = token === this.#tokenForm.token;
    if (isTokenCurrent && response.status === 401) this.#tokenForm.ask();
    if (isTokenCurrent && response.ok && path.startsWith('v1/')) this.#tokenForm.close();
    return response;
  }
}

/** @type {(message: string) => Reply} */
export const unreachable = (message) => ({ code: 'unreachable', errors: [{ pointer: '', message }] });

/**
 * The request that compares an output with what was sent.
 * @param {Output} output
 * @param {boolean} json
 */
export function comparisonOf({ before, after, format, hideManagedFields = false }, json) {
  return { before, after, json, hideManagedFields, asWritten: format === 'json' || (format === 'yaml' && !json) };
}
