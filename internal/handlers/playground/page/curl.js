/** @import { Request } from './types.js' */

// Linux takes 128 KiB in one argument, and a character may be three bytes.
const LONGEST_ARGUMENT = 40_000;

// A terminal would act on these when they are pasted.
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f]/g;

/**
 * Returns a POSIX shell command that sends the request. It names the token's variable, never the token.
 * @param {Request} request
 * @param {boolean} withToken
 */
export function curlCommand({ path, parts }, withToken) {
  const curl = [`curl -sS ${quote(new URL(path, document.baseURI).href)}`];
  if (withToken) curl.push('-H "Authorization: Bearer $PATCHBAY_TOKEN"');
  if (parts.length > 0 && parts.every(([, text]) => text.length <= LONGEST_ARGUMENT && text.search(CONTROLS) < 0)) {
    return continued([...curl, ...parts.map(([field, text]) => `--form-string ${quote(`${field}=${text}`)}`)]);
  }
  return piped(curl, parts);
}

/**
 * Has printf write the form. It is built into the shell, so its arguments may have any length.
 * @param {string[]} curl
 * @param {Request['parts']} parts
 */
function piped(curl, parts) {
  let boundary = 'patchbay';
  for (let n = 1; parts.some(([, text]) => text.includes(`--${boundary}`)); n *= 2) boundary = `patchbay${n}`;
  const written = parts.map(([field, text]) =>
    [`--${boundary}`, `Content-Disposition: form-data; name="${field}"`, '', escapeForPrintf(text)].map(quote).join(' '));
  const printf = [String.raw`printf '%b\r\n'`, ...written, `'--${boundary}--'`];
  return `${continued(printf)} |\n${continued([...curl, `-H 'Content-Type: multipart/form-data; boundary=${boundary}'`, '--data-binary @-'])}`;
}

/** @param {string} text */
const escapeForPrintf = (text) =>
  text.replaceAll('\\', '\\\\').replace(CONTROLS, (control) => `\\0${control.charCodeAt(0).toString(8).padStart(3, '0')}`);

/** @param {string} text */
const quote = (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`;

/** @param {string[]} lines */
const continued = (lines) => lines.join(' \\\n  ');
