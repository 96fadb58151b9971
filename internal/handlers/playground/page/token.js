import { byId } from './dom.js';

// A header cannot carry others, and a word processor or a chat tends to add them.
const ODD_CHARACTER = /[^\x20-\x7e]/;

/** The form that asks for a bearer token. The token lives in this object alone. */
export class TokenForm {
  token = '';
  /** Whether the server has asked for one. */
  isWanted = false;
  #hasWorked = false;
  #form = byId('token-form', HTMLFormElement);
  #input = byId('token', HTMLInputElement);
  #fault = byId('token-fault', HTMLElement);

  /** @param {() => void} onToken */
  constructor(onToken) {
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      if (this.#take()) onToken();
    });
  }

  /** Shows the form, since the server has refused a request. */
  ask() {
    this.isWanted = true;
    this.#form.hidden = false;
    if (this.token) this.#refuse(this.#hasWorked ? 'The server no longer takes that token.' : 'That token is wrong: the server refused it.');
  }

  /** Hides the form, since the server has let a request in. */
  close() {
    this.#hasWorked = true;
    this.#form.hidden = true;
  }

  #take() {
    const token = this.#input.value.trim();
    if (ODD_CHARACTER.test(token)) {
      this.#refuse('That token is wrong: it holds a curly quote or another character that is not plain ASCII.');
      return false;
    }
    this.token = token;
    this.#hasWorked = false;
    this.#fault.textContent = '';
    this.#form.reset();
    this.#form.hidden = true;
    return true;
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.token = '';
    this.#fault.textContent = reason;
    if (document.activeElement?.matches('textarea')) return; // what is being typed must not go into the token
    this.#input.focus();
    this.#input.select();
  }
}
