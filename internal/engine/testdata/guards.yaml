# allowWrites and denyWrites. guard_property_test.go holds their verdicts to an independent diff.

- name: a change outside the allowed paths is refused, whatever the trace level
  path: /v1/patch?trace=none
  request:
    target: &pod {apiVersion: v1, kind: Pod, spec: {containers: [{name: app, image: a}, {name: proxy, image: p}]}}
    allowWrites: [metadata.labels, "spec.containers[*].image"]
    spec:
    - {type: MergePatch, patch: {metadata: {labels: {a: b}}}}
    - {type: JSONPatch, patch: [{op: replace, path: /spec/containers/0, value: {name: app, image: b, securityContext: {privileged: true}}}]}
  status: 422
  expect:
    /code: forbidden_write
    /errors:
    - pointer: /spec/1
      path: spec.containers[0].securityContext.privileged
      message: the step changes spec.containers[0].securityContext.privileged, which is not among the paths that /allowWrites allows
      related: [{relation: other, pointer: /allowWrites}]
  absent: [/target]

- name: a null patch changes the whole target
  request: {target: *pod, allowWrites: [spec], spec: [{type: MergePatch, patch: null}]}
  status: 422
  contains: [the step changes the whole target]

- name: an empty allow list allows only what changes nothing
  request: {target: {a: 1}, allowWrites: [], spec: [{type: Set, toFieldPath: a, value: 1.0}, {type: Set, toFieldPath: a, value: 2}]}
  status: 422
  expect: {/errors/0/pointer: /spec/1}

- name: a change that the step takes back is none
  request:
    target: {a: 1}
    denyWrites: [a]
    spec: [{type: JSONPatch, patch: [{op: move, from: /a, path: /b}, {op: copy, from: /b, path: /a}]}]
  expect: {/target: {a: 1, b: 1}}

- name: a denied field cannot go with its parent
  request: {target: {rbac: {admin: false}}, denyWrites: [rbac.admin], spec: [{type: Set, toFieldPath: rbac, value: none}]}
  status: 422
  contains: ["rbac.admin, which is among the paths that /denyWrites denies"]

- name: a decoy container is refused
  request:
    target: *pod
    spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: decoy, env: []}]}}, allowWrites: ["spec.containers.[name=app].env"]}]
  status: 422
  expect: {/code: forbidden_write}

- name: a second item with an allowed key is no missing parent
  request:
    target: *pod
    allowWrites: ["spec.containers.[name=app].env"]
    spec: [{type: JSONPatch, patch: [{op: add, path: /spec/containers/-, value: {name: app, env: []}}]}]
  status: 422
  contains: ["spec.containers[2].name"]

- name: a selected item may be made, and the items that it shifts are unchanged
  request:
    target: *pod
    allowWrites: ["spec.containers.[name=log].image"]
    denyWrites: ["spec.containers.[name=app]"]
    spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: log, image: l}]}}}]
  expect: {/target/spec/containers/0: {name: log, image: l}}

- name: an index denies whatever is shifted to it
  request: {target: {l: [a, b]}, denyWrites: ["l[1]"], spec: [{type: JSONPatch, patch: [{op: add, path: /l/0, value: c}]}]}
  status: 422
  contains: ["changes l[1]"]

- name: an allowed index does not follow an item that a selector tells apart
  request:
    target: {l: [{name: a}, {name: b}]}
    allowWrites: ["l[0]", "l.[name=c]"]
    spec: [{type: Set, toFieldPath: l, value: [{name: b, admin: true}, {name: a}]}]
  status: 422
  contains: ["l[0].admin"]

- name: a selector of scalars lets its item come, and leaves the others their order
  request:
    target: {args: [a, b]}
    allowWrites: ["args.[=--debug]"]
    spec: [{type: Set, toFieldPath: args, value: [--debug, a, b]}, {type: Set, toFieldPath: args, value: [b, a]}]
  status: 422
  expect: {/errors/0/pointer: /spec/1}

- name: an apply changes managedFields, whose keys are not shown
  request:
    target: *pod
    allowWrites: [spec]
    spec: [{type: ServerSideApply, patch: {apiVersion: v1, kind: Pod, spec: {hostname: h}}}]
  status: 422
  contains: ["changes metadata.managedFields, which"]

- name: a step's guard ends with the step
  request:
    spec:
    - {type: Set, toFieldPath: a, value: 1, allowWrites: [a]}
    - {type: Set, toFieldPath: b, value: 2}
    - {type: ToEnvironmentFieldPath, fromFieldPath: b}
  expect: {/target: {a: 1, b: 2}, /environment: {b: 2}}

- name: a step cannot widen the guard of its set
  request:
    spec:
      patchSets: [{name: tenant, patches: [{type: Set, toFieldPath: b, value: 2, allowWrites: [b]}]}]
      patches: [{type: PatchSet, patchSetName: tenant, allowWrites: [a]}]
  status: 422
  expect: {/errors/0/pointer: /spec/patchSets/0/patches/0, /errors/0/related/0/pointer: /spec/patches/0/allowWrites}

- name: a guarded step may not write to the source
  request: {source: {}, target: {x: b}, spec: [{type: ToCompositeFieldPath, fromFieldPath: x, allowWrites: [x]}]}
  status: 422
  expect: {/code: forbidden_write}

- name: nor to the environment, under where either
  request: {target: {x: b}, denyWrites: [z], spec: [{type: ToEnvironmentFieldPath, fromFieldPath: x, where: {x: b}}]}
  status: 422
  contains: [may not write to the environment]

- name: the paths of the request start at the whole target, whatever where finds
  request: {target: *pod, allowWrites: [image], spec: [{type: Set, toFieldPath: image, value: b, where: {name: app}}]}
  status: 422
  contains: ["spec.containers[0].image"]

- name: beside where, allowed paths start at the match or at the whole target
  request:
    target: *pod
    spec:
    - {type: Set, toFieldPath: image, value: b, where: {name: app}, allowWrites: [image]}
    - {type: Set, toFieldPath: image, value: c, where: {name: proxy}, allowWrites: ["spec.containers[*].image"]}
    - {type: Set, toFieldPath: tty, value: true, where: {name: app}, allowWrites: [image, "spec.containers[*].image"]}
  status: 422
  expect: {/errors/0/pointer: /spec/2}
  contains: ["spec.containers[0].tty"]

- name: beside where, a denied path binds from the match
  request: {target: *pod, spec: [{type: Set, toFieldPath: image, value: b, where: {name: app}, denyWrites: [image]}]}
  status: 422
  expect: {/code: forbidden_write}

- name: and from the whole target
  request: {target: *pod, spec: [{type: Set, toFieldPath: image, value: b, where: {name: app}, denyWrites: [spec]}]}
  status: 422
  expect: {/code: forbidden_write}

- name: a patch set with where answers for all its steps
  request:
    target: *pod
    denyWrites: ["spec.containers[*].tty"]
    spec:
      patchSets: [{name: s, patches: [{type: Set, toFieldPath: tty, value: true}]}]
      patches: [{type: PatchSet, patchSetName: s, where: {name: proxy}}]
  status: 422
  expect: {/code: forbidden_write, /errors/0/pointer: /spec/patches/0, /trace/1/type: PatchSet}

- name: a path that would guard nothing is refused
  request: {denyWrites: ["containers[name=app].image", "spec.*.image", "a..b", "data['a=b']"], spec: []}
  status: 400
  expect: {/errors/0/pointer: /denyWrites/0, /errors/1/pointer: /denyWrites/1, /errors/2/pointer: /denyWrites/2}
  absent: [/errors/3]
  contains: ["containers.[name=app].image"]

- name: a guard comes as a part of a form too
  contentType: multipart/form-data; boundary=b
  text: "--b\r\nContent-Disposition: form-data; name=spec\r\n\r\n[{type: Set, toFieldPath: b, value: 1}]\r\n\
    --b\r\nContent-Disposition: form-data; name=allowWrites\r\n\r\n[a]\r\n--b--\r\n"
  status: 422
  expect: {/code: forbidden_write}

- name: an alias does not follow its anchor past a step's guard
  request:
    targetText: "size: &size 1\nlimit: *size\n"
    aliases: follow
    spec: [{type: Set, toFieldPath: size, value: 9, allowWrites: [size]}]
  expect: {/target: {size: 9, limit: 1}}

- name: nor past the request's
  request:
    targetText: "size: &size 1\nlimit: *size\n"
    aliases: follow
    denyWrites: [limit]
    spec: [{type: Set, toFieldPath: size, value: 9}]
  expect: {/target: {size: 9, limit: 1}}

- name: the guard of a KRM Patch binds its steps
  path: /v1/krm
  request:
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items: [{kind: A}]
    functionConfig: {apiVersion: fn.patchbay.dev/v1, kind: Patch, allowWrites: [a], spec: [{type: Set, toFieldPath: b, value: 1}]}
  status: 422
  expect: {/items: [{kind: A}], /results/0/severity: error}
  contains: [/functionConfig/allowWrites]

- name: and keeps the values of its aliases
  path: /v1/krm
  contentType: application/yaml
  text: |
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items: [{size: &size 1, limit: *size}]
    functionConfig: {apiVersion: fn.patchbay.dev/v1, kind: Patch, denyWrites: [limit], spec: [{type: Set, toFieldPath: size, value: 9}]}
  expect: {/items: [{size: 9, limit: 1}]}

- name: an item cannot be written out of the selector that allows it, though another selector still picks it
  request:
    target: {l: [{name: a, role: worker}]}
    allowWrites: ["l.[name=a].image", "l.[role=worker]"]
    spec: [{type: Set, toFieldPath: "l[0].role", value: admin}]
  status: 422
  expect: {/code: forbidden_write}

- name: a denied number in an unusual spelling does not deny the string of its usual one
  request:
    target: {l: [{v: "1.1"}]}
    denyWrites: ["l.[v=1.10]"]
    spec: [{type: Set, toFieldPath: "l[0].a", value: 1}]
  expect: {/target/l/0/a: 1}
