/** @import { Origin } from './origins.js' */
/** @import { Comparison, Side, Write } from './types.js' */
import { element, fill, reveal } from './dom.js';
import { codeLine, markLines } from './lines.js';
import { Spot, splitPath } from './places.js';

/** A document as it is after a run, with the lines that it lost and gained. */
export class Diff {
  /** @type {Record<'before' | 'after', HTMLElement[]>} */
  #lines = { before: [], after: [] };
  #comparison;
  /** @type {Map<Element | null, Origin>} */
  #origins = new Map();
  element = element('div', 'code diff');
  added = 0;
  removed = 0;

  /**
   * @param {Comparison} comparison
   * @param {(origin: Origin) => void} onOrigin
   */
  constructor(comparison, onOrigin) {
    this.element.addEventListener('click', ({ target }) => {
      const origin = target instanceof Element && this.#origins.get(target.closest('.line'));
      // A drag that selects text ends in a click too.
      if (origin && !getSelection()?.toString()) onOrigin(origin);
    });
    this.#comparison = comparison;
    const rows = [];
    for (const [from, to, newFrom, newTo] of comparison.edits) {
      rows.push(this.#take('after', newFrom, 'same'), this.#take('before', to, 'removed'), this.#take('after', newTo, 'added'));
      this.removed += to - from;
      this.added += newTo - newFrom;
    }
    rows.push(this.#take('after', comparison.after.lines.length, 'same'));
    this.element.append(element('div', 'sheet', fill(element('div', 'lines'), rows.flat())));
    Object.assign(this.element, { tabIndex: 0, role: 'tabpanel', ariaLabel: 'Changes' });
  }

  /**
   * Draws a side's next lines, up to end. One that is the same belongs to both sides.
   * @param {'before' | 'after'} side
   * @param {number} end
   * @param {'same' | 'removed' | 'added'} change
   */
  #take(side, end, change) {
    const lines = this.#comparison[side].lines.slice(this.#lines[side].length, end).map(codeLine);
    for (const line of lines) {
      line.classList.add(change);
      this.#lines[side].push(line);
      if (change === 'same') this.#lines.before.push(line);
      else line.role = change === 'added' ? 'insertion' : 'deletion';
    }
    return lines;
  }

  /** @param {Write[]} writes */
  mark(writes) {
    const { before, after } = this.#comparison;
    const removals = writes.filter(({ op }) => op === 'remove').flatMap((write) => marksOf(before, write, 'removed'));
    const others = writes.filter(({ op }) => op !== 'remove').flatMap((write) => marksOf(after, write, write.op === 'none' ? 'kept' : 'wrote'));
    const offset = this.#lines.before.length;
    markLines([...this.#lines.before, ...this.#lines.after],
      [...removals, ...others.map((mark) => ({ ...mark, first: mark.first + offset, last: mark.last + offset }))]);
  }

  /** @param {Origin[]} origins The lines of their fields lead to them. */
  link(origins) {
    const { place } = this.#comparison.after;
    this.#origins.clear();
    for (const origin of origins) {
      const spot = place && new Spot(place).at(splitPath(origin.path));
      if (!spot?.exact) continue;
      for (const line of this.#lines.after.slice(spot.place.first - 1, spot.place.last)) this.#origins.set(line, origin);
    }
    for (const line of this.#lines.after) line.classList.toggle('linked', this.#origins.has(line));
  }

  /** Scrolls to the first mark, or else to the first change. */
  reveal() {
    const line = this.element.querySelector('[data-mark]') ?? this.element.querySelector('.added, .removed');
    if (line) reveal(this.element, line);
  }
}

/** @type {(side: Side, write: Write, label: string) => ReturnType<Spot['mark']>[]} */
function marksOf({ place }, { path }, label) {
  const spot = place && new Spot(place).at(splitPath(path));
  return spot?.exact ? [spot.mark('wrote', label)] : [];
}
