import { byId } from './dom.js';

const COPIED_MS = 1500;

/** @param {string} text what to say above the editors, or nothing */
export function announce(text) {
  byId('news-text', HTMLElement).textContent = text;
  byId('news', HTMLElement).hidden = !text;
}

/** @param {unknown} error one whose message is a sentence for the user */
export function announceError(error) {
  announce(messageOf(error));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Copies a text, and says so on the button that asked. Plain HTTP has no clipboard but on localhost, so there it shows the text.
 * @param {string} text
 * @param {HTMLElement} button
 */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showToCopy(text);
    return;
  }
  const label = button.dataset.caption ?? button.textContent ?? '';
  button.dataset.caption = label;
  button.textContent = 'Copied';
  setTimeout(() => (button.textContent = label), COPIED_MS);
}

/** @param {string} text */
function showToCopy(text) {
  const field = byId('copy-text', HTMLTextAreaElement);
  field.value = text;
  byId('copy-dialog', HTMLDialogElement).showModal();
  field.select();
}
