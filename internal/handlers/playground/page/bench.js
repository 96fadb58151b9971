/** @import { Client } from './client.js' */
/** @import { Mode } from './modes.js' */
/** @import { Example, Request } from './types.js' */
/** @import { Work } from './work.js' */
import { Caption } from './caption.js';
import { element } from './dom.js';
import { DraftStore } from './drafts.js';
import { readFiles } from './files.js';
import { Inputs, LIST_FIELDS } from './inputs.js';
import { COMPOSITION, emptyExample } from './modes.js';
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
  #drafts;
  #listeners;
  #exampleName = '';
  #edited = false;
  #changeCount = 0;
  /** @type {Work[]} the edits that were replaced, latest first */
  #setAside;

  /**
   * @param {Mode} mode
   * @param {Client} client
   * @param {Example[]} examples those of this mode
   * @param {object} listeners
   * @param {() => void} listeners.onChange
   * @param {(sorted: Record<string, string>) => void} listeners.onStream called with the documents of a render, by field
   */
  constructor(mode, client, examples, listeners) {
    this.mode = mode;
    this.examples = examples;
    this.#client = client;
    this.#listeners = listeners;
    this.#drafts = new DraftStore(mode.name);
    this.#inputs = new Inputs(mode.panes, {
      onEdit: () => this.#noteEdit(),
      onPaste: (field, text) => this.#sortPaste(field, text),
      onFiles: (field, files) => this.#openFiles(field, files).catch(announceError),
    });
    this.#caption = new Caption(mode, {
      onOption: () => this.#noteChange(0),
      onRestore: () => this.#restore(),
      onEmpty: (fields) => this.#put(emptied(fields)),
    });
    this.element = element('div', `bench ${mode.name.toLowerCase()}`, this.#caption.element, ...this.#inputs.panels);
    Object.assign(this.element, { role: 'tabpanel', ariaLabel: mode.name, hidden: true });
    this.#runner = new Runner(this, this.#inputs, client);

    const draft = this.#drafts.load();
    const firstExample = examples.find(({ name }) => name === mode.firstExample) ?? examples[0];
    this.#setAside = draft?.setAside ?? [];
    this.#load(draft?.work ?? workOf(firstExample));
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

  /** @param {Work} work Edits that it replaces can be brought back. */
  replace(work) {
    if (this.#edited) this.#setAside = [this.work(), ...this.#setAside].slice(0, MOST_SET_ASIDE);
    this.#load(work);
    this.#noteChange(0);
  }

  /** @param {Record<string, string>} sorted the documents of a stream, by field */
  putStream(sorted) {
    // What is left of an example would not fit the new documents.
    this.#put({ ...emptied(this.#fieldsFromExample()), ...sorted });
    announce(`The documents went to ${Object.keys(sorted).join(', ')}.`);
  }

  clear() {
    this.#drafts.load(); // so that what another window has saved is not set aside either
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
    this.#changeCount++;
    this.#save();
    this.#showCaption();
    this.#listeners.onChange();
    this.#runner.runAfter(pause);
  }

  #save() {
    const overwritten = this.#drafts.editsOfAnotherWindow();
    if (overwritten) this.#setAside = [...this.#setAside.slice(0, MOST_SET_ASIDE - 1), overwritten];
    const saved = this.#drafts.save({ work: this.work(), setAside: this.#setAside });
    if (!saved && this.#edited) announce('This browser would not keep the draft, so a reload would lose your latest edits.');
  }

  get #example() {
    return this.examples.find(({ name }) => name === this.#exampleName);
  }

  /** The fields that still hold the example's text. */
  #fieldsFromExample() {
    const texts = this.#inputs.texts();
    return Object.keys(texts).filter((field) => texts[field] === this.#example?.texts[field]);
  }

  #showCaption() {
    const work = this.work();
    const leading = this.mode.panes.map((pane) => Object.keys(pane)[0]);
    const leftovers = this.#fieldsFromExample().filter((field) => !leading.includes(field));
    this.#caption.show({ work, example: this.#example, leftovers, canRestore: this.#setAside.length > 0 });
  }

  /** @param {Record<string, string>} texts The other editors keep theirs. */
  #put(texts) {
    const work = this.work();
    this.replace({ ...work, edited: true, texts: { ...work.texts, ...texts } });
  }

  /**
   * Takes a paste back out of its editor, if it turns out to be a stream to sort.
   * @param {string} field
   * @param {string} text which the browser has yet to insert
   */
  async #sortPaste(field, text) {
    const beforePaste = this.work();
    const countAfterPaste = this.#changeCount + 1;
    const sorted = await this.#sort(field, text);
    const hasChangedSince = this.#changeCount > countAfterPaste;
    if (!sorted || hasChangedSince) return;
    this.#load(beforePaste);
    this.#noteChange(0);
    this.#listeners.onStream(sorted);
  }

  /** @type {(field: string, files: File[]) => Promise<void>} */
  async #openFiles(field, files) {
    const text = await readFiles(files);
    const sorted = await this.#sort(field, text);
    if (sorted) {
      this.#listeners.onStream(sorted);
      return;
    }
    this.#put({ [field]: text });
    this.#inputs.open(field);
  }

  /** @type {(field: string, text: string) => Promise<Record<string, string> | undefined>} nothing if the text is meant for that field */
  async #sort(field, text) {
    const sorted = await sortStream(text, this.#client);
    if (!sorted) return undefined;
    if (this.mode !== COMPOSITION && !sorted.composition) return undefined;
    // An editor for a list takes a stream as it is, unless that is a whole request.
    if (LIST_FIELDS.includes(field) && !sorted.composite && !sorted.claim) return undefined;
    return sorted;
  }
}

/** @param {string[]} fields */
const emptied = (fields) => Object.fromEntries(fields.map((field) => [field, '']));
