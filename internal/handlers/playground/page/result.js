/** @import { Client } from './client.js' */
/** @import { Output, Stream } from './outputs.js' */
/** @import { Origin } from './origins.js' */
/** @import { Write } from './types.js' */
import { Tabs } from './choices.js';
import { comparisonOf } from './client.js';
import { Diff } from './diff.js';
import { button, element, fill, panel } from './dom.js';
import { messageOf } from './notices.js';
import { Takeaway } from './takeaway.js';

/**
 * @typedef {object} View
 * @property {Output[]} outputs
 * @property {Stream} [stream] all the resources, in a mode that has them
 * @property {string} name of the output to show
 * @property {string} absence what to say if there is no such output
 * @property {Write[]} writes to mark
 * @property {number} [targetIndex] the document of a stream that they are in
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
  /** @type {{key: string, diff: Diff} | undefined} The key tells what was compared. */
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
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    this.#view = view;
    this.#tabs.offer(view.outputs.map(({ name }) => name));
    this.#tabs.show(view.name);
    const output = view.outputs.find(({ name }) => name === view.name);
    this.#takeOne.offer(output?.fileName ?? view.name, { outputs: output?.after ? [output] : [], leftOut: [] }, this.#json.checked);
    this.#takeAll.offer('resources', view.stream ?? { outputs: [], leftOut: [] }, false);
    this.#takeAll.element.hidden = !view.stream;
    this.element.ariaBusy = 'true';
    try {
      if (output) await this.#draw(output, view, signal);
      else this.#say(view.absence);
    } catch (error) {
      if (!signal.aborted) this.#say(`The result cannot be shown: ${messageOf(error)}. `, button('link', () => this.show(view), 'Try again'));
    }
    if (!signal.aborted) this.element.ariaBusy = 'false';
  }

  /** @type {(output: Output, view: View, signal: AbortSignal) => Promise<void>} */
  async #draw(output, { writes, targetIndex, reveal }, signal) {
    const request = comparisonOf(output, this.#json.checked);
    const key = JSON.stringify(request);
    if (this.#drawn?.key !== key) {
      const comparison = await this.#client.compare(request, signal);
      signal.throwIfAborted();
      const diff = new Diff(comparison, this.#onOrigin);
      this.#replace(diff, reveal);
      this.#drawn = { key, diff };
    }
    const { diff } = this.#drawn;
    diff.mark(writes.filter(({ document }) => document === output.role), output.role === 'target' ? targetIndex : 0);
    diff.link(output.origins ?? []);
    if (reveal) diff.reveal();
  }

  /**
   * @param {Diff} diff
   * @param {boolean} isNewChoice or else it follows an edit, whose effect is brought into view
   */
  #replace(diff, isNewChoice) {
    const earlier = this.#drawn?.diff;
    const { scrollLeft = 0, scrollTop = 0 } = earlier?.element ?? {};
    fill(this.#body, [diff.element]);
    fill(this.#counts, lineCounts(diff));
    if (isNewChoice || !earlier) return;
    diff.element.scrollTo(scrollLeft, scrollTop);
    diff.revealChangeSince(earlier);
  }

  /** @param {(string | Node)[]} words */
  #say(...words) {
    this.#drawn = undefined;
    fill(this.#counts, []);
    fill(this.#body, [element('p', 'empty', ...words)]);
  }
}

/** @param {Diff} diff */
function lineCounts({ added, removed }) {
  if (added + removed === 0) return ['unchanged'];
  return [element('span', 'tone-good', `+${added}`), ' ', element('span', 'tone-bad', `−${removed}`)];
}
