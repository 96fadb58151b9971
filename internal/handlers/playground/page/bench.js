/** @import { Client } from './client.js' */
/** @import { Arrival, Delivery } from './intake.js' */
/** @import { Mode } from './modes.js' */
/** @import { Example, Request } from './types.js' */
/** @import { Work } from './work.js' */
import { Caption } from './caption.js';
import { element } from './dom.js';
import { Drafts } from './drafts.js';
import { deriveSpec } from './expected.js';
import { readFiles } from './files.js';
import { CALLER_FIELDS } from './held.js';
import { Inputs } from './inputs.js';
import { deliveryOf, newsOf } from './intake.js';
import { emptyExample } from './modes.js';
import { announce, announceError } from './notices.js';
import { Runner } from './runner.js';
import { workOf } from './work.js';

const PAUSE_MS = 150;

/** One tab of the page: the work in its editors, which is saved and run whenever it changes. */
export class Bench {
  /** @type {Example[]} */
  heldSpecs = [];
  #client;
  #inputs;
  #caption;
  #runner;
  #drafts;
  #listeners;
  #news;
  #exampleName = '';
  /** @type {string | undefined} */
  #spec;
  #edited = false;
  #isKept = true;
  /** @type {Arrival | undefined} */
  #arrival;

  /**
   * @param {Mode} mode
   * @param {Client} client
   * @param {Example[]} examples those of this mode
   * @param {{onChange: () => void, onDelivery: (delivery: Delivery) => void}} listeners
   */
  constructor(mode, client, examples, listeners) {
    this.mode = mode;
    this.examples = examples;
    this.#client = client;
    this.#listeners = listeners;
    this.#drafts = new Drafts(mode.name);
    this.#inputs = new Inputs(mode.panes, {
      onEdit: () => this.#noteEdit(),
      onPaste: (field, around) => (this.#arrival = { field, around, work: this.work() }),
      onFiles: (field, files) => this.#openFiles(field, files).catch(announceError),
    });
    this.#caption = new Caption(mode, {
      onOption: () => this.#noteOption(),
      onRestore: () => this.#restore(),
      onDerive: () => deriveSpec(this.#inputs, client).then((spec) => this.#put({ spec }, 'spec'), announceError),
      onEmpty: (fields) => this.#put(Object.fromEntries(fields.map((field) => [field, '']))),
    });
    this.element = element('div', `bench ${mode.name.toLowerCase()}`, this.#caption.element, ...this.#inputs.panels);
    Object.assign(this.element, { role: 'tabpanel', ariaLabel: mode.name, hidden: true });
    this.#runner = new Runner(this, this.#inputs, client);

    const { work, news } = this.#drafts.open();
    this.#news = news;
    this.#load(work ?? workOf(this.exampleNamed(mode.firstExample) ?? examples[0]));
    this.#showCaption();
  }

  /** @returns {Work} */
  work() {
    return { example: this.#exampleName, edited: this.#edited, options: this.#caption.options, texts: this.#inputs.texts(), spec: this.#spec };
  }

  /** @returns {Request} */
  request() {
    const route = this.#spec ? `v1/specs/${encodeURIComponent(this.#spec)}` : this.mode.route;
    const parts = this.#inputs.parts();
    // Paths start at what the editor shows, unless something selects among the items of a List.
    const mayBeList = this.#inputs.text('target').includes('items');
    if (mayBeList && !this.#spec && !this.#inputs.text('select')) parts.push(['wholeLists', 'true']);
    return { path: [route, this.#caption.query].filter(Boolean).join('?'), parts };
  }

  /** @param {string} wanted */
  exampleNamed(wanted) {
    return [...this.examples, ...this.heldSpecs].find(({ name }) => name === wanted);
  }

  run() {
    this.#runner.runAfter(0);
  }

  /** Says once what the user should know of the draft that the tab began with. */
  tellNews() {
    if (this.#news) announce(this.#news);
    this.#news = undefined;
  }

  /** @param {Work} work Edits that it replaces can be brought back. */
  replace(work) {
    this.#drafts.setAside(this.work());
    this.#load(work);
    this.#noteChange(0);
  }

  /** @param {Delivery} delivery */
  take(delivery) {
    const { kind, texts, options = this.#caption.options } = delivery;
    const kept = { patch: this.#inputs.texts(), stream: this.#ownTextsThatLack(texts), request: {} }[kind];
    this.replace({ example: '', edited: true, options, texts: { ...kept, ...texts } });
    announce(newsOf(delivery));
  }

  /** @param {Record<string, string>} stream It brings its own companions, and leaves only an XR or a Composition that it needs. */
  #ownTextsThatLack(stream) {
    const lacking = [['composite', 'claim'], ['composition']].filter((fields) => !fields.some((field) => stream[field])).flat();
    const own = lacking.filter((field) => !this.#fieldsFromExample().includes(field));
    return Object.fromEntries(Object.entries(this.#inputs.texts()).filter(([field]) => own.includes(field)));
  }

  clear() {
    this.#drafts.forget();
    this.#load(workOf(emptyExample(this.mode)));
    this.#noteChange(0);
  }

  #restore() {
    this.#load(this.#drafts.restore(this.work()));
    announce('');
    this.#noteChange(0);
  }

  /** @param {Work} work */
  #load({ example, edited, options, texts, spec }) {
    this.#exampleName = example;
    this.#edited = edited;
    this.#spec = spec;
    this.#arrival = undefined;
    this.#caption.options = options;
    this.#inputs.load(texts);
    this.#inputs.lock((field) => (spec && !CALLER_FIELDS.includes(field) ? `The server's Spec ${spec} decides this.` : ''));
    this.#runner.startAfresh();
  }

  #noteOption() {
    announce('');
    this.#noteChange(0);
  }

  #noteEdit() {
    this.#edited = true;
    announce('');
    this.#noteChange(PAUSE_MS);
  }

  /** @param {number} pause before the run */
  #noteChange(pause) {
    this.#isKept = this.#drafts.save(this.work());
    this.#showCaption();
    this.#listeners.onChange();
    this.#runner.runAfter(pause);
  }

  /** The fields that still hold the example's text. */
  #fieldsFromExample() {
    const texts = this.#inputs.texts();
    return Object.keys(texts).filter((field) => texts[field] === this.exampleNamed(this.#exampleName)?.texts[field]);
  }

  #showCaption() {
    const leading = this.mode.panes.map((pane) => Object.keys(pane)[0]);
    this.#caption.show({
      work: this.work(),
      example: this.exampleNamed(this.#exampleName),
      leftovers: this.#fieldsFromExample().filter((field) => !leading.includes(field)),
      canRestore: this.#drafts.canRestore,
      isKept: this.#isKept,
    });
  }

  /** @type {(texts: Record<string, string>, open?: string) => void} The other editors keep theirs. */
  #put(texts, open) {
    const work = this.work();
    announce('');
    this.replace({ ...work, edited: true, texts: { ...work.texts, ...texts } });
    if (open) this.#inputs.open(open);
  }

  /** @param {AbortSignal} signal Takes a paste back out of its editor if it belongs elsewhere. One that cannot be read yet waits. */
  async sortArrival(signal) {
    const arrival = this.#arrival;
    if (!arrival) return;
    const { field, work: earlier } = arrival;
    const delivery = await deliveryOf(this.mode, arrival, this.#inputs.text(field), this.#client).catch(() => null);
    if (delivery === null || signal.aborted) return;
    this.#arrival = undefined;
    if (!delivery) return;
    const texts = { ...this.#inputs.texts(), [field]: earlier.texts[field] ?? '' };
    const edited = earlier.edited || Object.entries(texts).some(([name, text]) => text !== (earlier.texts[name] ?? ''));
    this.#load({ ...this.work(), edited, texts });
    this.#noteChange(0);
    this.#listeners.onDelivery(delivery);
  }

  /** @type {(field: string, files: File[]) => Promise<void>} */
  async #openFiles(field, files) {
    const text = await readFiles(files);
    /** @type {Arrival} */
    const arrival = { field, around: ['', ''], work: this.work() };
    const delivery = await deliveryOf(this.mode, arrival, text, this.#client).catch(() => null);
    if (delivery) {
      this.#listeners.onDelivery(delivery);
      return;
    }
    this.#put({ [field]: text }, field);
    if (delivery === null) this.#arrival = arrival;
  }
}
