# Hints at what a path was meant to be, and the field of the step that a fault comes from.

- name: a look-alike keeps the step's pointer, and names the field
  request: {source: {region: a}, spec: [{fromFieldPath: regoin}]}
  expect:
    /warnings:
    - code: near_miss
      message: the source has no regoin; did you mean region?
      pointer: /spec/0
      related: [{relation: field, pointer: /spec/0/fromFieldPath}]

- name: a level left out, or one too many, draws a note and passes a strict request
  path: /v1/patch?strict=true
  request:
    source: {spec: {parameters: {size: 1}, region: a}}
    spec: [{fromFieldPath: spec.size}, {fromFieldPath: spec.forProvider.region}, {fromFieldPath: spec.parameters.region}, {fromFieldPath: region}]
  expect:
    /trace/0/message: the source has no spec.size; did you mean spec.parameters.size?
    /notes/0/code: near_miss
    /notes/1/message: the source has no spec.forProvider.region; did you mean spec.region?
    /notes/2/message: the source has no spec.parameters.region; did you mean spec.region?
    /notes/3/message: the source has no region; did you mean spec.region?

- name: a dotted key without brackets
  request:
    source: {data: {app.yaml: x}}
    target: {data: {app.yaml: z}}
    spec:
    - {fromFieldPath: data.app.yaml}
    - {fromFieldPath: metadata.labels.example.org/tier}
    - {type: Set, toFieldPath: data.app.yaml, value: x}
    - {type: Set, toFieldPath: metadata.annotations.example.org/tier, value: x}
  expect:
    /warnings/0/message: the source has no data.app.yaml; did you mean data[app.yaml]?
    /warnings/1/message: the source has no metadata.labels.example.org/tier; did you mean metadata.labels[example.org/tier]?
    /warnings/2/message: the write to data.app.yaml makes nested objects; did you mean data[app.yaml]?
    /warnings/3/related/0/pointer: /spec/3/toFieldPath

- name: a dotted key whose first part is a key too
  request: {source: {labels: {app: a, app.kubernetes.io/name: b}}, spec: [{fromFieldPath: labels.app.kubernetes.io/name}]}
  status: 422
  contains: ["did you mean labels[app.kubernetes.io/name]?"]

- name: a selector without its dot
  request: {target: {containers: [{name: app}]}, spec: [{type: Set, toFieldPath: "containers[name=app].image", value: x}]}
  status: 422
  expect: {/errors/0/pointer: /spec/0, /errors/0/related: [{relation: field, pointer: /spec/0/toFieldPath}]}
  contains: ["did you mean containers.[name=app].image?"]

- name: a selector without its dot, where there is no list yet
  request: {spec: [{type: Set, toFieldPath: "containers[name=app].image", value: x}]}
  expect: {/warnings/0/code: near_miss}
  contains: ["did you mean containers.[name=app].image?"]

- name: an index spelt as a key
  request: {source: {ports: [{name: a}]}, spec: [{fromFieldPath: ports.0.name}]}
  status: 422
  contains: ["did you mean ports[0].name?"]

- name: a typo in a selector's value or key
  request:
    source: {containers: [{name: db}, {name: web, image: a}]}
    target: {containers: [{name: web}]}
    spec:
    - {fromFieldPath: "containers.[name=wbe].image"}
    - {fromFieldPath: "containers.[nmae=web].image"}
    - {type: Set, toFieldPath: "containers.[name=wbe].image", value: x}
    - {type: Set, toFieldPath: "containers.[name=proxy].image", value: x}
  expect:
    /warnings/0/message: "the source has no containers.[name=wbe].image; item 1 is spelt almost so: did you mean containers.[name=web].image?"
    /warnings/1/message: the source has no containers.[nmae=web].image; did you mean containers.[name=web].image?
    /warnings/2/pointer: /spec/2
    /target/containers: [{name: web}, {name: wbe, image: x}, {name: proxy, image: x}]
  absent: [/warnings/3]

- name: a false condition shows what it read, and a true one does not
  request:
    source: {tier: free, labels: {a.b: c}, ports: [80]}
    spec:
    - {fromFieldPath: tier, when: "source.tier == 'gold' || source.labels['a.b'] == 'd' || source.ports[0] == 1 || source.?tire.hasValue()"}
    - {fromFieldPath: tier, when: source.ports.size() == 1}
  expect:
    /trace/0/reads:
    - {document: source, path: tier, found: true, value: free}
    - {document: source, path: "labels[a.b]", found: true, value: c}
    - {document: source, path: "ports[0]", found: true, value: 80}
    - {document: source, path: tire, found: false, missingAt: tire}
    /trace/1/reads: [{document: source, path: tier, found: true, value: free}]
    /notes/0/message: the source has no tire; did you mean tier?
    /notes/0/related/0/pointer: /spec/0/when
  absent: [/warnings]

- name: the steps of a set show what its false condition read
  request:
    source: {tier: free}
    spec:
      patchSets: [{name: s, patches: [{fromFieldPath: a}]}]
      patches: [{type: PatchSet, patchSetName: s, when: source.tier == 'gold'}]
  expect: {/trace/0/code: condition_false, /trace/0/reads/0/value: free}

- name: a failure names its transform
  request: {source: {a: x}, spec: [{fromFieldPath: a, transforms: [{type: string, string: {fmt: "%s"}}, {type: math, math: {multiply: 2}}]}]}
  status: 422
  expect: {/errors/0/pointer: /spec/0, /errors/0/related/0/pointer: /spec/0/transforms/1}

- name: a failure names its operation
  request: {spec: [{type: JSONPatch, patch: [{op: add, path: /a, value: 1}, {op: remove, path: /b}]}]}
  status: 422
  expect: {/errors/0/related/0/pointer: /spec/0/patch/1}

- name: a blocked step names its variable
  request:
    source: {a: x}
    spec:
    - type: CombineFromComposite
      combine: {strategy: string, variables: [{fromFieldPath: a}, {fromFieldPath: b}], string: {fmt: "%s%s"}}
      toFieldPath: c
      policy: {fromFieldPath: Required}
  status: 422
  expect: {/code: blocked, /errors/0/related/0/pointer: /spec/0/combine/variables/1/fromFieldPath}

- name: a violation is blamed on the step that wrote the value, and not on a later merge above it
  request:
    source: {bad: x, more: {k: 1}}
    spec:
    - {fromFieldPath: bad, toFieldPath: spec.size}
    - {fromFieldPath: more, toFieldPath: spec, policy: {toFieldPath: MergeObjects}}
    - {fromFieldPath: bad, toFieldPath: spec.size}
    schemas: {target: {properties: {spec: {properties: {size: {type: integer}}}}}}
  status: 422
  expect: {/errors/0/related: [{relation: writer, pointer: /spec/0}]}
