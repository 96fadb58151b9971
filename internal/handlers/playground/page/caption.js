/** @import { Mode } from './modes.js' */
/** @import { Example } from './types.js' */
/** @import { Work } from './work.js' */
import { button, element, fill } from './dom.js';

/** The bar above the editors: what the work is, the way back to edits that were replaced, and the options. */
export class Caption {
  #description = element('p', 'description');
  #restore;
  #options;
  #onEmpty;

  /**
   * @param {Mode} mode
   * @param {{onOption: () => void, onRestore: () => void, onEmpty: (fields: string[]) => void}} listeners
   */
  constructor(mode, { onOption, onRestore, onEmpty }) {
    this.#onEmpty = onEmpty;
    this.#restore = button('link restore', onRestore, 'Undo: bring back my edits');
    this.#options = Object.keys(mode.options).map((name) => Object.assign(element('input', ''), { type: 'checkbox', name }));
    const labels = this.#options.map((box) => Object.assign(element('label', 'option', box, box.name), { title: mode.options[box.name] }));
    this.element = element('div', 'caption-bar', this.#description, this.#restore, ...labels);
    this.element.addEventListener('change', onOption);
  }

  /** The names of the options that are on. */
  get options() {
    return this.#options.filter((box) => box.checked).map((box) => box.name);
  }

  set options(names) {
    for (const box of this.#options) box.checked = names.includes(box.name);
  }

  /** @param {{work: Work, example?: Example, leftovers: string[], canRestore: boolean}} state */
  show({ work, example, leftovers, canRestore }) {
    this.#restore.hidden = !canRestore;
    if (!work.edited) {
      fill(this.#description, [example?.description]);
      return;
    }
    fill(this.#description, [
      'Your edits are kept in this browser.',
      leftovers.length > 0 && ` Also sent, from the example: ${leftovers.join(', ')}. `,
      leftovers.length > 0 && button('link leftovers', () => this.#onEmpty(leftovers), 'Leave out'),
    ]);
  }
}
