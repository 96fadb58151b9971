request:
  definition:
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    metadata: {name: xapps.example.org}
    spec:
      group: example.org
      names: {kind: XApp, plural: xapps}
      claimNames: {kind: App, plural: apps}
      versions:
      - name: v1
        served: true
        referenceable: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec: {type: object, properties: {region: {type: string}, regions: {type: string}, size: {type: integer, default: 1}}}
              status: {type: object, properties: {id: {type: string}}}
  claim: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: team}, spec: {region: eu}}
  input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: spec.size}]}]}
---
- name: a claim makes an XR, and keeps what is its own or Kubernetes's
  request:
    claim:
      apiVersion: example.org/v1
      kind: App
      metadata:
        name: shop
        namespace: team
        labels: {tier: web, app.kubernetes.io/name: shop}
        annotations: {note: kept, kubectl.kubernetes.io/last-applied-configuration: "{}", x.k8s.io/y: z}
      spec:
        region: eu
        resourceRef: {name: shop-x}
        compositionSelector: {matchLabels: {a: b}}
        compositeDeletePolicy: Foreground
        writeConnectionSecretToRef: {name: secret}
      status: {id: stale}
  expect:
    /composite/object/kind: XApp
    /composite/object/metadata/labels:
      {tier: web, crossplane.io/claim-name: shop, crossplane.io/claim-namespace: team, crossplane.io/composite: shop-x}
    /composite/object/metadata/annotations: {note: kept}
    /composite/object/metadata/managedFields/0/manager: apiextensions.crossplane.io/claim
    /composite/object/spec/claimRef: {apiVersion: example.org/v1, kind: App, name: shop, namespace: team}
    /composite/object/spec/compositionSelector: {matchLabels: {a: b}}
    /claim/object/spec/resourceRef: {apiVersion: example.org/v1, kind: XApp, name: shop-x}
    /resources/0/object/metadata/labels: {crossplane.io/claim-name: shop, crossplane.io/claim-namespace: team, crossplane.io/composite: shop-x}
    /resources/0/desired/spec: {size: 1}
  absent:
  - /composite/object/metadata/namespace
  - /composite/object/spec/resourceRef
  - /composite/object/spec/compositeDeletePolicy
  - /composite/object/spec/writeConnectionSecretToRef
  - /composite/object/status/id
  - /claim/object/status/id
  - /warnings

- name: only the binding and the status flow back
  request:
    composite:
      apiVersion: example.org/v1
      kind: XApp
      metadata: {name: old, labels: {own: label}, annotations: {crossplane.io/external-name: real}}
      spec: {region: us, compositionRef: {name: chosen}}
      status: {id: i-1, claimConditionTypes: [Paid], conditions: [{type: Paid, status: "True"}, {type: Private, status: "True"}]}
  expect:
    /composite/object/spec/region: eu
    /composite/object/metadata/labels/own: label
    /claim/object/metadata: {name: shop, namespace: team, annotations: {crossplane.io/external-name: real}}
    /claim/object/spec/compositionRef: {name: chosen}
    /claim/object/status/id: i-1
    /claim/object/status/conditions/1/reason: Waiting
    /claim/object/status/conditions/2: {type: Paid, status: "True"}
    /warnings/0/pointer: /composite
  absent: [/claim/object/status/claimConditionTypes, /claim/object/status/conditions/3]

- name: the XR's connection secret goes where the Composition says
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: old, uid: u-1}}
    composition:
      spec:
        writeConnectionSecretsToNamespace: system
        resources: [{base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: spec.writeConnectionSecretToRef}]}]
  expect: {/resources/0/desired/spec/writeConnectionSecretToRef: {name: u-1, namespace: system}}

- name: a field that the XRD lacks never reaches a patch
  request:
    claim: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: team}, spec: {zone: a}}
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: spec.zone}]}]}
  options: [settle]
  expect: {/warnings/0/pointer: /claim/spec/zone}
  absent: [/resources/0/desired/spec]
  warnings: [unknown_field]

- name: a status that the XRD lacks is refused
  request:
    environment: {id: i-1}
    input: {environment: {patches: [{type: ToCompositeFieldPath, fromFieldPath: id, toFieldPath: status.ID}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /composite/status/ID}
  contains: ['environment/patches/0', 'did you mean \"id\"']

- name: a field outside the status must be declared too, though it is not stored
  request:
    environment: {id: i-1}
    input: {environment: {patches: [{type: ToCompositeFieldPath, fromFieldPath: id, toFieldPath: spec.nothing}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /composite/spec/nothing}

- name: and be of the right type
  request:
    environment: {id: i-1}
    input: {environment: {patches: [{type: ToCompositeFieldPath, fromFieldPath: id, toFieldPath: spec.size}]}}
  expect: {/code: step_failed}

- name: a status of the wrong type fails
  request:
    environment: {id: 1}
    input: {environment: {patches: [{type: ToCompositeFieldPath, fromFieldPath: id, toFieldPath: status.id}]}}
  expect: {/code: schema_violation, /errors/0/pointer: /composite/status/id}
  contains: ['environment/patches/0']

- name: a field that the XRD declares is no near miss
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: spec.regions}, {fromFieldPath: spec.regoin}]}]}
  expect: {/warnings/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/1}
  warnings: [near_miss]

- name: a claim is checked
  request:
    claim: {apiVersion: example.org/v1, kind: App, metadata: {name: shop}, spec: {size: big}}
  expect: {/code: schema_violation, /errors/0/pointer: /claim/spec/size}

- name: so is an XR
  request:
    claim: null
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {size: big}}
  expect: {/code: schema_violation, /errors/0/pointer: /composite/spec/size}

- name: even beside its claim
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, status: {id: 1}}
  expect: {/code: schema_violation, /errors/0/pointer: /composite/status/id}

- name: a claim needs a definition
  request:
    definition: null
  expect: {/code: invalid_request, /errors/0/pointer: /definition}

- name: an XR is no claim
  request:
    claim: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {}}
  expect: {/code: invalid_request, /errors/0/pointer: /claim/kind}

- name: an XR serves one claim
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: old}, spec: {claimRef: {name: shop, namespace: other}}}
  expect: {/code: invalid_request, /errors/0/pointer: /composite/spec/claimRef}
