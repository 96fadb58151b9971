/** @import { Inputs, Location } from './inputs.js' */
/** @import { Resource } from './types.js' */
import { joinPointer, splitPath } from './places.js';

/**
 * What wrote a field of a resource or an XR.
 * @typedef {object} Origin
 * @property {string} path of the field
 * @property {'resource' | 'composite'} output the tab of the Result that has it
 * @property {string} [resource] the id of the resource, or of the nested XR
 * @property {string} pointer to the patch, the template or the field of the base
 * @property {Location} location
 */

/** @typedef {{pointer: string, line?: number}} Writer A place in the request, and a line in it if it is a template. */

/** @type {(written: {origins?: string, id?: string}, output: Origin['output'], inputs: Inputs) => Origin[]} */
export function originsOf(written, output, inputs) {
  return writersOf(written).flatMap(([path, writer]) => {
    const location = inputs.locate(writer);
    return location ? [{ path, output, resource: written.id, pointer: writer.pointer, location }] : [];
  });
}

/** @type {(resource: Resource, pointer: string) => Writer | undefined} what wrote the field at a pointer into the resource */
export function writerAt(resource, pointer) {
  return writersOf(resource).find(([path]) => pointerOf(path) === pointer)?.[1];
}

/** @type {(written: {origins?: string}) => [path: string, writer: Writer][]} */
function writersOf({ origins = '{}' }) {
  /** @type {Record<string, Writer>} */
  const writers = JSON.parse(origins);
  return Object.entries(writers).map(([path, writer]) => {
    // The server names a base as a whole, and the field has the same path in it.
    const isBase = writer.pointer.endsWith('/base');
    return [path, isBase ? { pointer: writer.pointer + pointerOf(path) } : writer];
  });
}

/** @param {string} path */
function pointerOf(path) {
  return joinPointer(splitPath(path).map(String));
}
