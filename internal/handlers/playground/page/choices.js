import { button, element, fill } from './dom.js';

/**
 * Lets the arrow keys, Home and End move the focus among the choices in a box.
 * @param {HTMLElement} box
 * @param {string} selector
 * @param {(choice: HTMLElement) => void} [onReach]
 */
export function moveWithArrows(box, selector, onReach) {
  box.addEventListener('keydown', (event) => {
    const choices = /** @type {HTMLElement[]} */ ([...box.querySelectorAll(selector)]);
    const at = choices.findIndex((choice) => choice === event.target);
    const to = { ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1, ArrowRight: at + 1, Home: 0, End: choices.length - 1 }[event.key];
    if (at < 0 || to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!choices[to]) return;
    choices[to].focus();
    onReach?.(choices[to]);
  });
}

/** @type {(box: HTMLElement, selector: string) => void} Like moveWithArrows, but the choice that is reached is also chosen. */
export function chooseWithArrows(box, selector) {
  moveWithArrows(box, selector, (choice) => choice.click());
}

/**
 * Makes the chosen one the only stop that Tab makes among choices.
 * @param {HTMLElement[]} choices
 * @param {number} chosen -1 for none
 * @param {string} attribute the ARIA state that tells it
 */
export function markChosen(choices, chosen, attribute) {
  choices.forEach((choice, i) => {
    choice.setAttribute(attribute, String(i === chosen));
    choice.tabIndex = i === Math.max(chosen, 0) ? 0 : -1;
  });
}

/** A row of tabs. */
export class Tabs {
  element = element('div', 'tabs');
  /** The name of the tab that is shown. */
  shown = '';
  /** @type {Map<string, HTMLElement>} */
  #tabs = new Map();
  #onChoose;

  /**
   * @param {string} label
   * @param {string[]} names
   * @param {(name: string) => void} onChoose
   */
  constructor(label, names, onChoose) {
    this.#onChoose = onChoose;
    this.element.role = 'tablist';
    this.element.ariaLabel = label;
    chooseWithArrows(this.element, '.tab');
    this.offer(names);
  }

  /** @param {string[]} names */
  offer(names) {
    if (names.join('\n') === [...this.#tabs.keys()].join('\n')) return;
    this.#tabs = new Map(names.map((name) => [name, this.#newTab(name)]));
    fill(this.element, [...this.#tabs.values()]);
  }

  /** @param {string} name */
  #newTab(name) {
    const tab = button('tab', () => this.#onChoose(name), name);
    tab.role = 'tab';
    tab.dataset.name = name;
    return tab;
  }

  /** @param {string} name */
  show(name) {
    this.shown = name;
    markChosen([...this.#tabs.values()], [...this.#tabs.keys()].indexOf(name), 'aria-selected');
  }

  /** @type {(name: string, className: string, on: boolean) => void} */
  flag(name, className, on) {
    this.#tabs.get(name)?.classList.toggle(className, on);
  }
}
