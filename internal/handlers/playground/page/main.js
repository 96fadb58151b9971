/** @import { Delivery } from './intake.js' */
/** @import { Example } from './types.js' */
import { Bench } from './bench.js';
import { Tabs } from './choices.js';
import { Client } from './client.js';
import { curlCommand } from './curl.js';
import { byId, element, fill } from './dom.js';
import { clearDrafts, loadMode, saveMode } from './drafts.js';
import { heldSpecs } from './held.js';
import { readLink, shareLink } from './links.js';
import { emptyExample, MODES } from './modes.js';
import { announce, announceError, copy, messageOf } from './notices.js';
import { TokenForm } from './token.js';
import { workOf } from './work.js';

const menu = byId('examples', HTMLSelectElement);
const curlButton = byId('copy', HTMLButtonElement);
const shareButton = byId('share', HTMLButtonElement);
const ownWork = Object.assign(new Option('Your own documents', ''), { disabled: true });

const tokenForm = new TokenForm(resume);
const client = new Client(tokenForm);
const examples = [...await client.examples().catch(withoutExamples), ...MODES.map(emptyExample)];
const benches = MODES.map((mode) => {
  const ownExamples = examples.filter(({ path }) => path.startsWith(`/${mode.route}`));
  return new Bench(mode, client, ownExamples, { onChange: showInMenu, onDelivery: deliver });
});
const tabs = new Tabs('Mode', MODES.map(({ name }) => name), chooseMode);
let current = benches[0];

/** @param {unknown} error */
function withoutExamples(error) {
  announce(`The examples cannot be loaded: ${messageOf(error)}. Reload the page to try again.`);
  return [];
}

/** Does what had to wait for a token. */
function resume() {
  current.run();
  offerHeldSpecs();
}

async function offerHeldSpecs() {
  benches[0].heldSpecs = await heldSpecs(client);
  fillMenu();
}

function fillMenu() {
  const optionOf = (/** @type {Example} */ { title, name }) => new Option(title, name);
  const held = Object.assign(element('optgroup', '', ...current.heldSpecs.map(optionOf)), { label: 'Specs of this server' });
  fill(menu, [ownWork, ...current.examples.map(optionOf), current.heldSpecs.length > 0 && held]);
  showInMenu();
}

/** @param {unknown} name */
function openBench(name) {
  current = benches.find(({ mode }) => mode.name === name) ?? current;
  for (const bench of benches) bench.element.hidden = bench !== current;
  tabs.show(current.mode.name);
  fillMenu();
  current.tellNews();
  current.run();
}

/** @param {string} name */
function chooseMode(name) {
  announce('');
  openBench(name);
  saveMode(name);
}

function showInMenu() {
  const { example, edited } = current.work();
  ownWork.hidden = !edited;
  menu.value = edited ? '' : example;
}

function loadChosenExample() {
  const example = current.exampleNamed(menu.value);
  announce('');
  if (example) current.replace(workOf(example));
}

/** @param {Delivery} delivery */
function deliver(delivery) {
  chooseMode(delivery.mode);
  current.take(delivery);
}

async function openLink() {
  const shared = await readLink(location.hash).catch(announceError);
  if (!shared) return;
  if (!MODES.some(({ name }) => name === shared.mode)) {
    announce('This link is for a tab that this version of Patchbay lacks.');
    return;
  }
  chooseMode(shared.mode);
  current.replace(shared.work);
  // With the fragment left in place, a reload would put the link's work over later edits.
  history.replaceState(null, '', location.pathname);
}

function clearEverything() {
  for (const bench of benches) bench.clear();
  clearDrafts();
  announce('The drafts are cleared from this browser.');
}

/** @param {DragEvent} event The browser would open a dropped file in the page's place. */
function keepFromOpeningFiles(event) {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
}

menu.addEventListener('change', loadChosenExample);
curlButton.addEventListener('click', () => copy(curlCommand(current.request(), tokenForm.isWanted), curlButton));
shareButton.addEventListener('click', async () => copy(await shareLink(current.mode.name, current.work()), shareButton));
byId('clear', HTMLElement).addEventListener('click', () => byId('clear-dialog', HTMLDialogElement).showModal());
byId('clear-confirm', HTMLElement).addEventListener('click', clearEverything);
byId('news-close', HTMLElement).addEventListener('click', () => announce(''));
addEventListener('hashchange', openLink);
addEventListener('dragover', keepFromOpeningFiles);
addEventListener('drop', keepFromOpeningFiles);

await openLink();
fill(byId('modes', HTMLElement), [tabs.element]);
fill(byId('benches', HTMLElement), benches.map((bench) => bench.element));
openBench(loadMode());
offerHeldSpecs();
