// JSON.parse rounds large integers and moves keys such as "80" to the front, so documents stay text.

const DOCUMENT_KEYS = new Set(
  ['target', 'source', 'environment', 'object', 'desired', 'origins', 'connectionDetails', 'value', 'default', 'output', 'before', 'after', 'example']
    .map((key) => `"${key}"`),
);

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]/g;

/**
 * Parses a reply, but leaves each document in it as a string of JSON.
 * @param {string} json
 */
export function parseReply(json) {
  let quoted = '';
  let copied = 0;
  for (const [start, end] of documentSpans(json)) {
    quoted += json.slice(copied, start) + JSON.stringify(json.slice(start, end));
    copied = end;
  }
  return JSON.parse(quoted + json.slice(copied));
}

/** @param {string} json Yields where each document starts and ends. */
function* documentSpans(json) {
  let previous = '';
  let start = -1; // of the document that is being read, if one is
  let depth = 0;
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    if (start < 0) {
      if (token === ':' && DOCUMENT_KEYS.has(previous)) start = index + 1;
      previous = token;
    } else if (depth === 0 && (token === ',' || token === '}')) {
      yield [start, index];
      start = -1;
    } else if (token === '{' || token === '[') {
      depth++;
    } else if (token === '}' || token === ']') {
      depth--;
    }
  }
}
