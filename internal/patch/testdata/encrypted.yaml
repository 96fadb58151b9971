# A document that SOPS has encrypted is never changed, and is checked like any other.

- name: a lone value fails
  request:
    target: &encrypted {replicas: 9, sops: &sops {mac: "ENC[AES256_GCM,data:BB==,type:str]", version: 3.9.0}}
    spec: &label [{type: Set, toFieldPath: team, value: pay}]
  status: 422
  expect: {/code: encrypted, /errors/0/pointer: /target}
  absent: [/warnings]

- name: a step that changes nothing passes
  request: {target: *encrypted, spec: [{type: Set, toFieldPath: replicas, value: 9}]}
  expect: {/target: *encrypted}
  absent: [/warnings]

- name: beside a plain document it is passed over
  request:
    targetText: &mixed "a: 1\n---\nreplicas: 9\nsops: {mac: 'ENC[AES256_GCM,data:BB==,type:str]'}\n"
    spec: *label
  expect:
    /targetText: "a: 1\nteam: pay\n---\nreplicas: 9\nsops: {mac: 'ENC[AES256_GCM,data:BB==,type:str]'}\n"
    /warnings/0/code: encrypted
    /warnings/0/pointer: /targetText/1
  absent: [/trace/1]

- name: a plain document that is not selected does not count
  request: {targetText: "kind: A\n---\nkind: B\nsops: {mac: 'ENC[x]'}\n", select: [{kind: B}], spec: *label}
  status: 422
  expect: {/code: encrypted, /errors/0/pointer: /targetText/1, /errors/0/line: 3}

- name: under a guard it fails
  request: {targetText: *mixed, spec: *label, denyWrites: [kind]}
  status: 422
  expect: {/code: encrypted}

- name: and under a step's own guard
  request: {targetText: *mixed, spec: [{type: Set, toFieldPath: team, value: pay, allowWrites: [team]}]}
  status: 422
  expect: {/code: encrypted}

- name: an Assert judges what is left, and not the change that was dropped
  request:
    targetText: *mixed
    spec:
      patchSets: [{name: cap, patches: [{type: Set, toFieldPath: replicas, value: 3}, {type: Assert, expression: target.replicas <= 5}]}]
      patches: [{type: PatchSet, patchSetName: cap}]
  status: 422
  expect: {/code: assertion_failed}

- name: and so does a schema
  request:
    targetText: *mixed
    spec: [{type: Set, toFieldPath: replicas, value: 3}]
    schemas: {target: {properties: {replicas: {maximum: 5}}}}
  status: 422
  expect: {/errors/0/pointer: /targetText/1/replicas}

- name: a key named sops is not encryption
  request: {targetText: "sops: {mac: x}\n", spec: *label}
  expect: {/targetText: "sops: {mac: x}\nteam: pay\n"}

- name: the items of an encrypted List
  request:
    target: {apiVersion: v1, kind: SecretList, items: [{a: 1}], sops: *sops}
    select: [{name: ""}]
    spec: *label
  status: 422
  expect: {/code: encrypted, /errors/0/pointer: /target/items/0}

- name: an encrypted item of a List that is patched whole
  request:
    target: &list {apiVersion: v1, kind: List, items: [{kind: A}, {kind: B, sops: *sops}]}
    spec: [{type: Set, toFieldPath: "items[1].team", value: pay}]
  status: 422
  expect: {/code: encrypted, /errors/0/pointer: /target/items/1}

- name: its neighbour may go
  request: {target: *list, spec: [{type: JSONPatch, patch: [{op: remove, path: /items/0}]}]}
  expect: {/target/items/0/kind: B}

- name: an alias that follows does not reach into it
  request:
    targetText: "apiVersion: v1\nkind: List\nitems:\n- {kind: A, v: &v 1}\n- {kind: B, v: *v, sops: {mac: 'ENC[x]'}}\n"
    select: [{kind: A}]
    aliases: follow
    spec: [{type: Set, toFieldPath: v, value: 2}]
  status: 422
  expect: {/code: encrypted}

- name: an encrypted source is not written to
  request: {source: *encrypted, target: {a: 1}, spec: [{type: ToCompositeFieldPath, fromFieldPath: a}]}
  expect: {/warnings/0/code: encrypted, /warnings/0/pointer: /source}
  absent: [/source]
