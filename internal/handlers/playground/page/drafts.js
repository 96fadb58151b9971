/** @import { Work } from './work.js' */
import { isWork } from './work.js';

// The version is in the key, so that a page never overwrites a draft that it cannot read.
const ANY_VERSION = 'patchbay.';
const PREFIX = `${ANY_VERSION}v1.`;
const MOST_SET_ASIDE = 10;

// Session storage belongs to one window, and outlasts a reload.
const idBeforeReload = read('sessionStorage', 'window');
const windowId = idBeforeReload ?? Math.random().toString(36).slice(2);
write('sessionStorage', 'window', windowId);

/** @typedef {Work & {window?: string}} SavedWork It names its window while it is that window's latest. */

/** The draft of one tab of the page, and the edits that were replaced. Every window on this server shares it. */
export class Drafts {
  #key;
  /** The draft as this window last saw it, in JSON. */
  #known = '';
  /** @type {SavedWork[]} latest first */
  #setAside = [];

  /** @param {string} mode */
  constructor(mode) {
    this.#key = `draft.${mode}`;
  }

  /** @returns {{work?: Work, news?: string}} what to start with, and what the user should know of it */
  open() {
    const { work, setAside = [] } = this.#read() ?? {};
    this.#setAside = setAside;
    if (!work?.window || !idBeforeReload || work.window === windowId) return { work };
    const own = setAside.find(({ window }) => window === windowId);
    if (!own) return { work, news: work.edited || this.canRestore ? 'This is the work of another window.' : undefined };
    this.#setAside = setAside.filter((each) => each !== own);
    this.#add(work);
    return { work: own, news: work.edited ? 'Another window has edits of its own. Undo brings them here.' : undefined };
  }

  get canRestore() {
    return this.#setAside.length > 0;
  }

  /** @param {Work} work that is about to be replaced */
  setAside(work) {
    this.#keepEditsOfAnotherWindow();
    this.#add(work);
  }

  /** @type {(current: Work) => Work} Its edits go to the back of the line, so that undoing loses nothing either. */
  restore(current) {
    const [latest, ...others] = this.#setAside;
    this.#setAside = current.edited ? [...others, current] : others;
    return latest;
  }

  forget() {
    this.#read();
    this.#setAside = [];
  }

  /** @type {(work: Work) => boolean} whether the browser took it */
  save(work) {
    this.#keepEditsOfAnotherWindow();
    const draft = { work: { ...work, window: windowId }, setAside: this.#setAside };
    write('sessionStorage', 'window', windowId);
    const saved = write('localStorage', this.#key, draft);
    if (saved) this.#known = JSON.stringify(draft);
    return saved;
  }

  #keepEditsOfAnotherWindow() {
    const known = this.#known;
    const work = this.#read()?.work;
    if (work && this.#known !== known) this.#add(work);
  }

  /** @param {SavedWork} work */
  #add(work) {
    if (work.edited) this.#setAside = [work, ...this.#setAside].slice(0, MOST_SET_ASIDE);
  }

  /** @returns {{work: SavedWork, setAside: SavedWork[]} | undefined} */
  #read() {
    const draft = read('localStorage', this.#key);
    this.#known = JSON.stringify(draft);
    const isDraft = isWork(draft?.work) && Array.isArray(draft.setAside) && draft.setAside.every(isWork);
    return isDraft ? draft : undefined;
  }
}

/** @type {() => unknown} */
export const loadMode = () => read('localStorage', 'mode');

/** @type {(mode: string) => boolean} */
export const saveMode = (mode) => write('localStorage', 'mode', mode);

export function clearDrafts() {
  try {
    for (const store of [localStorage, sessionStorage]) {
      for (const key of Object.keys(store)) if (key.startsWith(ANY_VERSION)) store.removeItem(key);
    }
  } catch {
    // A browser that withholds its storage has kept nothing.
  }
}

/** @typedef {'localStorage' | 'sessionStorage'} Store It goes by name, since even to reach a withheld one throws. */

/** @type {(store: Store, key: string) => any} */
function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

/** @type {(store: Store, key: string, value: unknown) => boolean} */
function write(store, key, value) {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
