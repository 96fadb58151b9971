// The shapes that the server sends. Those of /v1 are spelt out in api/openapi.yaml.

/** @typedef {string} JSONText A document value, left as the text that the server wrote. */
/** @typedef {'source' | 'target' | 'environment'} Role */

/** @typedef {{document: string, path: string, within?: string, found: boolean, missingAt?: string, value?: JSONText, default?: JSONText}} Read */
/** @typedef {{document: string, path: string, within?: string, op: string, before?: JSONText, after?: JSONText}} Write */

/**
 * @typedef {object} Entry
 * @property {number} step
 * @property {string} pointer
 * @property {string} type
 * @property {string} status
 * @property {string} [name]
 * @property {number} [targetIndex]
 * @property {string} [resource]
 * @property {string} [pipelineStep]
 * @property {string} [code]
 * @property {string} [message]
 * @property {Read[]} [reads]
 * @property {{type: string, output?: JSONText}[]} [transforms]
 * @property {Write[]} [writes]
 * @property {string[]} [nestedIn]
 * @property {Resource} [xr] the nested XR that nestedIn names; the page adds it
 */

/** @typedef {{relation: string, pointer: string}} Related */
/** @typedef {{pointer: string, message: string, code?: string, line?: number, column?: number, related?: Related[]}} Fault */

/** @typedef {{object?: JSONText, ready: boolean, connectionDetails: JSONText, origins?: JSONText}} Composite */

/**
 * @typedef {object} Resource
 * @property {string} name
 * @property {string} status
 * @property {string} [action]
 * @property {JSONText} [object]
 * @property {JSONText} [desired]
 * @property {JSONText} [origins]
 * @property {{document?: Role, path?: string, resource?: string}} [waitingFor] a field, or another resource
 * @property {Fault[]} [errors]
 * @property {{composite: Composite, resources: Resource[]}} [children] the render of a nested XR
 * @property {string} id its name, after those of the nested XRs above it; the page adds it
 * @property {Resource} [parent] the nested XR that composes it; the page adds it
 */

/**
 * A reply, or a problem, which alone has a code.
 * @typedef {object} Reply
 * @property {JSONText} [target]
 * @property {string} [targetText]
 * @property {JSONText} [source]
 * @property {JSONText} [environment]
 * @property {Composite} [composite]
 * @property {{object?: JSONText}} [claim]
 * @property {Resource[]} [resources]
 * @property {Entry[]} [trace]
 * @property {Fault[]} [warnings]
 * @property {Fault[]} [notes]
 * @property {{pipelineStep: string, severity: string, message: string}[]} [results]
 * @property {number} [passes]
 * @property {boolean} [settled]
 * @property {(Fault & {severity: string})[]} [findings] of /v1/lint, which the page adds to the reply of a run
 * @property {import('./problems.js').Problem[]} [differences] from the expected target; the page adds them
 * @property {Change[]} [changes] of a comparison
 * @property {{op: string, path: string, from?: string, value?: JSONText}[]} [patch] of a comparison
 * @property {{name: string, description?: string}[]} [specs] of /v1/specs
 * @property {string} [code]
 * @property {Fault[]} [errors]
 */

/** @typedef {{op: string, path: string, document?: string, before?: JSONText, after?: JSONText, beforeText?: string, afterText?: string}} Change */

/** @typedef {{name?: string, first: number, last: number, column: number, members?: Place[], items?: Place[], lines?: number[]}} Place */
/** @typedef {{value: JSONText, place: Place, text?: string, fields?: {name: string, text: string}[]}} Outline */
/** @typedef {{lines: string[], places: Place[]}} Side */
/** @typedef {{before: Side, after: Side, edits: number[][]}} Comparison */

/** @typedef {{name: string, title: string, description: string, path: string, texts: Record<string, string>, spec?: string}} Example */

/** @typedef {{path: string, parts: [field: string, text: string][]}} Request */

/** @typedef {{first: number, last: number, kind: string, label: string}} Mark Lines to point out, counted from 1. */

export {};
