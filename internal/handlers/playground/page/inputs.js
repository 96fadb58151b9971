/** @import { Client } from './client.js' */
/** @import { Fault, Mark, Request } from './types.js' */
import { Tabs } from './choices.js';
import { panel } from './dom.js';
import { Editor } from './editor.js';
import { acceptDrops, openButton } from './files.js';
import { Spot, splitPointer } from './places.js';

export const LIST_FIELDS = ['observed', 'crds', 'requiredResources', 'functions', 'compositions', 'definitions'];

/** @typedef {Mark & {field: string}} FieldMark */
/** @typedef {{field: string, line: number, column: number}} Location */

/**
 * @typedef {object} Listeners
 * @property {() => void} onEdit
 * @property {(field: string, around: [string, string]) => void} onPaste called with what stands before and after the paste
 * @property {(field: string, files: File[]) => void} onFiles
 */

/** The editors of a request, one for each field, grouped in panes of tabs. */
export class Inputs {
  /** @type {Map<string, {editor: Editor, tabs: Tabs}>} */
  #fields = new Map();
  /** @type {string[][]} the fields of each pane */
  #panes;
  /** @type {Map<string, {text: string, spots: Spot[]}>} */
  #outlines = new Map();

  /**
   * @param {Record<string, string>[]} panes the hint for each field of each pane
   * @param {Listeners} listeners
   */
  constructor(panes, listeners) {
    this.#panes = panes.map((hints) => Object.keys(hints));
    this.panels = panes.map((hints, i) => this.#newPane(`pane-${i + 1}`, hints, listeners));
  }

  /** @type {(name: string, hints: Record<string, string>, listeners: Listeners) => HTMLElement} */
  #newPane(name, hints, listeners) {
    const fields = Object.keys(hints);
    const tabs = new Tabs('Document', fields, (field) => this.open(field));
    const onFiles = (/** @type {File[]} */ files) => listeners.onFiles(tabs.shown, files);
    const pane = panel(name, fields.join(', '), [tabs.element, openButton(onFiles)]);
    acceptDrops(pane, onFiles);
    for (const field of fields) {
      const editor = new Editor(field, hints[field], listeners);
      this.#fields.set(field, { editor, tabs });
      pane.append(editor.element);
    }
    return pane;
  }

  /** @param {Record<string, string>} texts Each pane opens on its first field that has one. */
  load(texts) {
    for (const [field, { editor }] of this.#fields) editor.text = texts[field] ?? '';
    for (const fields of this.#panes) this.open(fields.find((field) => texts[field]) ?? fields[0]);
  }

  /** @returns {Record<string, string>} by field, even those that hold only comments */
  texts() {
    const all = [...this.#fields].map(([field, { editor }]) => [field, editor.text]);
    return Object.fromEntries(all.filter(([, text]) => text));
  }

  /** @type {(reasonFor: (field: string) => string) => void} An editor with a reason takes no text. */
  lock(reasonFor) {
    for (const [field, { editor }] of this.#fields) editor.lock(reasonFor(field));
  }

  /** @returns {Request['parts']} the editors that are in use. The target goes as text, so that it keeps its bytes. */
  parts() {
    const used = Object.entries(this.texts()).filter(([field, text]) => (field === 'target' ? text.trim() : this.text(field)) && field !== 'expected');
    return used.map(([field, text]) => [field === 'target' ? 'targetText' : field, text]);
  }

  /**
   * Learns where the fields stand in the texts that changed.
   * @param {Client} client
   * @param {AbortSignal} signal
   */
  async outline(client, signal) {
    for (const [field, { tabs }] of this.#fields) tabs.flag(field, 'unused', !this.text(field));
    const changed = [...this.#fields.keys()].filter((field) => this.#outlines.get(field)?.text !== this.text(field));
    await Promise.all(changed.map((field) => this.#outlineField(field, client, signal)));
  }

  /** @type {(field: string, client: Client, signal: AbortSignal) => Promise<void>} */
  async #outlineField(field, client, signal) {
    const text = this.text(field);
    try {
      const outlines = text ? await client.outline({ text, list: LIST_FIELDS.includes(field) }, signal) : [];
      if (!signal.aborted) this.#outlines.set(field, { text, spots: outlines.map(Spot.of) });
    } catch {
      // A text that has no outline merely gets no marks.
      if (!signal.aborted) this.#outlines.delete(field);
    }
  }

  /** @type {(field: string) => string} empty if the editor is not in use */
  text(field) {
    const editor = this.#fields.get(field)?.editor;
    return editor && !editor.isBlank ? editor.text : '';
  }

  /** @type {(field: string) => Spot[]} */
  documents(field) {
    return this.#outlines.get(field)?.spots ?? [];
  }

  /** @type {(pointer: string) => Spot | undefined} */
  spotAt(pointer) {
    const [name, ...tokens] = splitPointer(pointer);
    const index = LIST_FIELDS.includes(name) || name === 'targetText' ? Number(tokens.shift() ?? 0) : 0;
    return this.documents(editorOf(name))[index]?.at(tokens);
  }

  /**
   * Finds where an error, a warning or an origin stands in the editors.
   * @param {Omit<Fault, 'message'>} fault
   * @returns {Location | undefined}
   */
  locate({ pointer, line, column = 1, related = [] }) {
    const atFault = related.find(({ relation }) => relation === 'field')?.pointer ?? pointer;
    const [name, ...tokens] = splitPointer(atFault);
    const field = editorOf(name);
    if (!this.#fields.has(field)) return undefined;
    const spot = this.spotAt(atFault);
    if (!line) return { field, line: spot?.place.first ?? 1, column: spot?.place.column ?? 1 };
    // A line counts in the text at the pointer: the whole editor, or a template in it.
    const isTemplate = field !== 'target' && tokens.length > 0 && typeof spot?.value === 'string';
    return isTemplate ? { field, line: spot.place.lines?.[line - 1] ?? spot.place.first, column: 1 } : { field, line, column };
  }

  /** @param {Location} location */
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
    for (const [name, other] of this.#fields) {
      if (other.tabs === tabs) other.editor.element.hidden = name !== field;
    }
  }
}

/** @param {string} name of a field of the request */
const editorOf = (name) => (name === 'targetText' ? 'target' : name);
