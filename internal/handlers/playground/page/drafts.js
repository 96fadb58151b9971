/** @import { Work } from './work.js' */
import { isWork } from './work.js';

// The version is in the key, so that a page never overwrites a draft that it cannot read.
const ANY_VERSION = 'patchbay.';
const PREFIX = `${ANY_VERSION}v1.`;

/** @typedef {{work: Work, setAside: Work[]}} Draft The work in the editors, and the edits that were replaced, latest first. */

/** The draft of one tab of the page. Every window on this server shares it. */
export class DraftStore {
  #key;
  /** The draft as this window last saw it, in JSON. */
  #known = '';

  /** @param {string} mode */
  constructor(mode) {
    this.#key = `draft.${mode}`;
  }

  /** @returns {Draft | undefined} */
  load() {
    const draft = read(this.#key);
    this.#known = JSON.stringify(draft);
    const isDraft = isWork(draft?.work) && Array.isArray(draft.setAside) && draft.setAside.every(isWork);
    return isDraft ? draft : undefined;
  }

  /** @returns {Work | undefined} the edits that another window has saved since this one last looked */
  editsOfAnotherWindow() {
    const known = this.#known;
    const work = this.load()?.work;
    return this.#known !== known && work?.edited ? work : undefined;
  }

  /** @type {(draft: Draft) => boolean} whether the browser took it */
  save(draft) {
    const saved = write(this.#key, draft);
    if (saved) this.#known = JSON.stringify(draft);
    return saved;
  }
}

/** @type {() => unknown} */
export const loadMode = () => read('mode');

/** @type {(mode: string) => boolean} */
export const saveMode = (mode) => write('mode', mode);

export function clearDrafts() {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(ANY_VERSION)) localStorage.removeItem(key);
  } catch {
    // A browser that withholds its storage has kept nothing.
  }
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => boolean} */
function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
