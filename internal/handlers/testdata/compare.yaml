# POST /v1/compare. How items are paired is in document/compare.

- name: equal in another key order
  path: /v1/compare
  request: {before: {a: 1, b: 2}, after: {b: 2, a: 1}}
  expect: {/equal: true, /changes: []}

- name: null is a document
  path: /v1/compare
  request: {before: null, after: {}}
  expect: {/equal: false, /changes: [{op: replace, path: "", before: null, after: {}}]}

- name: both documents are required
  path: /v1/compare
  request: {before: {}}
  status: 400
  contains: [after]

- name: a schema gives keys and secrets, in either dialect
  path: /v1/compare
  request:
    before: &before {users: [{id: 1, key: made-up-1}, {id: 2, key: made-up-2}]}
    after: &after {users: [{id: 2, key: made-up-3}]}
    schema: &schema
      properties:
        users:
          x-kubernetes-list-type: map
          x-kubernetes-list-map-keys: [id]
          items: {properties: {id: {type: integer}, key: {writeOnly: true}}}
  expect: &hidden
    /changes:
    - {op: remove, path: "users.[id=1]", before: {id: 1, key: (secret)}}
    - {op: replace, path: "users.[id=2].key", before: (secret), after: (secret)}

- name: and so does a JSON Schema
  path: /v1/compare
  request: {before: *before, after: *after, schema: {<<: *schema, $schema: "https://json-schema.org/draft/2020-12/schema"}}
  expect: *hidden

- name: a built-in kind has its own keys
  path: /v1/compare
  request:
    before: {apiVersion: v1, kind: Pod, spec: {containers: [{name: a, volumeMounts: [{name: v, mountPath: /a}, {name: v, mountPath: /b}]}]}}
    after: {apiVersion: v1, kind: Pod, spec: {containers: [{name: a, volumeMounts: [{name: w, mountPath: /b}]}]}}
  expect: {/changes/1/path: "spec.containers.[name=a].volumeMounts.[mountPath=/b].name"}

- name: a redacted key is in no path
  path: /v1/compare
  request:
    before: {users: [{name: made-up, size: 1}]}
    after: {users: [{name: made-up, size: 2}]}
    redact: ["users[*].name"]
  expect: {/changes: [{op: replace, path: "users[0].size", before: 1, after: 2}]}

- name: secrets are shown on request
  path: /v1/compare?secrets=show
  request: &secret {before: {kind: Secret, data: {a: b2xk}}, after: {kind: Secret, data: {a: bmV3}}}
  expect: {/changes: [{op: replace, path: data.a, before: b2xk, after: bmV3}]}

- name: a JSON Patch holds true values, and tests first
  path: /v1/compare?format=json-patch
  request: *secret
  expect: {/equal: false, /patch: [{op: test, path: /data/a, value: b2xk}, {op: replace, path: /data/a, value: bmV3}]}

- name: a merge patch
  path: /v1/compare?format=merge-patch
  request: *secret
  expect: {/patch: {data: {a: bmV3}}}

- name: a merge patch cannot say null
  path: /v1/compare?format=merge-patch
  request: {before: {}, after: {a: null}}
  status: 422
