/** @import { Work } from './work.js' */
import { isWork } from './work.js';

// A link ends in #v1= and then {mode, options, texts, spec} as JSON, deflated, in base64url.
// A browser sends no fragment to a server.
const VERSION = 'v1';
const FRAGMENT = /^#(v\d+)=(.*)$/;

// A short link can inflate a thousandfold.
const MOST_BYTES = 8 << 20;

/** @type {(mode: string, work: Work) => Promise<string>} */
export async function shareLink(mode, { options, texts, spec }) {
  const json = new Blob([JSON.stringify({ mode, options, texts, spec })]);
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(''));
  const packed = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${location.origin}${location.pathname}#${VERSION}=${packed}`;
}

/**
 * Reads the work in a fragment, if it is that of a share link. It throws a sentence for the user.
 * @param {string} fragment
 * @returns {Promise<{mode: string, work: Work} | undefined>}
 */
export async function readLink(fragment) {
  const [, version, packed] = fragment.match(FRAGMENT) ?? [];
  if (!version) return undefined;
  if (version !== VERSION) throw new Error('This link was made by another version of Patchbay.');
  const shared = await unpack(packed).catch(() => undefined);
  const work = { example: '', edited: true, options: shared?.options, texts: shared?.texts, spec: shared?.spec };
  if (!isWork(work)) throw new Error('This link cannot be read: it is cut short, damaged or too large.');
  return { mode: shared.mode, work };
}

/** @param {string} packed */
async function unpack(packed) {
  const base64 = packed.replaceAll('-', '+').replaceAll('_', '/');
  const deflated = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
  const inflated = await readAll(deflated.stream().pipeThrough(new DecompressionStream('deflate')));
  return JSON.parse(await inflated.text());
}

/** @param {ReadableStream<BufferSource>} stream */
async function readAll(stream) {
  const reader = stream.getReader();
  const chunks = [];
  let size = 0;
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    size += value.byteLength;
    if (size > MOST_BYTES) throw new RangeError('too large');
    chunks.push(value);
  }
}
