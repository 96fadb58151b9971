import { Bench } from './bench.js';
import { Tabs } from './choices.js';
import { Client } from './client.js';
import { curlCommand } from './curl.js';
import { fill } from './dom.js';
import { emptyExample, MODES } from './modes.js';

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page lacks #${id}`);
}

const menu = byId('examples', HTMLSelectElement);
const copyButton = byId('copy', HTMLButtonElement);
const tokenForm = byId('token-form', HTMLFormElement);
const tokenInput = byId('token', HTMLInputElement);

const client = new Client(() => (tokenForm.hidden = false));
const examples = [...await client.examples(), ...MODES.map(emptyExample)];
const benches = MODES.map((mode) => new Bench(mode, client));
const tabs = new Tabs('Mode', MODES.map(({ name }) => name), openBench);
let current = benches[0];

/** @param {string} name */
function openBench(name) {
  current = benches.find(({ mode }) => mode.name === name) ?? current;
  for (const bench of benches) bench.element.hidden = bench !== current;
  tabs.show(name);
  const offered = examples.filter(({ path }) => path.startsWith(`/${current.mode.route}`));
  fill(menu, offered.map((example) => new Option(example.title, example.name)));
  if (current.exampleName) current.run();
  else current.load(offered.find((example) => example.name === current.mode.firstExample) ?? offered[0]);
  menu.value = current.exampleName;
}

function loadChosenExample() {
  const example = examples.find(({ name }) => name === menu.value);
  if (example) current.load(example);
}

/** @param {SubmitEvent} event */
function useToken(event) {
  event.preventDefault();
  client.token = tokenInput.value.trim();
  tokenForm.reset();
  tokenForm.hidden = true;
  current.run();
}

async function copyCommand() {
  const command = curlCommand(current.request(), Boolean(client.token) || !tokenForm.hidden);
  try {
    await navigator.clipboard.writeText(command);
    copyButton.textContent = 'Copied';
    setTimeout(() => (copyButton.textContent = 'Copy as curl'), 1500);
  } catch {
    showCommand(command); // there is no clipboard over plain HTTP, except from localhost
  }
}

/** @param {string} command */
function showCommand(command) {
  const field = byId('command', HTMLTextAreaElement);
  field.value = command;
  byId('command-dialog', HTMLDialogElement).showModal();
  field.select();
}

menu.addEventListener('change', loadChosenExample);
tokenForm.addEventListener('submit', useToken);
copyButton.addEventListener('click', copyCommand);
fill(byId('modes', HTMLElement), [tabs.element]);
fill(byId('benches', HTMLElement), benches.map(({ element }) => element));
openBench(current.mode.name);
