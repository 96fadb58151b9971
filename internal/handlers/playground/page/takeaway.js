/** @import { Client } from './client.js' */
/** @import { Output, Stream } from './outputs.js' */
import { comparisonOf } from './client.js';
import { button, element } from './dom.js';
import { download } from './files.js';
import { announce, copy, messageOf } from './notices.js';

/** A Copy and a Download button, which give documents whole and with no trace of a diff. */
export class Takeaway {
  #client;
  #buttons;
  #name = '';
  /** @type {Stream} */
  #stream = { outputs: [], leftOut: [] };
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

  /** @type {(name: string, stream: Stream, json: boolean) => void} */
  offer(name, stream, json) {
    this.#name = name;
    this.#stream = stream;
    this.#json = json;
    for (const each of this.#buttons) each.disabled = stream.outputs.length === 0;
  }

  get #fileName() {
    return `${this.#name}.${this.#json ? 'json' : this.#stream.outputs[0].format ?? 'yaml'}`;
  }

  /** @param {(text: string) => void} deliver */
  async #give(deliver) {
    const { outputs, leftOut } = this.#stream;
    const json = this.#json;
    const texts = [];
    try {
      // One at a time, since the server turns away a burst.
      for (const output of outputs) texts.push(await this.#textOf(output, json));
    } catch (error) {
      announce(`The result cannot be printed: ${messageOf(error)}.`);
      return;
    }
    deliver(texts.join('---\n'));
    if (leftOut.length > 0) announce(`Left out, since they are not rendered: ${leftOut.join(', ')}.`);
  }

  /** @type {(output: Output, json: boolean) => Promise<string>} */
  async #textOf(output, json) {
    const request = comparisonOf({ ...output, before: '' }, json);
    if (request.asWritten) return output.after;
    const printed = await this.#client.compare(request);
    return `${printed.after.lines.join('\n')}\n`;
  }
}
