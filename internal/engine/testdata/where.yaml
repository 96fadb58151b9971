# where makes each object that has some values the step's target.

- name: it finds objects at any depth, and the trace gives whole paths
  request:
    target: &images
      web: {image: {repository: a/web, tag: "1"}}
      jobs: [{image: {repository: a/web, tag: "2"}}, {image: {repository: a/db, tag: "1"}}]
    spec: [{type: Set, toFieldPath: tag, value: "9", where: {repository: a/web}}]
  expect:
    /target/web/image/tag: "9"
    /target/jobs: [{image: {repository: a/web, tag: "9"}}, {image: {repository: a/db, tag: "1"}}]
    /trace/0/writes:
    - {document: target, path: web.image.tag, op: replace, before: "1", after: "9"}
    - {document: target, path: "jobs[0].image.tag", op: replace, before: "2", after: "9"}
  absent: [/trace/1, /warnings]

- name: an object must have all the values, with their types
  request:
    target: {l: [{a: {b: 1.0}, c: x}, {a: {b: "1"}, c: x}, {a: {b: 1}}, {a: 1, c: x}]}
    spec: [{type: Set, toFieldPath: hit, value: true, where: {a.b: 1, c: x}}]
  expect: {/trace/0/writes/0/path: "l[0].hit"}
  absent: [/trace/0/writes/1]

- name: the root counts, and a wildcard or a selector asks for any item
  request:
    target: {ports: [{name: a, port: 1}, {name: b, port: 2}], none: null}
    spec: [{type: Set, toFieldPath: hit, value: true, where: {"ports[*].port": 2, "ports.[name=a].port": 1, none: null}}]
  expect: {/target/hit: true}

- name: no match skips the step and warns
  request:
    target: *images
    spec: [{type: Set, toFieldPath: tag, value: "9", where: {repository: a/none}}]
  expect:
    /target: *images
    /trace/0/status: skipped
    /trace/0/code: no_match
    /warnings/0/code: no_match
    /warnings/0/pointer: /spec/0
    /warnings/0/related: [{relation: field, pointer: /spec/0/where}]

- name: a step that is switched off does not search
  request: {spec: [{type: Set, toFieldPath: a, value: 1, where: {b: 1}, when: has(environment.enabled)}]}
  expect: {/trace/0/code: condition_false}
  absent: [/warnings]

- name: a condition on the target is decided for each object
  request:
    target: *images
    spec: [{type: Set, toFieldPath: tag, value: "9", where: {repository: a/web}, when: target.tag == '2'}]
  expect: {/target/web/image/tag: "1", /target/jobs/0/image/tag: "9", /trace/0/status: applied, /trace/0/reads/0/path: web.image.tag}

- name: only paths in the target are narrowed
  request:
    source: {}
    target: *images
    spec: [{type: ToCompositeFieldPath, fromFieldPath: tag, toFieldPath: db, where: {repository: a/db}}]
  expect: {/source: {db: "1"}, /trace/0/reads/0/path: "jobs[1].image.tag", /trace/0/writes/0/path: db}

- name: a match inside another is patched first, so it cannot be moved away
  request:
    target: {kind: menu, items: [{kind: menu, items: []}]}
    spec: [{type: JSONPatch, patch: [{op: add, path: /items/0, value: back}], where: {kind: menu}}]
  expect: {/target: {kind: menu, items: [back, {kind: menu, items: [back]}]}}

- name: a step does not search what it has written
  request:
    target: {a: 1}
    spec: [{type: Set, toFieldPath: child, value: {a: 1}, where: {a: 1}}]
  expect: {/target: {a: 1, child: {a: 1}}}

- name: a failure names the object
  request:
    target: *images
    spec: [{type: Set, toFieldPath: tag.major, value: 1, where: {repository: a/db}}]
  status: 422
  contains: ["at jobs[1].image: cannot write tag.major"]

- name: a strategic merge reaches an embedded object
  request:
    target: {manifest: {apiVersion: v1, kind: Pod, spec: {containers: [{name: a}, {name: b}]}}}
    spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: b, image: x}]}}, where: {kind: Pod}}]
  expect: {/trace/0/writes: [{document: target, path: "manifest.spec.containers[1].image", op: add, after: x}]}

- name: a search that finds something in one object does not warn
  request:
    target: *images
    spec: [{type: SearchReplace, byValue: "2", putValue: "3", where: {repository: a/web}}]
  expect: {/target/jobs/0/image/tag: "3"}
  absent: [/warnings]

- name: a patch set runs whole on each object that matched at its start
  request:
    target: {l: [{old: true, name: a}, {old: true, name: b, size: 1}]}
    spec:
      patchSets:
      - name: renew
        patches:
        - {type: MergePatch, patch: {old: null}}
        - {type: ToEnvironmentFieldPath, fromFieldPath: name}
        - {type: FromEnvironmentFieldPath, fromFieldPath: name, toFieldPath: label}
        - {type: Set, toFieldPath: size, value: 2, where: {size: 1}}
        - {type: FromEnvironmentFieldPath, fromFieldPath: absent}
      patches: [{type: PatchSet, patchSetName: renew, where: {old: true}}]
  expect:
    /target/l: [{name: a, label: a}, {name: b, size: 2, label: b}]
    /trace/2/writes: [{document: target, path: "l[0].label", op: add, after: a}, {document: target, path: "l[1].label", op: add, after: b}]
    /trace/3/status: applied
    /trace/4/code: source_missing
  absent: [/trace/5, /warnings]

- name: a patch set with no match skips each step and warns once
  request:
    spec:
      patchSets: [{name: s, patches: [{type: Set, toFieldPath: a, value: 1}, {type: Set, toFieldPath: b, value: 1}]}]
      patches: [{type: PatchSet, patchSetName: s, where: {c: 1}}]
  expect: {/trace/0/code: no_match, /trace/1/code: no_match, /warnings/0/pointer: /spec/patches/0}
  absent: [/warnings/1]

- name: a step of a patch set that fails on a later object ends the trace
  request:
    target: {l: [{a: 1, size: 1}, {a: 1, size: many}]}
    spec:
      patchSets: [{name: s, patches: [{type: Assert, expression: target.size < 5, message: too large}, {type: Set, toFieldPath: b, value: 1}]}]
      patches: [{type: PatchSet, patchSetName: s, where: {a: 1}}]
  status: 422
  expect: {/code: step_failed, /errors/0/pointer: /spec/patchSets/0/patches/0, /trace/0/status: failed}
  contains: ["at l[1]: "]
  absent: [/trace/1]

- name: a later step may undo a write that where made
  request:
    target: *images
    spec:
    - {type: Set, toFieldPath: tag, value: "9", where: {repository: a/db}}
    - {type: Set, toFieldPath: tag, value: "8"}
    - {type: Set, toFieldPath: "jobs[1].image.tag", value: "7"}
  expect: {/warnings/0/code: overwritten, /warnings/0/pointer: /spec/2}
  absent: [/warnings/1]

- name: where needs a value, under a valid path
  request: {spec: [{type: Set, toFieldPath: a, value: 1, where: {}}, {type: Set, toFieldPath: a, value: 1, where: {a..b: 1}}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/where, /errors/1/pointer: /spec/1/where/a..b}

- name: a string is found though JSON escapes it, and at any depth
  request:
    target: {a: [{say: 'a "b"'}, {say: a b}], deep: [[[[[[[[[[{say: 'a "b"'}]]]]]]]]]]}
    spec: [{type: Set, toFieldPath: hit, value: true, where: {say: 'a "b"'}}]
  expect:
    /target/a: [{say: 'a "b"', hit: true}, {say: a b}]
    /target/deep/0/0/0/0/0/0/0/0/0/0/hit: true
