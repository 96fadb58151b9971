/** @import { Client } from './client.js' */
/** @import { Fault, Mark } from './types.js' */
import { Tabs } from './choices.js';
import { panel } from './dom.js';
import { Editor } from './editor.js';
import { acceptDrops, openButton } from './files.js';
import { Spot, splitPointer } from './places.js';

export const LIST_FIELDS = ['observed', 'crds', 'requiredResources', 'functions', 'compositions', 'definitions'];

/** @typedef {Mark & {field: string}} FieldMark */

/** The editors of a request, one for each field, grouped in panes of tabs. */
export class Inputs {
  /** @type {Map<string, {editor: Editor, tabs: Tabs, pane: string[]}>} */
  #fields = new Map();
  /** @type {Map<string, {text: string, spots: Spot[]}>} */
  #parsed = new Map();

  /**
   * @param {Record<string, string>[]} panes the hint for each field of each pane
   * @param {object} listeners
   * @param {() => void} listeners.onEdit
   * @param {(field: string, text: string) => void} listeners.onPaste
   * @param {(field: string, files: File[]) => void} listeners.onFiles
   */
  constructor(panes, listeners) {
    this.panels = panes.map((hints, i) => {
      const pane = Object.keys(hints);
      const tabs = new Tabs('Document', pane, (field) => this.open(field));
      const editors = pane.map((field) => new Editor(field, hints[field], listeners));
      pane.forEach((field, j) => this.#fields.set(field, { editor: editors[j], tabs, pane }));
      const onFiles = (/** @type {File[]} */ files) => listeners.onFiles(pane[editors.findIndex(({ element }) => !element.hidden)], files);
      const made = panel(`pane-${i + 1}`, pane.join(', '), [tabs.element, openButton(onFiles)], ...editors.map((editor) => editor.element));
      acceptDrops(made, onFiles);
      return made;
    });
  }

  /** @param {Record<string, string>} texts */
  load(texts) {
    for (const [field, { editor }] of this.#fields) editor.text = texts[field] ?? '';
    for (const { pane } of this.#fields.values()) this.open(pane.find((field) => texts[field]) ?? pane[0]);
  }

  /** @returns {Record<string, string>} by field, even those that hold only comments */
  texts() {
    return Object.fromEntries([...this.#fields].map(([field, { editor }]) => [field, editor.text]).filter(([, text]) => text));
  }

  /** @returns {[field: string, text: string][]} the editors that are in use */
  parts() {
    return [...this.#fields].filter(([, { editor }]) => !editor.isBlank).map(([field, { editor }]) => [field, editor.text]);
  }

  /**
   * Learns where the fields stand in the texts that changed. A text that has no outline merely gets no marks.
   * @param {Client} client
   * @param {AbortSignal} signal
   */
  async outline(client, signal) {
    await Promise.all([...this.#fields].map(async ([field, { tabs }]) => {
      const text = this.text(field);
      tabs.flag(field, 'unused', !text);
      if (this.#parsed.get(field)?.text === text) return;
      const outlines = text ? await client.outline({ text, list: LIST_FIELDS.includes(field) }, signal).catch(() => undefined) : [];
      if (signal.aborted) return;
      if (outlines) this.#parsed.set(field, { text, spots: outlines.map(Spot.of) });
      else this.#parsed.delete(field);
    }));
  }

  /** @type {(field: string) => string} empty if the editor is not in use */
  text(field) {
    const editor = this.#fields.get(field)?.editor;
    return editor && !editor.isBlank ? editor.text : '';
  }

  /** @type {(field: string) => Spot[]} */
  documents(field) {
    return this.#parsed.get(field)?.spots ?? [];
  }

  /** @type {(pointer: string) => Spot | undefined} */
  spotAt(pointer) {
    const [field, ...tokens] = splitPointer(pointer);
    return this.documents(field)[LIST_FIELDS.includes(field) ? Number(tokens.shift() ?? 0) : 0]?.at(tokens);
  }

  /**
   * Finds the editor, line and column of an error or a warning.
   * @param {Fault} fault
   */
  locate({ line, column, related = [], ...fault }) {
    const pointer = related.find(({ relation }) => relation === 'field')?.pointer ?? fault.pointer;
    const [field] = splitPointer(pointer);
    const spot = this.spotAt(pointer);
    let place = line ? { first: line, column } : spot?.place;
    // A line counts in the text at the pointer, which may be a template in a block below its key.
    if (line && typeof spot?.value === 'string' && pointer !== `/${field}`) {
      place = { first: Math.min(spot.place.first + line, spot.place.last), column: 1 };
    }
    return this.#fields.has(field) ? { field, line: place?.first ?? 1, column: place?.column ?? 1 } : undefined;
  }

  /** @param {{field: string, line: number, column: number}} location */
  jumpTo({ field, line, column }) {
    this.open(field);
    this.#fields.get(field)?.editor.placeCaret(line, column);
  }

  /** @param {FieldMark[]} marks */
  mark(marks) {
    for (const [field, { editor }] of this.#fields) editor.mark(marks.filter((mark) => mark.field === field));
  }

  /** @param {FieldMark[]} marks Where they cannot all be in view, the earlier ones are. */
  reveal(marks) {
    for (const mark of marks.toReversed()) {
      this.open(mark.field);
      this.#fields.get(mark.field)?.editor.reveal(mark);
    }
  }

  /** @param {string} field */
  open(field) {
    const tabs = this.#fields.get(field)?.tabs;
    tabs?.show(field);
    for (const [name, other] of this.#fields) if (other.tabs === tabs) other.editor.element.hidden = name !== field;
  }
}
