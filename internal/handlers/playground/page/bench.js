/** @import { Client } from './client.js' */
/** @import { Mode } from './modes.js' */
/** @import { Example, Request } from './types.js' */
import { element, fill } from './dom.js';
import { Inputs } from './inputs.js';
import { Report } from './report.js';

const PAUSE_MS = 150;

/** One tab of the page: a request, which runs whenever it changes, and its report. */
export class Bench {
  exampleName = '';
  #client;
  #inputs;
  #report;
  #options;
  #description = element('p', 'description');
  #pending = new AbortController();
  #timer = 0;
  #afresh = true;

  /**
   * @param {Mode} mode
   * @param {Client} client
   */
  constructor(mode, client) {
    this.mode = mode;
    this.#client = client;
    this.#inputs = new Inputs(mode.panes, () => this.#runAfter(PAUSE_MS));
    this.#report = new Report(mode, this.#inputs, client);
    this.#options = Object.keys(mode.options).map((name) => Object.assign(element('input', ''), { type: 'checkbox', name }));
    const labels = this.#options.map((box) => Object.assign(element('label', 'option', box, box.name), { title: mode.options[box.name] }));
    const caption = element('div', 'caption-bar', this.#description, ...labels);
    caption.addEventListener('change', () => this.run());
    this.element = element('div', `bench ${mode.name.toLowerCase()}`, caption, ...this.#inputs.panels, ...this.#report.panels);
    Object.assign(this.element, { role: 'tabpanel', ariaLabel: mode.name, hidden: true });
  }

  /** @param {Example} example */
  load({ name, description, path, texts }) {
    const query = new URLSearchParams(path.split('?')[1]);
    for (const box of this.#options) box.checked = query.get(box.name) === 'true';
    this.exampleName = name;
    this.#afresh = true;
    fill(this.#description, [description]);
    this.#inputs.load(texts);
    this.run();
  }

  /** @returns {Request} */
  request() {
    const query = this.#options.filter((box) => box.checked).map((box) => `${box.name}=true`).join('&');
    return { path: query ? `${this.mode.route}?${query}` : this.mode.route, parts: this.#inputs.parts() };
  }

  run() {
    this.#runAfter(0);
  }

  /**
   * Drops the run in flight at once, since its reply would be about a text that is gone.
   * @param {number} pause
   */
  #runAfter(pause) {
    this.#pending.abort();
    clearTimeout(this.#timer);
    this.element.ariaBusy = 'true';
    this.#timer = setTimeout(() => this.#send(), pause);
  }

  async #send() {
    const { signal } = (this.#pending = new AbortController());
    const [reply] = await Promise.all([this.#client.run(this.request(), signal), this.#inputs.outline(this.#client, signal)]);
    if (signal.aborted) return;
    this.#report.show(reply, this.#afresh);
    this.#afresh &&= reply.code === 'unauthorized';
    this.element.ariaBusy = 'false';
  }
}
