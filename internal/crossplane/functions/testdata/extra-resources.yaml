path: /v1/render?objects=false
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {stage: prod, size: 3}}
  requiredResources:
  - {apiVersion: x/v1, kind: Zone, metadata: {name: west, namespace: a, labels: {stage: prod}}}
  - {apiVersion: x/v1, kind: Zone, metadata: {name: east, namespace: b, labels: {stage: prod}}}
---
- name: matches are sorted by name, and replace what the key held
  request:
    composition:
      spec:
        pipeline:
        - step: extra
          functionRef: {name: function-extra-resources}
          input:
            spec:
              extraResources:
              - {apiVersion: x/v1, kind: Zone, into: zones, type: Selector, selector: {matchLabels: [{key: stage, type: Value, value: prod}]}}
    context: {apiextensions.crossplane.io/extra-resources: {old: []}, other: 1}
  expect:
    /context/apiextensions.crossplane.io~1extra-resources/zones/0/metadata/name: east
    /context/apiextensions.crossplane.io~1extra-resources/zones/1/metadata/name: west
    /context/other: 1
  absent: [/context/apiextensions.crossplane.io~1extra-resources/old]

- name: a name in a namespace goes under the key given
  request:
    composition:
      spec:
        pipeline:
        - step: extra
          functionRef: {name: function-extra-resources}
          input:
            spec:
              context: {key: found}
              extraResources:
              - {apiVersion: x/v1, kind: Zone, into: zone, namespace: a, ref: {name: west}}
  expect:
    /context/found/zone/0/metadata/name: west

- name: an optional name has no key, and a selector an empty list
  request:
    composition:
      spec:
        pipeline:
        - step: extra
          functionRef: {name: function-extra-resources}
          input:
            spec:
              policy: {resolution: Optional}
              extraResources:
              - {apiVersion: x/v1, kind: Zone, into: one, ref: {name: west}}
              - {apiVersion: x/v1, kind: Zone, into: many, namespace: c, type: Selector, selector: {matchLabels: [{key: stage, type: Value, value: prod}]}}
  expect:
    /context/apiextensions.crossplane.io~1extra-resources: {many: []}

- name: an observed resource can be selected
  request:
    composition:
      spec:
        pipeline:
        - step: extra
          functionRef: {name: function-extra-resources}
          input:
            spec:
              extraResources:
              - {apiVersion: x/v1, kind: Zone, into: zone, ref: {name: mine}}
    observed: [{apiVersion: x/v1, kind: Zone, metadata: {name: mine, annotations: {crossplane.io/composition-resource-name: z}}}]
  expect:
    /context/apiextensions.crossplane.io~1extra-resources/zone/0/metadata/name: mine

- name: a selector with no labels left does nothing by itself
  request:
    composition:
      spec:
        pipeline:
        - step: extra
          functionRef: {name: function-extra-resources}
          input:
            spec:
              extraResources:
              - {apiVersion: x/v1, kind: Zone, into: none, type: Selector, selector: {matchLabels: [{key: a, valueFromFieldPath: spec.a, fromFieldPathPolicy: Optional}]}}
  expect:
    /context: {}

- name: and fails beside another
  status: 422
  request:
    composition:
      spec:
        pipeline:
        - step: extra
          functionRef: {name: function-extra-resources}
          input:
            spec:
              extraResources:
              - {apiVersion: x/v1, kind: Zone, into: zone, namespace: a, ref: {name: west}}
              - {apiVersion: x/v1, kind: Zone, into: none, type: Selector, selector: {matchLabels: [{key: a, valueFromFieldPath: spec.a, fromFieldPathPolicy: Optional}]}}
  expect:
    /code: function_failed
    /errors/0/pointer: /composition/spec/pipeline/0
    /errors/0/related/0/pointer: /composition/spec/pipeline/0/input/spec/extraResources/1
  contains: ['no labels']
