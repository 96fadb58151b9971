/** @import { Flow } from './flows.js' */
/** @import { Entry, Reply, Resource } from './types.js' */
import { breakable, element } from './dom.js';

/** @param {Flow} flow */
export function flowArrow({ entry, inbound, viaEnvironment, label }) {
  const made = arrow(inbound ? 'single inbound' : 'single outbound', label, viaEnvironment);
  made.classList.toggle('idle', entry.status !== 'applied');
  return made;
}

/** @param {Flow[]} flows All those of a resource, which a crowded diagram shows as one arrow. */
export function bundleArrow(flows) {
  const applied = flows.filter(({ entry }) => entry.status === 'applied');
  if (applied.length === 0) return arrow('bundle idle', 'nothing');
  const inbound = applied.filter((flow) => flow.inbound).length;
  const outbound = applied.length - inbound;
  const counts = [];
  if (inbound > 0) counts.push(`${inbound} in`);
  if (outbound > 0) counts.push(`${outbound} back`);
  const made = arrow('bundle', counts.join(', '));
  made.classList.toggle('inbound', inbound > 0);
  made.classList.toggle('outbound', outbound > 0);
  return made;
}

/** @type {(resource: Resource, supplier: Entry | undefined, reply: Reply) => HTMLElement | undefined} */
export function waitingArrow({ waitingFor }, supplier, reply) {
  if (!waitingFor) return undefined;
  let label = `waits for ${waitingFor.path ?? waitingFor.resource}`;
  if (supplier?.resource) label += ` from ${supplier.resource}`;
  // Steps read the XR as it was observed, so what one reconcile writes to it is read by the next.
  const isOneReconcile = reply.settled === undefined;
  if (isOneReconcile && waitingFor.document === 'source' && supplier?.status === 'applied') label += '; arrives on the next reconcile';
  return arrow('waiting inbound', label, waitingFor.document === 'environment');
}

export function claimArrows() {
  return element('div', 'claim-arrows', element('span', 'down', 'spec'), element('span', 'up', 'status'));
}

/** @type {(classes: string, label: string, viaEnvironment?: boolean) => HTMLElement} */
function arrow(classes, label, viaEnvironment = false) {
  const wire = element('span', 'wire', element('span', 'label', ...breakable(label)));
  return element('div', `arrow ${classes}`, viaEnvironment && element('span', 'environment', 'environment'), wire);
}
