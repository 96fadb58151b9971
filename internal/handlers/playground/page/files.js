import { button, element } from './dom.js';

// An editor would crawl with more.
const MOST_BYTES = 8 << 20;

/** @param {(files: File[]) => void} onFiles */
export function openButton(onFiles) {
  const picker = Object.assign(element('input', ''), { type: 'file', multiple: true, hidden: true });
  picker.addEventListener('change', () => {
    const files = [...picker.files ?? []];
    picker.value = ''; // or the same file could not be opened twice
    if (files.length > 0) onFiles(files);
  });
  return element('span', 'open', button('link', () => picker.click(), 'Open…'), picker);
}

/** @type {(box: HTMLElement, onFiles: (files: File[]) => void) => void} */
export function acceptDrops(box, onFiles) {
  box.addEventListener('drop', (event) => {
    const files = [...event.dataTransfer?.files ?? []];
    if (files.length > 0) onFiles(files);
  });
}

/**
 * Reads files as one stream. It throws a sentence for the user.
 * @param {File[]} files
 */
export async function readFiles(files) {
  const texts = await Promise.all(files.map(readFile));
  return texts.map((text, i) => (i > 0 ? text.replace(/^\ufeff/, '') : text)).join('\n---\n');
}

/** @param {File} file */
async function readFile(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over ${MOST_BYTES >> 20} MiB, which is too large for an editor.`);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read as text in UTF-8.`);
  }
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(element('a', ''), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // the browser reads it some time after the click
}
