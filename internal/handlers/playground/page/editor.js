/** @import { Mark } from './types.js' */
import { element, reveal } from './dom.js';
import { codeLine, markLines } from './lines.js';

// The dash of a list item counts if the item is an object, whose next key goes below its first.
const INDENT = /^ *(- (?=.*:))?/;
const BYTE_ORDER_MARK = /^\ufeff/;

/** A plain textarea over a coloured copy of its text. It leaves Tab, undo and selection to the browser. */
export class Editor {
  #input = element('textarea', '');
  #hint;
  #listeners;
  /** The text as it was given. A textarea keeps no carriage return. */
  #given = { text: '', shown: '' };
  #copy = element('div', 'lines');
  /** @type {string[]} */
  #shown = [];
  element = element('div', 'code editor', element('div', 'sheet', this.#copy, this.#input));

  /**
   * @param {string} name
   * @param {string} hint shown while the editor is empty
   * @param {{onEdit: () => void, onPaste: (field: string, around: [string, string]) => void}} listeners
   */
  constructor(name, hint, listeners) {
    Object.assign(this.#input, { name, ariaLabel: name, placeholder: hint, spellcheck: false, autocapitalize: 'off', autocomplete: 'off' });
    this.element.dataset.field = name;
    this.element.role = 'tabpanel';
    this.element.tabIndex = -1; // or Firefox's Tab would stop at the box that scrolls, before the textarea
    this.#copy.ariaHidden = 'true';
    this.#hint = hint;
    this.#listeners = listeners;
    this.#listen();
  }

  #listen() {
    this.#input.addEventListener('keydown', (event) => this.#keepIndent(event));
    this.#input.addEventListener('paste', (event) => this.#notePaste(event.clipboardData?.getData('text') ?? ''));
    this.#input.addEventListener('input', () => {
      this.#redraw();
      this.#followCaret();
      this.#listeners.onEdit();
    });
  }

  /** @param {string} text which the browser has yet to insert */
  #notePaste(text) {
    const { name, value, selectionStart, selectionEnd } = this.#input;
    const around = /** @type {[string, string]} */ ([value.slice(0, selectionStart), value.slice(selectionEnd)]);
    this.#listeners.onPaste(name, around);
    if (around.join('') === '') this.#keep(text);
  }

  /** @param {string} text */
  #keep(text) {
    this.#given = { text, shown: text.replace(BYTE_ORDER_MARK, '').replace(/\r\n?/g, '\n') };
  }

  /** The text with the byte order mark and the line ends that it was given with. */
  get text() {
    const { value } = this.#input;
    const { text, shown } = this.#given;
    if (value === shown) return text;
    const mark = value && text.match(BYTE_ORDER_MARK)?.[0];
    return (mark ?? '') + value.replaceAll('\n', text.match(/\r?\n/)?.[0] ?? '\n');
  }

  set text(text) {
    // The browser would replay the old text's undo history on the new one. A new textarea has none.
    const fresh = /** @type {HTMLTextAreaElement} */ (this.#input.cloneNode());
    const hadFocus = this.#input === document.activeElement;
    this.#keep(text);
    fresh.value = this.#given.shown;
    fresh.setSelectionRange(0, 0);
    this.#input.replaceWith(fresh);
    this.#input = fresh;
    this.#listen();
    this.#redraw();
    this.element.scrollTo(0, 0);
    if (hadFocus) fresh.focus({ preventScroll: true });
  }

  /** @param {string} reason why the editor takes no text, or nothing */
  lock(reason) {
    Object.assign(this.#input, { disabled: Boolean(reason), placeholder: reason || this.#hint });
  }

  /** Whether the editor holds no more than comments. */
  get isBlank() {
    return this.#shown.every((line) => /^\s*(#|$)/.test(line));
  }

  get #lines() {
    return /** @type {HTMLElement[]} */ ([...this.#copy.children]);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    markLines(this.#lines, marks);
  }

  /** @param {{first: number, last: number}} span */
  reveal({ first, last }) {
    const lines = this.#lines;
    const at = (/** @type {number} */ line) => lines[Math.min(line, lines.length) - 1];
    reveal(this.element, at(first), at(last));
  }

  /** @type {(line: number, column: number) => void} The caret skips the line's indentation. */
  placeCaret(line, column) {
    const lineStart = this.#shown.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const indent = this.#shown[line - 1]?.search(/[^ ]|$/) ?? 0;
    const offset = lineStart + Math.max(column - 1, indent);
    this.#input.setSelectionRange(offset, offset);
    this.#input.focus({ preventScroll: true });
    this.reveal({ first: line, last: line });
    this.element.scrollIntoView({ block: 'nearest' });
  }

  /** Draws again only the lines between the first and the last that changed. */
  #redraw() {
    const was = this.#shown;
    const now = this.#input.value.split('\n');
    const shortest = Math.min(was.length, now.length);
    let head = 0;
    let tail = 0;
    while (head < shortest && was[head] === now[head]) head++;
    while (head + tail < shortest && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
    const lines = this.#lines;
    const fresh = document.createDocumentFragment();
    for (const text of now.slice(head, now.length - tail)) fresh.append(codeLine(text));
    for (const line of lines.slice(head, was.length - tail)) line.remove();
    this.#copy.insertBefore(fresh, lines[was.length - tail] ?? null);
    this.#shown = now;
    this.#input.scrollTo(0, 0);
  }

  #followCaret() {
    if (this.#input !== document.activeElement) return;
    const line = this.#input.value.slice(0, this.#input.selectionEnd).split('\n').length;
    this.reveal({ first: line, last: line });
  }

  /** @param {KeyboardEvent} event */
  #keepIndent(event) {
    if (event.key !== 'Enter' || event.isComposing) return;
    const before = this.#input.value.slice(0, this.#input.selectionStart);
    const line = before.slice(before.lastIndexOf('\n') + 1);
    const indent = line.match(INDENT)?.[0].length ?? 0;
    // Of the ways to insert text, only execCommand can be undone.
    if (indent > 0 && document.execCommand('insertText', false, `\n${' '.repeat(indent)}`)) event.preventDefault();
  }
}
