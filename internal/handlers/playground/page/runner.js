/** @import { Bench } from './bench.js' */
/** @import { Client } from './client.js' */
/** @import { Inputs } from './inputs.js' */
/** @import { Reply, Request } from './types.js' */
import { unreachable } from './client.js';
import { differencesOf } from './expected.js';
import { Report } from './report.js';
import { linkNestedXRs } from './resources.js';

const SLOW_MS = 4000;

/** Sends a bench's request, and adds to the bench the report of the latest reply. */
export class Runner {
  #bench;
  #inputs;
  #client;
  #report;
  #pending = new AbortController();
  #timer = 0;
  #afresh = true;

  /**
   * @param {Bench} bench
   * @param {Inputs} inputs
   * @param {Client} client
   */
  constructor(bench, inputs, client) {
    this.#bench = bench;
    this.#inputs = inputs;
    this.#client = client;
    this.#report = new Report(bench.mode, inputs, client, () => this.runAfter(0));
    bench.element.append(...this.#report.panels);
  }

  /** Has the next report forget what was chosen. */
  startAfresh() {
    this.#afresh = true;
  }

  /**
   * Drops the run in flight at once, since its reply would be about a text that is gone.
   * @param {number} pause
   */
  runAfter(pause) {
    this.#pending.abort();
    clearTimeout(this.#timer);
    this.#bench.element.ariaBusy = 'true';
    this.#timer = setTimeout(() => this.#send(), pause);
  }

  async #send() {
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    this.#timer = setTimeout(() => this.#show(unreachable('The server has not answered yet. The page is still waiting.'), false), SLOW_MS);
    await this.#bench.sortArrival(signal);
    if (signal.aborted) return;
    const request = this.#bench.request();
    const isEmpty = request.parts.length === 0;
    const [answer, findings] = await Promise.all([
      isEmpty ? undefined : this.#client.run(withQuery(request, this.#bench.mode.pageQuery), signal),
      this.#lint(request, signal),
      this.#inputs.outline(this.#client, signal),
    ]);
    const differences = answer && await differencesOf(answer, this.#inputs, this.#client, signal);
    if (signal.aborted) return;
    clearTimeout(this.#timer);
    this.#show(answer ? { ...answer, findings, differences } : {}, isEmpty);
  }

  /** @type {(reply: Reply, isEmpty: boolean) => void} */
  #show(reply, isEmpty) {
    linkNestedXRs(reply);
    this.#report.show(reply, this.#afresh || isEmpty);
    const wasRun = reply.code !== 'unauthorized' && reply.code !== 'unreachable';
    if (wasRun) this.#afresh = false;
    this.#bench.element.ariaBusy = 'false';
  }

  /**
   * A request that lint refuses has no findings: the run tells what is wrong with it.
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async #lint(request, signal) {
    const { needs, takes } = this.#bench.mode.lint;
    if (!this.#inputs.text(needs)) return undefined;
    const parts = request.parts.filter(([field]) => field === needs || takes.includes(field));
    return (await this.#client.run({ path: 'v1/lint', parts }, signal)).findings;
  }
}

/** @type {(request: Request, query?: string) => Request} */
function withQuery({ path, parts }, query) {
  if (!query) return { path, parts };
  return { path: `${path}${path.includes('?') ? '&' : '?'}${query}`, parts };
}
