- name: from the source into the items that any target selects
  patch: |
    source: {kind: ConfigMap}
    targets: [{labels: {tier: web}}, {name: a}, {kind: Job, namespace: ops}]
    spec: [{fromFieldPath: data.size, toFieldPath: size}]
  items: |
    - {kind: ConfigMap, data: {size: large}}
    - metadata: {name: a, labels: {tier: web}}
      size: 'small' # why
    - {kind: Job, metadata: {name: b, namespace: ops}}
    - {kind: Job, metadata: {name: c}}
  want: |
    - {kind: ConfigMap, data: {size: large}}
    - metadata: {name: a, labels: {tier: web}}
      size: 'large' # why
    - {kind: Job, metadata: {name: b, namespace: ops}, size: large}
    - {kind: Job, metadata: {name: c}}
  results: [info a size - replaced the value, info b size - added the field]

- name: a source that is a target too is read as it was sent, and keeps both kinds of write
  patch: |
    source: {name: s}
    spec:
    - {fromFieldPath: v, transforms: [{type: math, math: {multiply: 2}}]}
    - {type: ToCompositeFieldPath, fromFieldPath: out}
  items: |
    - {metadata: {name: s}, v: 1}
    - {metadata: {name: t}, out: x}
  want: |
    - {metadata: {name: s}, v: 2, out: x}
    - {metadata: {name: t}, out: x, v: 2}
  results: [info s v - replaced the value, info t v - added the field, info s out - added the field]

- name: the orchestrator's annotations are neither copied nor lost
  patch: |
    source: {name: s}
    targets: [{name: t}]
    spec: [{fromFieldPath: metadata.annotations}]
  items: |
    - metadata: {name: s, annotations: {config.kubernetes.io/path: s.yaml, new: a}}
    - metadata: {annotations: {old: b, config.kubernetes.io/path: 't.yaml'}, name: t}
  want: |
    - metadata: {name: s, annotations: {config.kubernetes.io/path: s.yaml, new: a}}
    - metadata: {annotations: {config.kubernetes.io/path: 't.yaml', new: a}, name: t}
  results: [info t metadata.annotations - replaced the value]

- name: a write to one of them is ignored
  patch: |
    spec: [{type: MergePatch, patch: {metadata: {annotations: {config.kubernetes.io/index: '9'}}}}]
  items: |
    - metadata: {annotations: {config.kubernetes.io/index: '0'}}
  results: ["warning - /functionConfig/spec/0: metadata.annotations[config.kubernetes.io/index] is the orchestrator's, so it was left as it is"]

- name: a strategic merge keeps the comments of the items that it moves
  patch: |
    spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: proxy}]}}}]
  items: |
    - apiVersion: v1
      kind: Pod
      spec:
        containers:
        # the application
        - name: app
          image: 'shop' # pinned
        - name: logs
  want: |
    - apiVersion: v1
      kind: Pod
      spec:
        containers:
        - name: proxy
        # the application
        - name: app
          image: 'shop' # pinned
        - name: logs
  results: ["info spec.containers[0] - added the field"]

- name: a search that matches in one target draws no warning from the others
  patch: |
    spec: [{type: SearchReplace, byValue: x, putValue: z}, {type: SearchReplace, byValue: other}]
  strict: true
  items: |
    - a: other
    - a: x
  want: |
    - a: other
    - a: z
  results: [info a - the field matches, info a - replaced the value]

- name: a warning is told once
  patch: &typo |
    source: {name: s}
    spec: [{fromFieldPath: regoin}, {fromFieldPath: region}]
  items: &regions |
    - {metadata: {name: s}, region: eu}
    - {metadata: {name: t}}
  want: |
    - {metadata: {name: s}, region: eu}
    - {metadata: {name: t}, region: eu}
  results:
  - info s region - the field has this value already
  - "warning s - /functionConfig/spec/0: the source has no regoin; did you mean region?"
  - info t region - added the field

- name: and fails a strict run, which changes nothing
  patch: *typo
  strict: true
  items: *regions
  failure: strict_warning
  results: ["error s - /functionConfig/spec/0: near_miss: the source has no regoin; did you mean region?"]

- name: a target that selects nothing
  patch: "targets: [{name: none}]\nspec: []"
  items: *regions
  results: ["warning - /functionConfig/targets/0: this selector fits no document"]

- name: a source with two matches
  patch: "source: {}\nspec: []"
  items: *regions
  failure: step_failed
  results: ["error - /functionConfig/source: source must select one item, and selects 2: item 0, item 1"]

- name: a step that needs a source when there is none
  patch: "spec: [{fromFieldPath: a}]"
  items: *regions
  failure: invalid_request
  results: ["error - /functionConfig/spec/0: this step uses the source, and the Patch selects none"]

- name: a misspelt selector does not select everything
  patch: "targets: [{nmae: s}]\nspec: []"
  items: *regions
  failure: invalid_request
  results: ['error - /functionConfig/targets/0/nmae: unknown field "nmae"; did you mean "name"?']

- name: an item must stay an object
  patch: "spec: [{type: JSONPatch, patch: [{op: replace, path: '', value: text}]}]"
  items: *regions
  failure: step_failed
  results: ["error s - /items/0: the patched item is a string, and must be an object"]

- name: a write to the source replaces what was there
  patch: |
    source: {name: s}
    targets: [{name: t}]
    spec: [{type: ToCompositeFieldPath, fromFieldPath: data}]
  items: |
    - {metadata: {name: s}, data: {old: a}}
    - {metadata: {name: t}, data: {new: b}}
  want: |
    - {metadata: {name: s}, data: {new: b}}
    - {metadata: {name: t}, data: {new: b}}
  results: [info s data - replaced the value]

- name: where that matches in one item does not warn, and a path goes on inside a string
  patch: |
    spec:
    - {type: Set, toFieldPath: tag, value: b, where: {repository: web}}
    - {type: Set, toFieldPath: level, value: debug, within: {fieldPath: config}}
  items: |
    - {metadata: {name: a}, image: {repository: web, tag: a}}
    - {metadata: {name: b}, config: "level: info"}
  want: |
    - {metadata: {name: a}, image: {repository: web, tag: b}}
    - {metadata: {name: b}, config: "level: debug"}
  results: [info a image.tag - replaced the value, info b config.level - replaced the value]

- name: a List among the items stands for its own items, and an empty one stays
  patch: |
    targets: [{kind: A}]
    spec: [{type: Set, toFieldPath: a, value: 1}]
  items: |
    - {apiVersion: v1, kind: List, items: []}
    - {apiVersion: v1, kind: List, items: [{kind: B}, {kind: A, metadata: {name: inner}}]}
  want: |
    - {apiVersion: v1, kind: List, items: []}
    - {apiVersion: v1, kind: List, items: [{kind: B}, {kind: A, metadata: {name: inner}, a: 1}]}
  results: [info inner a - added the field]

- name: a List that holds nothing is not dropped
  patch: "spec: []"
  items: &empty |
    - {apiVersion: v1, kind: List, items: []}
  want: *empty

- name: a List is no way round a guard
  patch: |
    denyWrites: [a]
    spec: [{type: Set, toFieldPath: a, value: 2, where: {kind: A}}]
  items: |
    - {apiVersion: v1, kind: List, items: [{kind: A, metadata: {name: inner}, a: 1}]}
  failure: forbidden_write
  results: ["error inner - /functionConfig/spec/0: the step changes a, which is among the paths that /functionConfig/denyWrites denies"]
