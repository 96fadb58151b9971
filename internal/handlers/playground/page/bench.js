/** @import { Client } from './client.js' */
/** @import { Mode } from './modes.js' */
/** @import { Example, Request } from './types.js' */
/** @import { Work } from './work.js' */
import { Caption } from './caption.js';
import { element } from './dom.js';
import { loadDraft, saveDraft } from './drafts.js';
import { readFiles } from './files.js';
import { Inputs, LIST_FIELDS } from './inputs.js';
import { emptyExample } from './modes.js';
import { announce, announceError } from './notices.js';
import { Runner } from './runner.js';
import { sortStream } from './sorting.js';
import { workOf } from './work.js';

const PAUSE_MS = 150;
const MOST_SET_ASIDE = 10;

/** One tab of the page: the work in its editors, which is saved and run whenever it changes. */
export class Bench {
  #client;
  #inputs;
  #caption;
  #runner;
  #onChange;
  #exampleName = '';
  #edited = false;
  /** @type {Work[]} the edits that were replaced, latest first */
  #setAside;

  /**
   * @param {Mode} mode
   * @param {Client} client
   * @param {Example[]} examples those of this mode
   * @param {() => void} onChange
   */
  constructor(mode, client, examples, onChange) {
    this.mode = mode;
    this.examples = examples;
    this.#client = client;
    this.#onChange = onChange;
    this.#inputs = new Inputs(mode.panes, {
      onEdit: () => this.#noteEdit(),
      onPaste: (field, text) => this.#sortPaste(field, text),
      onFiles: (field, files) => this.#openFiles(field, files).catch(announceError),
    });
    this.#caption = new Caption(mode, {
      onOption: () => this.#noteChange(0),
      onRestore: () => this.#restore(),
      onEmpty: (fields) => this.#put(this.work(), emptied(fields)),
    });
    this.element = element('div', `bench ${mode.name.toLowerCase()}`, this.#caption.element, ...this.#inputs.panels);
    Object.assign(this.element, { role: 'tabpanel', ariaLabel: mode.name, hidden: true });
    this.#runner = new Runner(this, this.#inputs, client);

    const draft = loadDraft(mode.name);
    this.#setAside = draft?.setAside ?? [];
    this.#load(draft?.work ?? workOf(examples.find(({ name }) => name === mode.firstExample) ?? examples[0]));
    this.#showCaption();
  }

  /** @returns {Work} */
  work() {
    return { example: this.#exampleName, edited: this.#edited, options: this.#caption.options, texts: this.#inputs.texts() };
  }

  /** @returns {Request} */
  request() {
    const query = this.#caption.options.map((name) => `${name}=true`).join('&');
    return { path: query ? `${this.mode.route}?${query}` : this.mode.route, parts: this.#inputs.parts() };
  }

  run() {
    this.#runner.runAfter(0);
  }

  /** @type {(work: Work, replaced?: Work) => void} Edits that it replaces can be brought back. */
  replace(work, replaced = this.work()) {
    if (replaced.edited) this.#setAside = [replaced, ...this.#setAside].slice(0, MOST_SET_ASIDE);
    this.#load(work);
    this.#noteChange(0);
  }

  clear() {
    this.#setAside = [];
    this.#load(workOf(emptyExample(this.mode)));
    this.#noteChange(0);
  }

  /** Edits in the editors go to the back of the line, so that undoing loses nothing either. */
  #restore() {
    const [latest, ...others] = this.#setAside;
    this.#setAside = this.#edited ? [...others, this.work()] : others;
    this.#load(latest);
    this.#noteChange(0);
  }

  /** @param {Work} work */
  #load({ example, edited, options, texts }) {
    this.#exampleName = example;
    this.#edited = edited;
    this.#caption.options = options;
    this.#inputs.load(texts);
    this.#runner.startAfresh();
  }

  #noteEdit() {
    this.#edited = true;
    this.#noteChange(PAUSE_MS);
  }

  /** @param {number} pause before the run */
  #noteChange(pause) {
    const saved = saveDraft(this.mode.name, { work: this.work(), setAside: this.#setAside });
    if (!saved && this.#edited) announce('This browser would not keep the draft, so a reload would lose your latest edits.');
    this.#showCaption();
    this.#onChange();
    this.#runner.runAfter(pause);
  }

  get #example() {
    return this.examples.find(({ name }) => name === this.#exampleName);
  }

  /** @param {Work} work */
  #fieldsFromExample({ texts }) {
    return Object.keys(texts).filter((field) => texts[field] === this.#example?.texts[field]);
  }

  #showCaption() {
    const work = this.work();
    const leading = this.mode.panes.map((pane) => Object.keys(pane)[0]);
    const leftovers = this.#fieldsFromExample(work).filter((field) => !leading.includes(field));
    this.#caption.show({ work, example: this.#example, leftovers, canRestore: this.#setAside.length > 0 });
  }

  /** @type {(work: Work, texts: Record<string, string>) => void} */
  #put(work, texts) {
    this.replace({ ...work, edited: true, texts: { ...work.texts, ...texts } }, work);
  }

  /** @type {(field: string, text: string) => Promise<void>} */
  async #sortPaste(field, text) {
    if (!this.mode.sortsStreams || LIST_FIELDS.includes(field)) return;
    const before = this.work();
    const sorted = await sortStream(text, this.#client);
    if (sorted) this.#putSorted(before, sorted);
  }

  /** @type {(field: string, files: File[]) => Promise<void>} */
  async #openFiles(field, files) {
    const text = await readFiles(files);
    const sorted = this.mode.sortsStreams && await sortStream(text, this.#client);
    if (sorted) {
      this.#putSorted(this.work(), sorted);
      return;
    }
    this.#put(this.work(), { [field]: text });
    this.#inputs.open(field);
  }

  /** @type {(work: Work, sorted: Record<string, string>) => void} What is left of an example would not fit the new documents. */
  #putSorted(work, sorted) {
    this.#put(work, { ...emptied(this.#fieldsFromExample(work)), ...sorted });
    announce(`The documents went to ${Object.keys(sorted).join(', ')}.`);
  }
}

/** @param {string[]} fields */
const emptied = (fields) => Object.fromEntries(fields.map((field) => [field, '']));
