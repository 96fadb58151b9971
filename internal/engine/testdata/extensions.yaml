# when, default, cel and selectors.

- name: when decides for each step
  request:
    source: {a: 3}
    spec: [{fromFieldPath: a, when: source.a > 5}, {fromFieldPath: a, toFieldPath: b, when: source.a < 5.5}]
  expect: {/target: {b: 3}, /trace/0/status: skipped, /trace/0/code: condition_false}

- name: when sees what earlier steps wrote, and needs no source unless it names one
  request:
    spec: [{type: MergePatch, patch: {a: 1}}, {type: MergePatch, patch: {b: 2}, when: has(target.a) && !has(environment.x)}]
  expect: {/target: {a: 1, b: 2}}

- name: when on a patch set is decided once
  request:
    source: {a: 1, b: 2}
    spec:
      patchSets: [{name: s, patches: [{fromFieldPath: a}, {fromFieldPath: b}]}]
      patches: [{type: PatchSet, patchSetName: s, when: "!has(target.a)"}, {type: PatchSet, patchSetName: s, when: "false"}]
  expect: {/target: {a: 1, b: 2}, /trace/2/code: condition_false, /trace/3/code: condition_false}

- name: when that names the source needs one
  request: {spec: [{type: MergePatch, patch: {}, when: source.a}]}
  status: 400
  expect: {/errors/0/pointer: /source}

- name: when that names no known variable
  request: {source: {}, spec: [{fromFieldPath: a, when: sorce.a}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/when}

- name: when that can never be a boolean
  request: {source: {}, spec: [{fromFieldPath: a, when: 1 + 1}]}
  status: 400

- name: when that turns out not to be a boolean
  request: {source: {a: 1}, spec: [{fromFieldPath: a, when: source.a}]}
  status: 422
  expect: {/code: step_failed}

- name: when on an absent field fails and names it
  request: {source: {}, spec: [{fromFieldPath: a, when: source.stage == 'prod'}]}
  status: 422
  contains: ["no such key: stage"]

- name: default goes through the transforms
  request: {source: {}, spec: [{fromFieldPath: gb, toFieldPath: mb, default: 2, transforms: [{type: math, math: {multiply: 1024}}]}]}
  expect: {/target: {mb: 2048}, /trace/0/reads: [{document: source, path: gb, found: false, missingAt: gb, default: 2}]}

- name: default does not stand in for null or the empty string, and may be null itself
  request:
    source: {a: null, b: ""}
    spec: [{fromFieldPath: a, default: 1}, {fromFieldPath: b, default: 1}, {fromFieldPath: c, default: null}]
  expect: {/target: {a: null, b: "", c: null}}

- name: default in a combine variable
  request:
    source: {a: x}
    spec:
    - type: CombineFromComposite
      combine: {strategy: string, string: {fmt: "%s-%s"}, variables: [{fromFieldPath: a}, {fromFieldPath: b, default: z}]}
      toFieldPath: o
  expect: {/target: {o: x-z}}

- name: default with Required
  request: {source: {}, spec: [{fromFieldPath: a, default: 1, policy: {fromFieldPath: Required}}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/default}

- name: cel sees the three documents
  request:
    source: {a: 1}
    target: {b: 2}
    environment: {c: 3}
    spec: [{fromFieldPath: a, transforms: [{type: cel, cel: {expression: value + source.a + target.b + environment.c}}]}]
  expect: {/target/a: 7}

- name: cel may put the target inside itself
  request:
    source: {v: 1}
    spec:
    - {fromFieldPath: v, toFieldPath: a.x}
    - {fromFieldPath: v, toFieldPath: a.old, transforms: [{type: cel, cel: {expression: target}}]}
    - {fromFieldPath: v, toFieldPath: a.z}
  expect: {/target: {a: {x: 1, old: {a: {x: 1}}, z: 1}}}

- name: a selector reads by a number's text
  request: {source: {ports: [{port: 80, name: http}, {port: 8080}]}, spec: [{fromFieldPath: "ports.[port=80].name", toFieldPath: o}]}
  expect: {/target: {o: http}}

- name: a selector that reads nothing is missing
  request: {source: {l: [{k: a}]}, spec: [{fromFieldPath: "l.[k=b].v", toFieldPath: o}]}
  expect: {/trace/0/status: skipped, /trace/0/reads/0/missingAt: "l.[k=b]"}

- name: a selector that reads two fails
  request: {source: {l: [{k: a}, {k: a}]}, spec: [{fromFieldPath: "l.[k=a]", toFieldPath: o}]}
  status: 422

- name: a selector writes to every match
  request: {source: {v: 1}, target: {l: [{k: a}, {k: b}, {k: a}]}, spec: [{fromFieldPath: v, toFieldPath: "l.[k=a].v"}]}
  expect: {/target/l: [{k: a, v: 1}, {k: b}, {k: a, v: 1}], /trace/0/writes/1/path: "l[2].v"}

- name: selectors make the lists and items that are not there
  request: {source: {v: x}, spec: [{fromFieldPath: v, toFieldPath: "c.[name=app].ports.[port=80].protocol"}]}
  expect: {/target: {c: [{name: app, ports: [{port: 80, protocol: x}]}]}}

- name: a new item's key is a string if its neighbours' are
  request: {source: {v: x}, target: {l: [{id: "7"}]}, spec: [{fromFieldPath: v, toFieldPath: "l.[id=8].v"}]}
  expect: {/target/l/1: {id: "8", v: x}}

- name: a selector on an object fails
  request: {source: {v: x}, target: {l: {}}, spec: [{fromFieldPath: v, toFieldPath: "l.[k=a].v"}]}
  status: 422

- name: without its dot a selector is a key, as in Crossplane
  request: {source: {v: x}, spec: [{fromFieldPath: v, toFieldPath: "m[name=B]"}]}
  expect: {/target: {m: {name=B: x}}}
