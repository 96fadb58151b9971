/** @import { Mark } from './types.js' */
import { element, fill } from './dom.js';

// Colour only, a line at a time. What a text means is for the server to say.
const LONGEST_COLOURED_LINE = 500;
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const TOKEN = new RegExp([
  String.raw`(?<comment>(?<=^|\s)#.*)`,
  String.raw`(?<key>(?:${QUOTED})(?=\s*:)|[\w$][^\s,{}[\]]*(?=:(?:\s|$)))`,
  String.raw`(?<literal>(?<=(?:^|[-:,[])\s*)(?:-?\d[\d.e+]*|true|false|null)(?=\s*(?:[,\]}#]|$)))`,
  String.raw`(?<string>${QUOTED})`,
  String.raw`(?<word>\w[^\s,{}[\]]*)`,
].join('|'), 'g');

/**
 * One coloured line of YAML or JSON.
 * @param {string} text
 */
export function codeLine(text) {
  return element('div', 'line', fill(element('span', 'text'), text.length > LONGEST_COLOURED_LINE ? [text] : coloured(text)));
}

/** @param {string} text */
function coloured(text) {
  const pieces = [];
  let copied = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    if (kind === 'word') continue;
    pieces.push(text.slice(copied, index), element('span', `syntax-${kind}`, token));
    copied = index + token.length;
  }
  return [...pieces, text.slice(copied)];
}

/**
 * Replaces the marks on some lines. Where two meet, the later wins.
 * @param {HTMLElement[]} lines
 * @param {Mark[]} marks
 */
export function markLines(lines, marks) {
  for (const line of lines) {
    delete line.dataset.mark;
    delete line.dataset.label;
  }
  for (const { first, last, kind, label } of marks) {
    lines.slice(first - 1, last).forEach((line, i) => {
      line.dataset.mark = kind;
      if (i === 0) line.dataset.label = label;
    });
  }
}
