request:
  composite:
    apiVersion: example.org/v1
    kind: XApp
    metadata: {name: shop, uid: u-1}
    spec: {region: eu, stage: dev, size: 3}
---
- name: patches read observed state, so a write to the XR is not seen until the next reconcile
  request:
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        patches: [{type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: status.id}]
      - name: b
        base: {apiVersion: x/v1, kind: B}
        patches: [{fromFieldPath: status.id, toFieldPath: spec.a, policy: {fromFieldPath: Required}}]
    observed:
    - {apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}, status: {id: i-1}}
    - {apiVersion: x/v1, kind: Unrelated, metadata: {name: other}}
  expect:
    /composite/desired: {apiVersion: example.org/v1, kind: XApp, status: {id: i-1}}
    /composite/ready: false
    /resources/name=a/desired: {apiVersion: x/v1, kind: A, metadata: {name: a-1}}
    /resources/name=b/waitingFor: {document: source, path: status.id}
    /trace/1/resource: b
    /trace/1/pipelineStep: render
    /trace/1/status: blocked
  absent: [/resources/name=b/desired, /resources/name=b/object, /resources/2, /claim, /passes]

- name: Required does not hold back a resource that exists
  request:
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        patches: [{fromFieldPath: status.id, policy: {fromFieldPath: Required}}, {fromFieldPath: spec.region}]
    observed: [{apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/resources/0/desired/spec: {region: eu}}
  warnings: [required_ignored]

- name: a patch from a resource that is not observed is skipped, even if Required
  request:
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        patches: [{type: ToCompositeFieldPath, fromFieldPath: status.id, policy: {fromFieldPath: Required}}]
  expect: {/resources/0/status: rendered, /trace/0/code: not_observed}

- name: a write to the XR outside status is dropped
  request:
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        patches: [{type: ToCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: spec.region}]
    observed: [{apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/composite/desired/spec/region: a-1, /composite/object/spec/region: eu}
  warnings: [ignored_write]

- name: two resources write one field of the status
  request:
    input:
      patchSets: [{name: id, patches: [{type: ToCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: status.id}]}]
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patches: [{type: PatchSet, patchSetName: id}]}
      - {name: b, base: {apiVersion: x/v1, kind: A}, patches: [{type: PatchSet, patchSetName: id}]}
    observed:
    - {apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}
    - {apiVersion: x/v1, kind: A, metadata: {name: b-1, annotations: {crossplane.io/composition-resource-name: b}}}
  expect: {/composite/desired/status/id: b-1}
  warnings: [overwritten]

- name: patching over a base, or the same field of two resources, is no overwrite
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A, spec: {region: us}}, patches: [{fromFieldPath: spec.region}]}
      - {name: b, base: {apiVersion: x/v1, kind: A, spec: {region: eu}}, patches: [{fromFieldPath: spec.stage, toFieldPath: spec.region}]}
  options: [strict]
  expect: {/resources/name=b/desired/spec/region: dev}

- name: strict fails on a near miss
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: spec.regoin}]}]}
  options: [strict]
  expect: {/code: strict_warning}
  contains: ['did you mean spec.region']

- name: a field that a patch will write is no near miss
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, status: {subnetIds: [s]}}
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: status.subnetId, toFieldPath: spec.subnet}]}
      - {name: b, base: {apiVersion: x/v1, kind: B}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: status.subnetId}]}
  options: [strict]
  expect: {/trace/0/code: source_missing}

- name: a failure names the resource and the patch
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: spec.region, transforms: [{type: math, math: {multiply: 2}}]}]}
  expect: {/code: step_failed, /errors/0/pointer: /composition/spec/pipeline/0/input/resources/0/patches/0}
  contains: ['resource \"a\"']

- name: a false condition skips a template, and deletes its resource if there is one
  request:
    input:
      resources:
      - {name: a, when: source.spec.stage == 'prod', base: {apiVersion: x/v1, kind: A}}
      - {name: b, when: source.spec.size > 5, base: {apiVersion: x/v1, kind: B}, patches: [{fromFieldPath: spec.region}]}
      - {name: b, patches: [{fromFieldPath: spec.stage}]}
    observed: [{apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect:
    /resources: [{name: a, status: deleted, action: delete, ready: false}, {name: b, status: skipped, action: none, ready: false}]
    /trace/0/code: condition_false
    /trace/1/code: condition_false
    /composite/ready: true

- name: a template with no base patches the earlier one, whose version stays if it is blocked
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}}
      - {name: a, patches: [{fromFieldPath: spec.region}]}
      - {name: a, patches: [{fromFieldPath: spec.stage}, {fromFieldPath: status.id, policy: {fromFieldPath: Required}}]}
  expect: {/resources/0/status: rendered, /resources/0/desired/spec: {region: eu}}
  absent: [/resources/1, /resources/0/waitingFor]

- name: each template starts from the observed name, whatever an earlier one patched
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patches: [{fromFieldPath: metadata.name}]}
      - {name: a, patches: [{fromFieldPath: spec.region}]}
      - {name: a, patches: [{fromFieldPath: spec.stage}]}
    observed: [{apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/resources/0/desired: {apiVersion: x/v1, kind: A, metadata: {name: a-1}, spec: {region: eu, stage: dev}}}

- name: a template with no base needs an earlier one
  request:
    input: {resources: [{name: a}]}
  expect: {/code: step_failed, /errors/0/pointer: /composition/spec/pipeline/0/input/resources/0}

- name: environment patches run first, both ways, and later resources see what earlier ones wrote
  request:
    environment: {account: "7"}
    input:
      environment:
        patches:
        - {type: ToEnvironmentFieldPath, fromFieldPath: spec.region, toFieldPath: region}
        - {type: FromEnvironmentFieldPath, fromFieldPath: account, toFieldPath: status.account}
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patches: [{type: ToEnvironmentFieldPath, fromFieldPath: metadata.name, toFieldPath: a}]}
      - {name: b, base: {apiVersion: x/v1, kind: B}, patches: [{type: FromEnvironmentFieldPath, fromFieldPath: a, toFieldPath: spec.a}]}
    observed: [{apiVersion: x/v1, kind: A, metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}}]
  expect: {/environment: {account: "7", region: eu, a: a-1}, /composite/desired/status: {account: "7"}, /resources/name=b/desired/spec: {a: a-1}}

- name: a Required environment patch fails the render
  request:
    input: {environment: {patches: [{fromFieldPath: spec.zone, policy: {fromFieldPath: Required}}]}}
  expect: {/code: blocked}

- name: function-environment-configs adds defaults, and function-auto-ready knows built-in kinds
  request:
    environment: {network: {vpc: v-1}}
    composition:
      spec:
        pipeline:
        - step: environment
          functionRef: {name: any-name}
          input: {apiVersion: environmentconfigs.fn.crossplane.io/v1beta1, spec: {defaultData: {network: {vpc: none, cidr: 10/8}}}}
        - step: render
          functionRef: {name: any-name}
          input:
            apiVersion: pt.fn.crossplane.io/v1beta1
            resources:
            - {name: config, base: {apiVersion: v1, kind: ConfigMap}}
            - {name: absent, base: {apiVersion: v1, kind: ConfigMap}}
            - {name: custom, base: {apiVersion: x/v1, kind: A}}
        - {step: ready, functionRef: {name: crossplane-contrib-function-auto-ready}}
    observed:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {crossplane.io/composition-resource-name: config}}}
    - {apiVersion: x/v1, kind: A, metadata: {name: a, annotations: {crossplane.io/composition-resource-name: custom}}}
  options: [noObjects]
  expect: {/environment: {network: {vpc: v-1, cidr: 10/8}}, /resources/0/ready: true, /resources/1/ready: false, /resources/2/ready: false}
  absent: [/resources/0/object, /resources/0/action, /composite/object]

- name: any other function is refused by name
  request:
    composition: {spec: {pipeline: [{step: s, functionRef: {name: function-kcl}, input: {apiVersion: krm.kcl.dev/v1alpha1}}]}}
  expect: {/code: unsupported_function, /errors/0/pointer: /composition/spec/pipeline/0/functionRef/name}
  contains: ['function-kcl']

- name: a classic Composition runs as it would once converted
  request:
    composition:
      spec:
        environment: {defaultData: {tier: low}, environmentConfigs: [{ref: {name: shared}}], policy: {resolution: Optional}}
        resources:
        - base: {apiVersion: x/v1, kind: A, metadata: null}
          patches:
          - {fromFieldPath: spec.size, transforms: [{math: {clampMax: 2, stray: 1}}]}
          - {fromFieldPath: spec.region, toFieldPath: metadata.labels.region, transforms: [{string: {convert: ToUpper}, stray: 1}]}
          - {type: FromEnvironmentFieldPath, fromFieldPath: tier, toFieldPath: spec.tier}
        - base: {apiVersion: x/v1, kind: B}
          connectionDetails: [{fromConnectionSecretKey: key}, {name: mode, type: FromConnectionSecretKey, value: rw}]
    observed: [{apiVersion: x/v1, kind: B, metadata: {name: b, annotations: {crossplane.io/composition-resource-name: resource-1}}}]
    observedConnectionDetails: {resource-1: {key: aw==}}
  expect:
    /resources/name=resource-0/desired: {apiVersion: x/v1, kind: A, metadata: {labels: {region: EU}}, spec: {size: 2, tier: low}}
    /composite/connectionDetails: {key: aw==, mode: cnc=}
    /trace/0/pointer: /composition/spec/resources/0/patches/0

- name: every fault is reported
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patchs: []}
      - {name: b, base: {apiVersion: x/v1, kind: B}, when: "1 +", readinessChecks: [{type: MatchString, fieldPath: a}]}
      - {name: c, base: {apiVersion: x/v1, kind: C}, patches: [{type: PatchSet, patchSetName: none}]}
  expect:
    /code: invalid_request
    /errors/0/pointer: /composition/spec/pipeline/0/input/resources/0/patchs
    /errors/1/pointer: /composition/spec/pipeline/0/input/resources/1/when
    /errors/2/pointer: /composition/spec/pipeline/0/input/resources/1/readinessChecks/0/matchString
    /errors/3/pointer: /composition/spec/pipeline/0/input/resources/2/patches/0/patchSetName

- name: the XR must be of the Composition's kind
  request:
    composition: {spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: XOther}, resources: [{base: {apiVersion: x/v1, kind: A}}]}}
  expect: {/code: invalid_request, /errors/0/pointer: /composition/spec/compositeTypeRef}

- name: there must be an XR or a claim
  request:
    composite: null
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}
  expect: {/code: invalid_request, /errors/0/pointer: /composite}

- name: two observed resources cannot share a name
  request:
    input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A}}]}
    observed:
    - {metadata: {annotations: {crossplane.io/composition-resource-name: a}}}
    - {metadata: {annotations: {crossplane.io/composition-resource-name: a}}}
  expect: {/code: invalid_request, /errors/0/pointer: /observed/1/metadata/annotations/crossplane.io~1composition-resource-name}

- name: settling follows a chain, and measures actions from what was sent
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patches: [{type: ToCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: status.a}]}
      - {name: b, base: {apiVersion: x/v1, kind: B}, patches: [{fromFieldPath: status.a, toFieldPath: spec.a, policy: {fromFieldPath: Required}}]}
      - {name: c, base: {apiVersion: x/v1, kind: C}, patches: [{fromFieldPath: status.id, policy: {fromFieldPath: Required}}]}
    observed: [{apiVersion: x/v1, kind: Old, metadata: {name: o, annotations: {crossplane.io/composition-resource-name: old}}}]
  options: [settle, diff]
  expect:
    /passes: 4
    /settled: true
    /resources/name=a/action: create
    /resources/name=b/action: create
    /resources/name=b/diff/0: {op: add, path: /apiVersion, value: x/v1}
    /resources/name=c/status: blocked
    /resources/name=old/action: delete

- name: settling gives up on a value that grows for ever
  request:
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        patches:
        - {fromFieldPath: status.n, default: 1, toFieldPath: spec.n, transforms: [{type: math, math: {multiply: 2}}]}
        - {type: ToCompositeFieldPath, fromFieldPath: spec.n, toFieldPath: status.n}
  options: [settle, noObjects]
  expect: {/passes: 10, /settled: false}
  absent: [/resources/0/object, /composite/object]
