# ?changes=true and ?diff=true. How items are paired is in document/compare.

- name: only the net change is listed, with the last step that wrote there
  path: &changes /v1/patch?changes=true&trace=none
  request:
    target: {a: 1, b: 1, c: {d: 1}}
    spec:
    - {type: Set, toFieldPath: t, value: 1}
    - {type: Set, toFieldPath: b, value: 2}
    - {type: Set, toFieldPath: c.d, value: 2}
    - {type: Set, toFieldPath: b, value: 3}
    - {type: Remove, fieldPath: t}
    - {type: MergePatch, patch: {a: 1, c: {e: 1}}}
  expect:
    /changes:
    - {op: replace, path: b, before: 1, after: 3, step: 3}
    - {op: replace, path: c.d, before: 1, after: 2, step: 2}
    - {op: add, path: c.e, after: 1, step: 5}

- name: no change is an empty list
  path: *changes
  request: {spec: []}
  expect: {/changes: []}

- name: a step is followed through the shifting of a list
  path: *changes
  request:
    target: {l: [{name: a, k: x}, {name: b, k: x}, {name: c, v: 1}, {name: d}, {name: e}, {name: f}]}
    spec:
    - {type: Set, toFieldPath: "l.[name=c].v", value: 2}
    - {type: Remove, fieldPath: "l.[k=x]"}
    - {type: JSONPatch, patch: [{op: add, path: /l/0, value: {name: z}}]}
    - {type: Remove, fieldPath: "l[2]"}
    - {type: JSONPatch, patch: [{op: move, from: /l/3, path: /l/1}]}
    - {fromFieldPath: more, default: [{name: g}], toFieldPath: l, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
    source: {}
  expect:
    /changes:
    - {op: remove, path: "l.[name=a]", before: {name: a, k: x}, step: 1}
    - {op: remove, path: "l.[name=b]", before: {name: b, k: x}, step: 1}
    - {op: replace, path: "l.[name=c].v", before: 1, after: 2, step: 0}
    - {op: remove, path: "l.[name=d]", before: {name: d}, step: 3}
    - {op: move, path: "l.[name=f]", step: 4}
    - {op: add, path: "l.[name=z]", after: {name: z}, step: 2}
    - {op: add, path: "l.[name=g]", after: {name: g}, step: 5}

- name: steps count as in the trace, through patch sets, where and within
  path: *changes
  request:
    target: {one: {k: x}, two: {k: x}, text: "a: 1\n"}
    spec:
      patchSets: [{name: s, patches: [{type: Set, toFieldPath: p, value: 1}, {type: Set, toFieldPath: q, value: 1}]}]
      patches:
      - {type: PatchSet, patchSetName: s, when: "false"}
      - {type: PatchSet, patchSetName: s, where: {k: x}}
      - {type: Set, toFieldPath: a, value: 2, within: {fieldPath: text}}
  expect: {/changes/0/step: 2, /changes/1/step: 3, /changes/2/step: 2, /changes/3/step: 3, /changes/4/path: text, /changes/4/step: 4}

- name: a merge that puts an item in front names no other, and hides a secret that it shifts
  path: /v1/patch?changes=true&diff=true
  request:
    target: {apiVersion: v1, kind: Pod, spec: {containers: [{name: app, env: [{name: A, value: untouched}, {name: PW, value: old}]}]}}
    redact: ["spec.containers[*].env.[name=PW].value"]
    spec:
    - {type: StrategicMergePatch, patch: {spec: {containers: [{name: app, env: [{name: NEW, value: z}, {name: PW, value: new}]}]}}}
  expect:
    /diff:
    - {op: add, path: /spec/containers/0/env/0, value: {name: NEW, value: z}}
    - {op: replace, path: /spec/containers/0/env/2/value, value: new}
    /changes:
    - {op: replace, path: "spec.containers.[name=app].env.[name=PW].value", before: (secret), after: (secret), step: 0}
    - {op: add, path: "spec.containers.[name=app].env.[name=NEW]", after: {name: NEW, value: z}, step: 0}
    /trace/0/writes/1: {document: target, path: "spec.containers[0].env[2].value", op: replace, before: (secret), after: (secret)}

- name: in a stream each change has its document, and steps count from 0 in each
  path: *changes
  request: &stream
    targetText: "a: 3\n---\na: 2\n"
    spec: [{type: Set, toFieldPath: a, value: 3}]
  expect: {/changes: [{op: replace, path: a, before: 2, after: 3, step: 0, targetIndex: 1}]}

- name: a stream has no diff
  path: /v1/patch?diff=true
  request: *stream
  status: 400
  contains: [changes=true]

- name: a change of spelling or of tag is a change
  path: *changes
  request:
    targetText: "a: 1.10\nb: !Ref Web\n"
    spec: [{type: MergePatch, patch: {a: 1.1, b: Web}}]
  expect: {/changes/0/beforeText: "1.10", /changes/0/afterText: "1.1", /changes/1/beforeText: '!Ref "Web"', /changes/1/afterText: '"Web"'}

- name: an alias that follows its anchor has changed too
  path: *changes
  request:
    targetText: "a: &size 1\nb: *size\n"
    aliases: follow
    spec: [{type: Set, toFieldPath: a, value: 2}, {type: Set, toFieldPath: c, value: 3}]
  expect: {/changes/2: {op: replace, path: b, before: 1, after: 2, step: 0, targetIndex: 0}}

- name: a diff cannot hold a tag
  path: /v1/patch?diff=true
  request:
    targetText: "a: !Ref X\n"
    spec: [{type: Move, fromFieldPath: a, toFieldPath: b}]
  status: 422
  contains: [cannot hold the tag]
