/** @import { Origin } from './origins.js' */
/** @import { Comparison, Mark, Place, Write } from './types.js' */
import { markChosen, moveWithArrows } from './choices.js';
import { element, fill, reveal } from './dom.js';
import { codeLine, markLines } from './lines.js';
import { Spot, splitPath } from './places.js';

/** A document as it is after a run, with the lines that it lost and gained. */
export class Diff {
  element = element('div', 'code diff');
  added = 0;
  removed = 0;
  /** @type {Record<'before' | 'after', HTMLElement[]>} A line that did not change is in both. */
  #lines = { before: [], after: [] };
  /** @type {Map<Element | null, Origin>} by line */
  #origins = new Map();
  #comparison;

  /**
   * @param {Comparison} comparison
   * @param {(origin: Origin) => void} onOrigin
   */
  constructor(comparison, onOrigin) {
    this.#comparison = comparison;
    Object.assign(this.element, { tabIndex: 0, role: 'tabpanel', ariaLabel: 'Changes' });
    this.element.append(element('div', 'sheet', fill(element('div', 'lines'), this.#drawLines())));
    moveWithArrows(this.element, '.origin');
    this.element.addEventListener('click', (event) => {
      const target = /** @type {Element} */ (event.target);
      const origin = this.#origins.get(target.closest('.line'));
      // A drag that selects text ends in a click too.
      const isDrag = !target.matches('.origin') && this.#hasSelection();
      if (origin && !isDrag) onOrigin(origin);
    });
  }

  #hasSelection() {
    const selection = getSelection();
    return selection?.isCollapsed === false && this.element.contains(selection.anchorNode);
  }

  #drawLines() {
    const { edits, after } = this.#comparison;
    const groups = [];
    for (const [from, to, newFrom, newTo] of edits) {
      groups.push(this.#drawUpTo('after', newFrom, 'same'));
      groups.push(this.#drawUpTo('before', to, 'removed'));
      groups.push(this.#drawUpTo('after', newTo, 'added'));
      this.removed += to - from;
      this.added += newTo - newFrom;
    }
    groups.push(this.#drawUpTo('after', after.lines.length, 'same'));
    return groups.flat();
  }

  /**
   * Draws the next lines of a side.
   * @param {'before' | 'after'} side
   * @param {number} end
   * @param {'same' | 'removed' | 'added'} change
   */
  #drawUpTo(side, end, change) {
    const lines = this.#comparison[side].lines.slice(this.#lines[side].length, end).map(codeLine);
    for (const line of lines) {
      line.classList.add(change);
      this.#lines[side].push(line);
      if (change === 'same') this.#lines.before.push(line);
      else line.role = change === 'added' ? 'insertion' : 'deletion';
    }
    return lines;
  }

  /** @type {(writes: Write[], index?: number) => void} in the document of that index */
  mark(writes, index = 0) {
    const { before, after } = this.#comparison;
    // The lines of both sides are marked as one list, in which those of after come second.
    const offset = this.#lines.before.length;
    const marks = writes.flatMap((write) => {
      if (write.op === 'remove' && !write.within) return marksOf(before.places[index], write, 'removed');
      const ofAfter = marksOf(after.places[index], write, write.op === 'none' ? 'kept' : 'wrote');
      return ofAfter.map((mark) => ({ ...mark, first: mark.first + offset, last: mark.last + offset }));
    });
    markLines([...this.#lines.before, ...this.#lines.after], marks);
  }

  /**
   * Has the lines of some fields lead to what wrote them. The first line of each gets a button, for the keyboard.
   * @param {Origin[]} origins
   */
  link(origins) {
    for (const old of this.element.querySelectorAll('.origin')) old.remove();
    this.#origins.clear();
    for (const origin of origins) {
      const place = spotOf(this.#comparison.after.places[0], origin.path)?.place;
      if (!place) continue;
      const lines = this.#lines.after.slice(place.first - 1, place.last);
      for (const line of lines) this.#origins.set(line, origin);
      lines[0].append(originButton(origin));
    }
    for (const line of this.#lines.after) line.classList.toggle('linked', this.#origins.has(line));
    const buttons = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll('.origin')]);
    markChosen(buttons, buttons.findIndex((each) => each.closest('[data-mark]')), 'aria-current');
  }

  /** Scrolls to the first mark, or else to the first change. */
  reveal() {
    const line = this.element.querySelector('[data-mark]') ?? this.element.querySelector('.added, .removed');
    if (line) reveal(this.element, line);
  }

  /** @param {Diff} earlier Scrolls to the first line that differs from it. */
  revealChangeSince(earlier) {
    const earlierLines = earlier.#comparison.after.lines;
    const at = this.#comparison.after.lines.findIndex((text, i) => text !== earlierLines[i]);
    if (at >= 0) reveal(this.element, this.#lines.after[at]);
  }
}

/** @param {Origin} origin The style sheet prints the line's number, so that it is no part of text that is copied by hand. */
function originButton({ path, location }) {
  const made = element('button', 'origin');
  made.dataset.line = String(location.line);
  made.title = `${path} comes from ${location.field}, line ${location.line}`;
  made.ariaLabel = made.title;
  return made;
}

/** @type {(place: Place | undefined, path: string) => Spot | undefined} */
function spotOf(place, path) {
  const spot = place && new Spot(place).at(splitPath(path));
  return spot?.exact ? spot : undefined;
}

/** @type {(place: Place | undefined, write: Write, label: string) => Mark[]} */
function marksOf(place, { path, within }, label) {
  const spot = spotOf(place, within ?? path);
  return spot ? [spot.mark('wrote', label)] : [];
}
