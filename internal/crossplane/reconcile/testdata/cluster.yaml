# What Crossplane and the API server refuse or alter.
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop, uid: u-1}, spec: {size: 3}}
  input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A}}]}
---
- name: a name that is no DNS subdomain is invalid, and its patch is named
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A}, patches: [{fromFieldPath: kind, toFieldPath: metadata.name}]}]}
  expect:
    /resources/0/status: invalid
    /resources/0/action: none
    /resources/0/errors/0/pointer: /metadata/name
    /resources/0/errors/0/related/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0

- name: a role may have a colon in its name, and a Service no dot
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "shop:reader"}}}
      - {name: b, base: {apiVersion: v1, kind: Service, metadata: {name: a.b, namespace: team}, spec: {ports: [{port: 80}]}}}
  expect: {/resources/0/status: rendered, /resources/1/errors/0/pointer: /metadata/name}

- name: labels, annotations and the namespace are checked
  request:
    input:
      resources:
      - name: a
        base:
          apiVersion: x.org/v1
          kind: A
          metadata: {namespace: Team, labels: {owner: a@b.org, a/b/c: x}, annotations: {"two words": x, Example.org/Fine: any text}}
  expect:
    /resources/0/errors/0/pointer: /metadata/namespace
    /resources/0/errors/1/pointer: /metadata/labels/owner
    /resources/0/errors/2/pointer: /metadata/labels/a~1b~1c
    /resources/0/errors/3/pointer: /metadata/annotations/two words
  absent: [/resources/0/errors/4]

- name: a number among the annotations drops them all, and a null label is empty
  request:
    input:
      resources:
      - name: a
        base: {apiVersion: x.org/v1, kind: A, metadata: {annotations: {crossplane.io/external-name: kept}, labels: {tier: null}}}
        patches: [{fromFieldPath: spec.size, toFieldPath: metadata.annotations.size}]
  expect:
    /resources/0/status: rendered
    /resources/0/object/metadata/annotations: {crossplane.io/composition-resource-name: a}
    /resources/0/object/metadata/labels/tier: ""
    /warnings/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0
  warnings: [metadata_dropped]

- name: a boolean among the labels drops them all
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A, metadata: {labels: {team: pay, public: true}}}}]}
  expect: {/resources/0/object/metadata/labels: {crossplane.io/composite: shop}}
  warnings: [metadata_dropped]

- name: a namespaced XR cannot compose a kind of cluster scope
  request:
    composite: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: team}}
    crds:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      spec: {group: x.org, scope: Cluster, names: {kind: A}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A}}, {name: b, base: {apiVersion: v1, kind: Namespace}}]}
  expect: {/resources/0/errors/0/pointer: /kind, /resources/1/errors/0/pointer: /kind}

- name: a kind of cluster scope loses its namespace
  request:
    input: {resources: [{name: a, base: {apiVersion: v1, kind: PersistentVolume, metadata: {namespace: team}}}]}
  expect: {/resources/0/status: rendered}
  absent: [/resources/0/object/metadata/namespace]

- name: an XR of cluster scope has no namespace to give
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop, namespace: team}, spec: {}}
    definition:
      apiVersion: apiextensions.crossplane.io/v2
      kind: CompositeResourceDefinition
      spec: {group: example.org, scope: Cluster, names: {kind: XApp}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}
    input: {resources: [{name: a, base: {apiVersion: v1, kind: ConfigMap}}]}
  expect: {/resources/0/errors/0/pointer: /metadata/namespace, /notes/0/code: overridden}
  absent: [/composite/object/metadata/namespace]

- name: with no XRD, an XR may only have left its namespace out
  request:
    input: {resources: [{name: a, base: {apiVersion: v1, kind: ConfigMap}}]}
  expect: {/resources/0/status: rendered}

- name: a namespaced XR with no namespace is in default
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {}}
    definition:
      apiVersion: apiextensions.crossplane.io/v2
      kind: CompositeResourceDefinition
      spec: {group: example.org, names: {kind: XApp}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}
  expect: {/resources/0/object/metadata/namespace: default}

- name: a namespaced XR is of Crossplane 2
  request:
    composite: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: team}}
  expect: {/composite/object/spec/crossplane/resourceRefs/0/kind: A}
  absent: [/composite/object/spec/resourceRefs]

- name: a new name in a base does not rename what exists
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A, metadata: {name: new}}}]}
    observed: [{apiVersion: x.org/v1, kind: A, metadata: {name: old, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/resources/0/object/metadata/name: old, /warnings/0/pointer: /composition/spec/pipeline/0/input/resources/0/base/metadata/name}
  warnings: [overridden]

- name: a resource with another controller is not observed, and its name cannot be taken
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A, metadata: {name: shared}}}, {name: b, base: {apiVersion: x.org/v1, kind: A}}]}
    observed:
    - apiVersion: x.org/v1
      kind: A
      metadata:
        name: shared
        annotations: {crossplane.io/composition-resource-name: b}
        ownerReferences: [{apiVersion: example.org/v1, kind: XApp, name: other, uid: u-2, controller: true}]
  expect: {/resources/0/status: invalid, /resources/0/action: none, /resources/1/action: create, /notes/0/code: observed_ignored}

- name: a template cannot name another controller
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A, metadata: {ownerReferences: [{uid: u-2, controller: true}]}}}]}
  expect: {/resources/0/errors/0/pointer: /metadata/ownerReferences/0}

- name: an observed resource with no name annotation is noted, through every pass
  request:
    observed: [{apiVersion: x.org/v1, kind: A, metadata: {name: stray}}]
  options: [settle, strict]
  expect: {/notes/0/code: observed_ignored, /notes/0/pointer: /observed/0, /settled: true}
  absent: [/notes/1]

- name: a paused XR changes nothing
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop, annotations: {crossplane.io/paused: "true"}}}
    observed: [{apiVersion: x.org/v1, kind: A, metadata: {name: old, annotations: {crossplane.io/composition-resource-name: old}}}]
  options: [settle]
  expect:
    /resources/0/status: skipped
    /resources/0/action: none
    /composite/object/status/conditions/0/reason: ReconcilePaused
    /notes/0/code: not_composed
  absent: [/resources/1]

- name: an XR that is being deleted takes its resources with it
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop, deletionTimestamp: "2030-01-01T00:00:00Z"}}
    observed: [{apiVersion: x.org/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/resources/0/action: delete, /composite/object/status/conditions/1/reason: Deleting, /composite/ready: false}

- name: a paused claim does not reach its XR
  request:
    claim: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, annotations: {crossplane.io/paused: "true"}}, spec: {size: 9}}
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XApp}
        claimNames: {kind: App}
        versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}]
  expect: {/composite/object/spec/size: 3, /resources/0/action: create, /claim/object/status/conditions/0/reason: ReconcilePaused}

- name: of two templates with one name the later wins
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A}}, {name: a, base: {apiVersion: x.org/v1, kind: B}}]}
  expect: {/resources/0/desired/kind: B, /warnings/0/pointer: /composition/spec/pipeline/0/input/resources/1}
  warnings: [duplicate_name]

- name: two steps cannot have one name
  request:
    composition: {spec: {pipeline: [{step: s, functionRef: {name: function-auto-ready}}, {step: s, functionRef: {name: function-auto-ready}}]}}
  expect: {/warnings/0/pointer: /composition/spec/pipeline/1/step}
  warnings: [duplicate_name]

- name: two resources cannot be one object
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x.org/v1, kind: A, metadata: {name: one}}}
      - {name: b, base: {apiVersion: x.org/v2, kind: A, metadata: {name: one}}}
  warnings: [duplicate_name]

- name: an XR needs a spec, a served version and a name within the XRD's limit
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shopfront}}
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XApp}
        versions:
        - {name: v1, served: false, schema: {openAPIV3Schema: {properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 8}}}}}}}
  expect:
    /code: schema_violation
    /errors/0/pointer: /composite/apiVersion
    /errors/1/pointer: /composite/metadata/name
    /errors/2/pointer: /composite/spec

- name: no XR has a name past 63 characters
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: a234567890123456789012345678901234567890123456789012345678901234}}
  expect: {/code: schema_violation, /errors/0/pointer: /composite/metadata/name}

- name: a composed resource needs a served version
  request:
    crds:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      spec: {group: x.org, names: {kind: A}, versions: [{name: v1, served: false, schema: {openAPIV3Schema: {type: object}}}]}
  expect: {/resources/0/errors/0/pointer: /apiVersion}

- name: a classic Composition reads its references in the order of its templates
  request:
    composition:
      spec:
        resources:
        - {name: z, base: {apiVersion: x.org/v1, kind: Z}, patches: [{fromFieldPath: spec.never, policy: {fromFieldPath: Required}}]}
        - {name: m, base: {apiVersion: x.org/v1, kind: M, metadata: {name: the-m}}}
        - {name: a, base: {apiVersion: x.org/v1, kind: A}, patches: [{fromFieldPath: "spec.resourceRefs[1].name", toFieldPath: spec.m}]}
  options: [settle]
  expect: {/resources/name=a/object/spec/m: the-m}

- name: connection details come from the Secret that a resource writes to
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x.org/v1, kind: A}, connectionDetails: [{name: k, type: FromConnectionSecretKey, fromConnectionSecretKey: pw}]}
    observed:
    - apiVersion: x.org/v1
      kind: A
      metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}
      spec: {writeConnectionSecretToRef: {name: s, namespace: ops}}
    requiredResources:
    - {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: dev}, stringData: {pw: wrong}}
    - {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: ops}, stringData: {pw: pw}}
  expect: {/composite/connectionDetails/k: cHc=}

- name: credentials must be Secrets
  request:
    credentials: [{apiVersion: v1, kind: ConfigMap}]
  expect: {/code: invalid_request, /errors/0/pointer: /credentials/0}

- name: the clock must be a time
  request:
    now: tomorrow
  expect: {/code: invalid_request, /errors/0/pointer: /now}

- name: a name that is not a string gives way to a generated one
  request:
    input: {resources: [{name: a, base: {apiVersion: x.org/v1, kind: A}, patches: [{fromFieldPath: spec.size, toFieldPath: metadata.name}]}]}
  expect: {/resources/0/object/metadata/generateName: shop-}
  warnings: [overridden]

- name: a claim that is being deleted takes its XR's resources with it
  request:
    claim: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, deletionTimestamp: "2030-01-01T00:00:00Z"}, spec: {}}
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XApp}
        claimNames: {kind: App}
        versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}]
    observed: [{apiVersion: x.org/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/resources/0/action: delete, /claim/object/status/conditions/type=Ready/reason: Deleting}
