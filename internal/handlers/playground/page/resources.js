/** @import { Entry, Reply, Resource } from './types.js' */
import { dig, splitPath } from './places.js';

const SEPARATOR = ' › ';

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

/** @param {Reply} reply Gives each resource its id and parent, and each step of a nested XR that XR. */
export function linkNestedXRs(reply) {
  setParents(reply.resources ?? []);
  for (const entry of reply.trace ?? []) {
    entry.xr = entry.nestedIn && resourceWithId(reply, entry.nestedIn.join(SEPARATOR));
  }
}

/** @type {(resources: Resource[], parent?: Resource) => void} */
function setParents(resources, parent) {
  for (const resource of resources) {
    resource.parent = parent;
    resource.id = parent ? parent.id + SEPARATOR + resource.name : resource.name;
    setParents(resource.children?.resources ?? [], resource);
  }
}
