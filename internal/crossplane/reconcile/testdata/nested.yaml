request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {region: north}}
  input:
    resources:
    - name: net
      base: {apiVersion: example.org/v1, kind: XNet, metadata: {name: net-1}}
      patches: [{fromFieldPath: spec.region}, {type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: status.netID}]
  compositions:
  - metadata: {name: plain, labels: {tier: tin}}
    spec:
      compositeTypeRef: {apiVersion: example.org/v1, kind: XNet}
      resources:
      - name: net
        base: {apiVersion: x.org/v1, kind: VPC}
        patches: [{fromFieldPath: spec.region}, {fromFieldPath: spec.mtu}, {type: ToCompositeFieldPath, fromFieldPath: status.id}]
---
- name: a composed XR is rendered in turn, with its XRD's defaults and its parent's label
  request:
    definitions:
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XNet}
        versions:
        - name: v1
          schema: {openAPIV3Schema: {properties: {spec: {type: object, properties: {region: {type: string}, mtu: {type: integer, default: 1400}}}}}}
  expect:
    /resources/0/children/resources/0/desired/spec: {region: north, mtu: 1400}
    /resources/0/children/resources/0/action: create
    /resources/0/children/resources/0/object/metadata/labels/crossplane.io~1composite: shop
    /resources/0/children/resources/0/object/metadata/ownerReferences/0/name: net-1
    /resources/0/ready: false
    /trace/2/pointer: /compositions/0/spec/resources/0/patches/0

- name: it is rendered with no objects too
  options: [noObjects]
  expect: {/resources/0/children/resources/0/desired/spec/region: north}
  absent: [/resources/0/object, /resources/0/children/composite/object, /resources/0/children/resources/0/object]

- name: observed resources go to their controllers, and readiness and status come up
  request:
    observed:
    - {apiVersion: example.org/v1, kind: XNet, metadata: {name: net-1, annotations: {crossplane.io/composition-resource-name: net}}}
    - apiVersion: x.org/v1
      kind: VPC
      metadata:
        name: vpc-1
        annotations: {crossplane.io/composition-resource-name: net}
        ownerReferences: [{apiVersion: example.org/v1, kind: XNet, name: net-1, uid: u-2, controller: true}]
      status: {id: v-7, conditions: [{type: Ready, status: "True"}]}
  options: [settle]
  expect:
    /resources/0/children/resources/0/action: update
    /resources/0/ready: true
    /composite/ready: true
    /composite/object/status/netID: v-7
    /settled: true

- name: what a settled render makes is still to be created
  options: [settle]
  expect: {/resources/0/action: create, /resources/0/children/resources/0/action: create, /settled: true}

- name: a selector chooses the Composition, and one that is not used may call any function
  request:
    input: {resources: [{name: net, base: {apiVersion: example.org/v1, kind: XNet, spec: {compositionSelector: {matchLabels: {tier: gold}}}}}]}
    compositions:
    - spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XNet}, pipeline: [{step: s, functionRef: {name: function-kcl}}]}
    - metadata: {labels: {tier: gold}}
      spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XNet}, resources: [{name: fast, base: {apiVersion: x.org/v1, kind: VPC}}]}
  expect: {/resources/0/children/resources/0/name: fast}
  absent: [/notes]

- name: one that is used may not
  request:
    compositions:
    - spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XNet}, pipeline: [{step: s, functionRef: {name: function-kcl}}]}
  expect: {/code: unsupported_function, /errors/0/pointer: /compositions/0/spec/pipeline/0/functionRef/name}

- name: a reference to a Composition that was not given warns
  request:
    input: {resources: [{name: net, base: {apiVersion: example.org/v1, kind: XNet, spec: {crossplane: {compositionRef: {name: other}}}}}]}
  absent: [/resources/0/children]
  warnings: [no_match]

- name: nesting ends
  request:
    compositions:
    - spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XNet}, resources: [{name: more, base: {apiVersion: example.org/v1, kind: XNet}}]}
  expect: {/code: limit_exceeded, /errors/0/pointer: /compositions/0/spec/resources/0}
  contains: ['more than 10 levels']

- name: a nested XR of its parent's kind is held to the same XRD
  request:
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XApp}
        versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {type: object, properties: {region: {type: string}}}}}}}]
    input: {resources: [{name: inner, base: {apiVersion: example.org/v1, kind: XApp, spec: {region: 7}}}]}
    compositions:
    - spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}, resources: [{name: vpc, base: {apiVersion: x.org/v1, kind: VPC}}]}
  expect: {/resources/0/errors/0/pointer: /spec/region}
  absent: [/resources/0/children]
