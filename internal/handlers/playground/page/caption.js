/** @import { Mode } from './modes.js' */
/** @import { Example } from './types.js' */
/** @import { Work } from './work.js' */
import { button, element, fill } from './dom.js';

/** The bar above the editors: what the work is, the way back to edits that were replaced, and the options. */
export class Caption {
  #description = element('p', 'description');
  #restore;
  #derive;
  #options;
  #onEmpty;

  /**
   * @param {Mode} mode
   * @param {{onOption: () => void, onRestore: () => void, onDerive: () => void, onEmpty: (fields: string[]) => void}} listeners
   */
  constructor(mode, { onOption, onRestore, onDerive, onEmpty }) {
    this.#onEmpty = onEmpty;
    this.#restore = button('link restore', onRestore, 'Undo: bring back my edits');
    this.#derive = button('link derive', onDerive, 'Derive a patch');
    this.#derive.title = 'Replace the spec by a JSON Patch from target to expected';
    this.#options = Object.keys(mode.options).map((name) => Object.assign(element('input', ''), { type: 'checkbox', name }));
    const labels = this.#options.map((box) => {
      const { label = box.name, title, value = 'true' } = mode.options[box.name];
      box.value = value;
      return Object.assign(element('label', 'option', box, label), { title });
    });
    this.element = element('div', 'caption-bar', this.#description, this.#derive, this.#restore, ...labels);
    this.element.addEventListener('change', onOption);
  }

  /** The names of the options that are on. */
  get options() {
    return this.#options.filter((box) => box.checked).map((box) => box.name);
  }

  set options(names) {
    for (const box of this.#options) box.checked = names.includes(box.name);
  }

  get query() {
    return this.#options.filter((box) => box.checked).map((box) => `${box.name}=${box.value}`).join('&');
  }

  /** @param {{work: Work, example?: Example, leftovers: string[], canRestore: boolean, isKept: boolean}} state */
  show({ work, example, leftovers, canRestore, isKept }) {
    this.#restore.hidden = !canRestore;
    this.#derive.hidden = !work.texts.expected || Boolean(work.spec);
    if (!work.edited) {
      fill(this.#description, [example?.description]);
      return;
    }
    fill(this.#description, [
      isKept ? 'Your edits are kept in this browser.' : element('strong', 'unkept', 'This browser would not keep the draft, so a reload would lose your edits.'),
      leftovers.length > 0 && ` Also sent, from the example: ${leftovers.join(', ')}. `,
      leftovers.length > 0 && button('link leftovers', () => this.#onEmpty(leftovers), 'Leave out'),
    ]);
  }
}
