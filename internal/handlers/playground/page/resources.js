/** @import { Inputs } from './inputs.js' */
/** @import { Entry, Reply, Resource } from './types.js' */
import { dig, splitPath } from './places.js';

const NESTED_COMPOSITION = /^\/compositions\/\d+/;

/**
 * Lists the resources of all levels, each nested XR before its own.
 * @param {{resources?: Resource[]}} [render]
 * @returns {Resource[]}
 */
export function allResources(render) {
  return (render?.resources ?? []).flatMap((resource) => [resource, ...allResources(resource.children)]);
}

/** @type {(reply: Reply, id?: string) => Resource | undefined} */
export function resourceWithId(reply, id) {
  return allResources(reply).find((resource) => resource.id === id);
}

/** @type {(reply: Reply, entry?: Entry) => Resource | undefined} the resource that a patch belongs to */
export function resourceOfPatch(reply, entry) {
  return allResources(reply).find(({ name, parent }) => name === entry?.resource && parent === entry.xr);
}

/** @type {(entry: Entry, resource: Resource) => boolean} whether a step is one of its patches, or a function that wrote it */
export function isStepOf(entry, resource) {
  if (entry.xr !== resource.parent) return false;
  return entry.resource === resource.name || writeOfFunction(entry, resource) !== undefined;
}

/**
 * Finds where a function added, changed or removed a resource.
 * @param {Entry} entry
 * @param {Resource} resource
 */
export function writeOfFunction({ writes = [] }, resource) {
  return writes.find(({ document, path }) => {
    const [group, name] = splitPath(path);
    return document === 'desired' && group === 'resources' && name === resource.name;
  });
}

/** @param {string} [json] */
export function kindAndName(json = '{}') {
  const object = JSON.parse(json);
  return { kind: String(dig(object, 'kind') ?? ''), name: String(dig(object, 'metadata', 'name') ?? '') };
}

/**
 * Gives each resource its id and parent, and each step of a nested XR that XR.
 * The trace does not name the XR of a step. But XRs run one after another, in the order of allResources.
 * @param {Reply} reply
 * @param {Inputs} inputs
 */
export function linkNestedXRs(reply, inputs) {
  setParents(reply.resources ?? []);
  const runs = nestedRuns(reply.trace ?? []);
  for (const xr of allResources(reply).filter(({ children }) => children)) {
    if (runs.length === 0) return;
    // An XR whose Composition has no patches leaves no run.
    if (composedKind(runs[0][0], inputs) !== kindAndName(xr.object).kind) continue;
    for (const entry of runs.shift() ?? []) entry.xr = xr;
  }
}

/** @type {(resources: Resource[], parent?: Resource) => void} */
function setParents(resources, parent) {
  for (const resource of resources) {
    resource.parent = parent;
    resource.id = parent ? `${parent.id} › ${resource.name}` : resource.name;
    setParents(resource.children?.resources ?? [], resource);
  }
}

/**
 * Cuts the steps of nested XRs into one list for each XR.
 * @param {Entry[]} trace
 */
function nestedRuns(trace) {
  /** @type {Entry[][]} */
  const runs = [];
  for (const entry of trace.filter(compositionPointer)) {
    const run = runs.at(-1);
    if (run && continuesRun(entry, run)) run.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

/** @type {(entry: Entry, run: Entry[]) => boolean} A run ends where another Composition starts, or the same one starts again. */
function continuesRun(entry, run) {
  const [first] = run;
  if (compositionPointer(entry) !== compositionPointer(first)) return false;
  const repeatsFirst = entry.pointer === first.pointer && entry.resource === first.resource;
  // A function that asks for resources is called again with them.
  const hasAnswers = (entry.reads ?? []).some(({ document }) => document === 'requiredResources');
  const isCalledAgain = hasAnswers && run.at(-1)?.pointer === entry.pointer;
  return !repeatsFirst || isCalledAgain;
}

/** @type {(entry: Entry) => string} empty unless the step is of a nested XR */
function compositionPointer({ pointer }) {
  return pointer.match(NESTED_COMPOSITION)?.[0] ?? '';
}

/** @type {(entry: Entry, inputs: Inputs) => unknown} */
function composedKind(entry, inputs) {
  return inputs.spotAt(`${compositionPointer(entry)}/spec/compositeTypeRef/kind`)?.value;
}
