/** @import { Client } from './client.js' */
/** @import { Output } from './modes.js' */
/** @import { Origin } from './origins.js' */
/** @import { Write } from './types.js' */
import { Tabs } from './choices.js';
import { comparisonOf } from './client.js';
import { Diff } from './diff.js';
import { element, fill, panel } from './dom.js';
import { Takeaway } from './takeaway.js';

/**
 * @typedef {object} View
 * @property {Output[]} outputs
 * @property {Output[]} [stream] all the resources, in a mode that has them
 * @property {string} name of the output to show
 * @property {string} absence what to say if there is no such output
 * @property {Write[]} writes to mark
 * @property {boolean} reveal whether to scroll to them
 */

/** The documents of a reply, each as a diff from what was sent. */
export class Result {
  #tabs = new Tabs('Document', [], (name) => this.show({ ...this.#view, name, reveal: true }));
  #counts = element('span', 'counts');
  #json = Object.assign(element('input', ''), { type: 'checkbox', name: 'json' });
  #body = element('div', 'body');
  #takeOne;
  #takeAll;

  /** @type {View} */
  #view = { outputs: [], name: '', absence: '', writes: [], reveal: false };
  /** @type {{key: string, diff: Diff} | undefined} */
  #drawn;
  #pending = new AbortController();
  #client;
  #onOrigin;

  /**
   * @param {Client} client
   * @param {(origin: Origin) => void} onOrigin
   */
  constructor(client, onOrigin) {
    this.#onOrigin = onOrigin;
    this.#client = client;
    this.#takeOne = new Takeaway(client, '');
    this.#takeAll = new Takeaway(client, ' all');
    const tools = element('div', 'tools', this.#counts, element('label', 'option', this.#json, 'JSON'));
    const footer = element('footer', '', this.#takeOne.element, this.#takeAll.element);
    this.element = panel('result', 'Result', [element('h2', '', 'Result'), this.#tabs.element, tools], this.#body, footer);
    this.#json.addEventListener('change', () => this.show({ ...this.#view, reveal: true }));
  }

  /** The name of the output that is shown. */
  get name() {
    return this.#view.name;
  }

  /** @param {View} view */
  async show(view) {
    this.#pending.abort();
    const { signal } = (this.#pending = new AbortController());
    this.#view = view;
    this.#tabs.offer(view.outputs.map(({ name }) => name));
    this.#tabs.show(view.name);
    this.#takeOne.offer(view.name, view.outputs.filter(({ name, after }) => name === view.name && after), this.#json.checked);
    this.#takeAll.offer('resources', view.stream ?? [], false);
    this.#takeAll.element.hidden = !view.stream;
    this.element.ariaBusy = 'true';
    try {
      await this.#draw(view, signal);
    } catch (error) {
      if (!signal.aborted) this.#say(`The result cannot be shown: ${error instanceof Error ? error.message : error}.`);
    }
    if (!signal.aborted) this.element.ariaBusy = 'false';
  }

  /** @type {(view: View, signal: AbortSignal) => Promise<void>} */
  async #draw(view, signal) {
    const output = view.outputs.find(({ name }) => name === view.name);
    if (!output) return this.#say(view.absence);
    const request = comparisonOf(output, this.#json.checked);
    const key = JSON.stringify(request);
    if (this.#drawn?.key !== key) {
      const comparison = await this.#client.compare(request, signal);
      signal.throwIfAborted();
      this.#replace(key, new Diff(comparison, this.#onOrigin));
    }
    this.#drawn?.diff.mark(view.writes.filter(({ document }) => document === output.role));
    this.#drawn?.diff.link(output.origins ?? []);
    if (view.reveal) this.#drawn?.diff.reveal();
  }

  /** @type {(key: string, diff: Diff) => void} */
  #replace(key, diff) {
    const { scrollLeft = 0, scrollTop = 0 } = this.#drawn?.diff.element ?? {};
    this.#drawn = { key, diff };
    fill(this.#body, [diff.element]);
    diff.element.scrollTo(scrollLeft, scrollTop);
    fill(this.#counts, diff.added + diff.removed === 0 ? ['unchanged'] :
      [element('span', 'tone-good', `+${diff.added}`), ' ', element('span', 'tone-bad', `−${diff.removed}`)]);
  }

  /** @param {string} text */
  #say(text) {
    this.#drawn = undefined;
    fill(this.#counts, []);
    fill(this.#body, [element('p', 'empty', text)]);
  }
}
