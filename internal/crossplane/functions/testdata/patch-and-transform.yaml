path: /v1/render?objects=false&origins=true
request:
  composite:
    apiVersion: example.org/v1
    kind: XApp
    metadata: {name: shop}
    spec: {size: 3, million: 1000000, huge: 9007199254740993, ratio: 5.5, cpu: 700m, zones: [a, b], none: [], tags: {team: pay}}
---
- name: origins name the base, the patch and the merge, across steps
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.tags, policy: {toFieldPath: MergeObjects}}
              - {fromFieldPath: spec.zones}
        - step: patch-again
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: a, patches: [{fromFieldPath: spec.size, toFieldPath: "spec.zones[1]"}]}]}
  expect:
    /resources/0/origins:
      apiVersion: {pointer: /composition/spec/pipeline/0/input/resources/0/base}
      kind: {pointer: /composition/spec/pipeline/0/input/resources/0/base}
      spec.tags.own: {pointer: /composition/spec/pipeline/0/input/resources/0/base}
      spec.tags.team: {pointer: /composition/spec/pipeline/0/input/resources/0/patches/0}
      spec.list: {pointer: /composition/spec/pipeline/0/input/resources/0/base}
      spec.zones[0]: {pointer: /composition/spec/pipeline/0/input/resources/0/patches/1}
      spec.zones[1]: {pointer: /composition/spec/pipeline/1/input/resources/0/patches/0}

- name: the path of an origin may hold any character
  request:
    composition:
      spec:
        resources: [{name: a, base: {apiVersion: x/v1, kind: Part, 'a"b\c': 1}}]
  expect:
    '/resources/0/origins/a"b\c': {pointer: /composition/spec/resources/0/base}

- name: a blocked resource is a result too
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.size}
              - {fromFieldPath: status.id, policy: {fromFieldPath: Required}}
  expect:
    /results/0/severity: Warning
  contains: ['patch at index 1 has', 'status: no such field']

- name: a number under %d is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.size, toFieldPath: spec.out, transforms: [{type: string, string: {type: Format, fmt: "%d"}}]}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [float64=3]

- name: unless it was made an integer
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.size, toFieldPath: spec.out, transforms: [{type: convert, convert: {toType: int64}}, {type: string, string: {type: Format, fmt: "%d"}}]}
  absent: [/notes]

- name: a small number under %v is the same in both
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.size, toFieldPath: spec.out, transforms: [{type: string, string: {type: Format, fmt: "%v"}}]}
  absent: [/notes]

- name: a quantity is judged by the text that the transform before it made
  request:
    composition:
      spec:
        resources:
        - name: a
          base: {apiVersion: x/v1, kind: Part}
          patches:
          - fromFieldPath: spec.cpu
            transforms: [{type: map, map: {700m: 2Gi}}, {type: convert, convert: {toType: float64, format: quantity}}]
  expect: {/resources/0/desired/spec/cpu: 2147483648}
  absent: [/notes]

- name: a million is not
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {type: CombineFromComposite, toFieldPath: spec.out, combine: {strategy: string, variables: [{fromFieldPath: spec.million}], string: {fmt: "%v"}}}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: ["1e+06"]

- name: an integer past 2^53 is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.huge}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [rounds]

- name: so is one deep inside a value
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec, toFieldPath: spec.all}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [rounds]

- name: a wildcard over an odd key is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {"a[0]": x}, list: []}}
              patches:
              - {fromFieldPath: spec.cpu, toFieldPath: "spec.tags[*]"}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [wildcard]

- name: a long separator is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.zones, toFieldPath: spec.out, transforms: [{type: string, string: {type: Join, join: {separator: ", "}}}]}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [separator]

- name: a clamp of a fraction is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.ratio, toFieldPath: spec.out, transforms: [{type: math, math: {type: ClampMax, clampMax: 5}}]}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [clamp]

- name: an inexact quantity is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.cpu, toFieldPath: spec.out, transforms: [{type: convert, convert: {toType: float64, format: quantity}}]}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [quantity]

- name: a map to null is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.cpu, toFieldPath: spec.out, transforms: [{type: map, map: {700m: null}}]}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [gives null]

- name: an empty list appended to another is noted
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {tags: {own: x}, list: []}}
              patches:
              - {fromFieldPath: spec.none, toFieldPath: spec.list, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /notes/0/code: not_portable
    /notes/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  contains: [empty list]
