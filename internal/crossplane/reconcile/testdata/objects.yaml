request:
  composite:
    apiVersion: example.org/v1
    kind: XApp
    metadata: {name: shop, uid: u-1}
    spec: {size: 3, rules: [{port: 80}]}
  crds:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: walls.x.org}
    spec:
      group: x.org
      names: {kind: Wall, plural: walls}
      scope: Cluster
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size: {type: integer, maximum: 2}
                  mode: {type: string, default: deny}
                  rules:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [port]
                    items: {type: object, required: [port], properties: {port: {type: integer}}}
---
- name: a new resource gets Crossplane's metadata, and no status
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A, metadata: {labels: {own: label}}, status: {forwards: never}}}]}
  expect:
    /resources/0/object/metadata/generateName: shop-
    /resources/0/object/metadata/name: shop-befee9f8a203 # of "u-1a"
    /resources/0/object/metadata/labels: {own: label, crossplane.io/composite: shop}
    /resources/0/object/metadata/annotations: {crossplane.io/composition-resource-name: a}
    /resources/0/object/metadata/ownerReferences:
    - {apiVersion: example.org/v1, kind: XApp, name: shop, uid: u-1, controller: true, blockOwnerDeletion: true}
    /resources/0/object/metadata/managedFields/0/manager: # the hash is of "shopXApp.example.org"
      apiextensions.crossplane.io/composed/816b82c45a9240b1697aed8066a4fd9c50e0ef6342f5ac0098342f8206dd4c15
  absent: [/resources/0/object/status, /resources/0/diff, /warnings]

- name: a long name is cut to fit, and a nested XR's resources are named after the root
  request:
    composite:
      apiVersion: example.org/v1
      kind: XApp
      metadata: {name: shop, uid: u-1, labels: {crossplane.io/composite: a123456789b123456789c123456789d123456789e123456789f123456789}}
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}
  expect: {/resources/0/object/metadata/name: a123456789b123456789c123456789d123456789e123456789-befee9f8a203}

- name: a namespaced XR keeps its resources in its namespace
  request:
    composite: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: team}}
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A, metadata: {name: own, namespace: elsewhere}}}]}
  expect: {/resources/0/object/metadata/name: own, /resources/0/object/metadata/namespace: team}
  warnings: [overridden]
  absent: [/resources/0/object/metadata/generateName]

- name: an observed resource keeps its name and its other owners, and gives the XR its uid
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}}
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: metadata.name}]}]}
    observed:
    - apiVersion: x/v1
      kind: A
      metadata:
        name: a-1
        annotations: {crossplane.io/composition-resource-name: a}
        ownerReferences: [{apiVersion: x/v1, kind: Usage, name: u, uid: u-9}, {apiVersion: example.org/v1, kind: XApp, name: shop, uid: u-7}]
  expect:
    /resources/0/desired/metadata/name: shop
    /resources/0/object/metadata/name: a-1
    /resources/0/object/metadata/ownerReferences/0/uid: u-9
    /resources/0/object/metadata/ownerReferences/1/controller: true
    /resources/0/action: update
    /composite/object/metadata/uid: u-7
    /warnings/1/code: managed_fields_missing
    /warnings/1/pointer: /observed/0
  absent: [/resources/0/object/metadata/ownerReferences/2]
  warnings: [overridden]

- name: a template that changes its kind makes another object
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: B}}]}
    observed: [{apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}, spec: {old: 1}}]
  options: [settle, diff]
  expect: {/resources/0/action: create, /resources/0/diff/0/op: add}
  absent: [/resources/0/object/spec]
  warnings: [orphaned]

- name: the CRD merges lists by key and fills in defaults
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: Wall}, patches: [{fromFieldPath: spec.rules}]}]}
    observed: [{apiVersion: x.org/v1, kind: Wall, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}, spec: {rules: [{port: 22}]}}]
  expect: {/resources/0/object/spec: {rules: [{port: 22}, {port: 80}], mode: deny}}

- name: without it a list is replaced, with a warning
  request:
    crds: []
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: Wall}, patches: [{fromFieldPath: spec.rules}]}]}
    observed: [{apiVersion: x.org/v1, kind: Wall, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}, spec: {rules: [{port: 22}]}}]
  expect: {/resources/0/object/spec: {rules: [{port: 80}]}}
  warnings: [schema_missing]

- name: but with none if it loses no item
  request:
    crds: []
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: Wall}, patches: [{fromFieldPath: spec.rules}]}]}
    observed: [{apiVersion: x.org/v1, kind: Wall, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}, spec: {rules: [{port: 80}]}}]
  expect: {/resources/0/status: rendered}

- name: a field that the CRD lacks is refused, and the patch that wrote it is named
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: Wall}, patches: [{fromFieldPath: spec.size, toFieldPath: spec.sise}]}]}
  expect:
    /resources/0/status: invalid
    /resources/0/errors/0/pointer: /spec/sise
    /resources/0/errors/0/related/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  absent: [/resources/0/object]
  contains: ['did you mean \"size\"']

- name: a resource that breaks its CRD does not sink the rest
  request:
    input:
      resources:
      - {name: big, base: {apiVersion: x.org/v1, kind: Wall}, patches: [{fromFieldPath: spec.size}]}
      - {name: mistyped, base: {apiVersion: x.org/v1, kind: Wall, spec: {size: 9}}, readinessChecks: [{type: None}]}
      - {name: fine, base: {apiVersion: x.org/v1, kind: Wall}}
    observed: [{apiVersion: x.org/v1, kind: Wall, metadata: {name: w, annotations: {crossplane.io/composition-resource-name: mistyped}}, spec: {size: 1}}]
  expect:
    /resources/name=big/status: invalid
    /resources/name=big/action: none
    /resources/name=big/errors/0/pointer: /spec/size
    /resources/name=mistyped/errors/0/pointer: /spec/size
    /resources/name=mistyped/object/spec: {size: 1}
    /resources/name=mistyped/action: none
    /resources/name=fine/status: rendered
    /composite/object/status/conditions/0/message: "Unsynced resources: big, mistyped"
  absent: [/resources/name=big/object]
  contains: ['set at /composition/spec/pipeline/0/input/resources/0/patches/0']

- name: a plain schema is no CRD
  request:
    crds: [{type: object}]
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}
  expect: {/code: invalid_request, /errors/0/pointer: /crds/0/kind}
