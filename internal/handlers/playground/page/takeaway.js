/** @import { Client } from './client.js' */
/** @import { Output } from './outputs.js' */
import { comparisonOf } from './client.js';
import { button, element } from './dom.js';
import { download } from './files.js';
import { announce, copy, messageOf } from './notices.js';

/** A Copy and a Download button, which give documents whole and with no trace of a diff. */
export class Takeaway {
  #client;
  #buttons;
  #name = '';
  /** @type {Output[]} */
  #outputs = [];
  #json = false;

  /**
   * @param {Client} client
   * @param {string} scope what the buttons' labels end in
   */
  constructor(client, scope) {
    this.#client = client;
    const copyButton = button('link copy', () => this.#give((text) => copy(text, copyButton)), `Copy${scope}`);
    const downloadButton = button('link download', () => this.#give((text) => download(this.#fileName, text)), `Download${scope}`);
    this.#buttons = [copyButton, downloadButton];
    this.element = element('span', 'takeaway', ...this.#buttons);
  }

  /** @type {(name: string, outputs: Output[], json: boolean) => void} */
  offer(name, outputs, json) {
    this.#name = name;
    this.#outputs = outputs;
    this.#json = json;
    for (const each of this.#buttons) each.disabled = outputs.length === 0;
  }

  get #fileName() {
    return `${this.#name}.${this.#json ? 'json' : 'yaml'}`;
  }

  /** @param {(text: string) => void} deliver */
  async #give(deliver) {
    const json = this.#json;
    const texts = [];
    try {
      // One at a time, since the server turns away a burst.
      for (const output of this.#outputs) {
        const printed = await this.#client.compare(comparisonOf({ ...output, before: '' }, json));
        texts.push(`${printed.after.lines.join('\n')}\n`);
      }
    } catch (error) {
      announce(`The result cannot be printed: ${messageOf(error)}.`);
      return;
    }
    deliver(texts.join('---\n'));
  }
}
