/** @import { Work } from './work.js' */
import { isWork } from './work.js';

// The version is in the key, so that a page never overwrites a draft that it cannot read.
const ANY_VERSION = 'patchbay.';
const PREFIX = `${ANY_VERSION}v1.`;

/** @typedef {{work: Work, setAside: Work[]}} Draft The work in the editors, and the edits that were replaced, latest first. */

/** @type {(mode: string) => Draft | undefined} */
export function loadDraft(mode) {
  const draft = read(`draft.${mode}`);
  return isWork(draft?.work) && Array.isArray(draft.setAside) && draft.setAside.every(isWork) ? draft : undefined;
}

/** @type {(mode: string, draft: Draft) => boolean} whether the browser took it */
export const saveDraft = (mode, draft) => write(`draft.${mode}`, draft);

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
