path: /v1/render?objects=false
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {stage: prod, size: 3}}
  requiredResources:
  - apiVersion: apiextensions.crossplane.io/v1beta1
    kind: EnvironmentConfig
    metadata: {name: base, labels: {stage: prod}}
    data: {rank: 10, net: {mtu: 1400, zone: a}}
  - apiVersion: apiextensions.crossplane.io/v1beta1
    kind: EnvironmentConfig
    metadata: {name: site, labels: {stage: prod, site: north}}
    data: {rank: 9, net: {zone: b}}
  - {apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: empty}}
---
- name: configs win over the incoming environment, and that over the defaults
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {defaultData: {a: 1, b: 1, rank: 1}, environmentConfigs: [{ref: {name: base}}, {ref: {name: site}}]}}
    environment: {b: 2, rank: 2}
  expect:
    /environment: {a: 1, b: 2, rank: 9, net: {mtu: 1400, zone: b}}
    /context/apiextensions.crossplane.io~1environment/kind: Environment
    /trace/1/type: Function
    /trace/1/reads/0/path: environment-config-0
    /trace/1/writes/0/document: context
  absent: [/warnings]

- name: data goes to toFieldPath
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{ref: {name: site}, toFieldPath: "sites[0]"}]}}
  expect:
    /environment: {sites: [{rank: 9, net: {zone: b}}]}

- name: two paths that set one field have no sure order
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{ref: {name: base}}, {ref: {name: site}, toFieldPath: net.zone}]}}
  expect:
    /warnings/0/code: function_defect
    /warnings/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/1

- name: a missing name fails
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{ref: {name: nowhere}}]}}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0
  contains: ['nowhere']

- name: an optional name may be missing
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {policy: {resolution: Optional}, defaultData: {a: 1}, environmentConfigs: [{ref: {name: nowhere}}]}}
  expect:
    /environment: {a: 1}

- name: a config with no data fails
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{ref: {name: empty}}]}}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0
  contains: ['is absent, not an object']

- name: a single match is needed whatever the policy
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {policy: {resolution: Optional}, environmentConfigs: [{type: Selector, selector: {matchLabels: [{key: stage, type: Value, value: prod}]}}]}}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0
  contains: ['2 of the required resources']

- name: several are sorted by a number and cut
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{type: Selector, selector: {mode: Multiple, sortByFieldPath: data.rank, maxMatch: 1, matchLabels: [{key: stage, valueFromFieldPath: spec.stage}]}}]}}
  expect:
    /environment/rank: 9
    /trace/0/reads/0/path: composite.resource.spec.stage
  absent: [/environment/net/mtu]

- name: objects cannot be sorted
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{type: Selector, selector: {mode: Multiple, sortByFieldPath: data.net, matchLabels: [{key: stage, type: Value, value: prod}]}}]}}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0
  contains: ['all strings or all numbers']

- name: too few fail
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{type: Selector, selector: {mode: Multiple, minMatch: 3, matchLabels: [{key: stage, type: Value, value: prod}]}}]}}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0
  contains: ['at least 3']

- name: a label must be a string of the XR
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{type: Selector, selector: {matchLabels: [{key: size, valueFromFieldPath: spec.size}]}}]}}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0/selector/matchLabels/0
  contains: ['is an integer']

- name: defaults are ignored when no label is left
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {defaultData: {a: 1}, environmentConfigs: [{type: Selector, selector: {matchLabels: [{key: site, valueFromFieldPath: spec.site, fromFieldPathPolicy: Optional}]}}]}}
  expect:
    /environment: {}
    /warnings/0/code: function_defect

- name: an environment stands for the configs where nothing is said of the cluster
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {defaultData: {a: 1}, environmentConfigs: [{ref: {name: nowhere}}]}}
    requiredResources: null
    environment: {b: 2}
  expect:
    /environment: {b: 2, a: 1}
  absent: [/warnings]

- name: with neither, a needed config is warned of
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{ref: {name: nowhere}}]}}
    requiredResources: null
  expect:
    /warnings/0/code: no_match
  contains: [nowhere]

- name: an empty list says that the cluster holds nothing
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{ref: {name: base}}]}}
    requiredResources: []
    environment: {b: 2}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0
  contains: ['base']

- name: a config of another version is pointed out
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {policy: {resolution: Optional}, environmentConfigs: [{ref: {name: old}}]}}
    requiredResources: [{apiVersion: apiextensions.crossplane.io/v1alpha1, kind: EnvironmentConfig, metadata: {name: old}}]
  expect:
    /notes/0/code: no_match
  contains: [versions are not converted]

- name: a misspelt field is refused
  status: 400
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{ref: {name: base}, toFeildPath: a}]}}
  expect:
    /errors/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0/toFeildPath
  contains: [toFieldPath]

- name: a missing ref is refused
  status: 400
  request:
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {spec: {environmentConfigs: [{type: Reference}]}}
  expect:
    /errors/0/pointer: /composition/spec/pipeline/0/input/spec/environmentConfigs/0/ref
