request:
  crds: []
---
- name: resources that wait for each other, through the status and the environment
  request:
    composition:
      spec:
        resources:
        - name: bystander
          base: {kind: A}
          patches: [{fromFieldPath: status.a.id, policy: {fromFieldPath: Required}}]
        - name: a
          base: {kind: A}
          patches:
          - {type: FromEnvironmentFieldPath, fromFieldPath: b, policy: {fromFieldPath: Required}}
          - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider, toFieldPath: status.a}
        - name: b
          base: {kind: A}
          patches:
          - {fromFieldPath: status.a.id, policy: {fromFieldPath: Required}}
          - {type: ToEnvironmentFieldPath, fromFieldPath: status.id, toFieldPath: b.id}
  findings: [[dependency_cycle, /resources/1/patches/0/fromFieldPath, '"a" waits for b from "b"; "b" waits for status.a.id from "a"']]

- name: a resource that waits for itself, by way of an environment patch
  request:
    composition:
      spec:
        environment: {patches: [{fromFieldPath: status.id, toFieldPath: id}]}
        resources:
        - base: {kind: A}
          patches:
          - {type: FromEnvironmentFieldPath, fromFieldPath: id, policy: {fromFieldPath: Required}}
          - {type: ToCompositeFieldPath, fromFieldPath: status.id}
  findings: [[dependency_cycle, /patches/0/fromFieldPath, the resource itself]]

- name: an Optional patch or a second writer breaks the cycle
  request:
    composition:
      spec:
        resources:
        - base: {kind: A}
          patches:
          - {fromFieldPath: status.b, policy: {fromFieldPath: Required}}
          - {type: ToCompositeFieldPath, fromFieldPath: status.b}
          - {type: ToCompositeFieldPath, fromFieldPath: status.a}
        - base: {kind: A}
          patches: [{fromFieldPath: status.a}, {type: ToCompositeFieldPath, fromFieldPath: status.b}]

- name: a pipeline's writes to the XR outside status
  request:
    composition:
      spec:
        pipeline:
        - step: s
          functionRef: {name: f}
          input:
            apiVersion: pt.fn.crossplane.io/v1beta1
            environment: {patches: [{type: ToCompositeFieldPath, fromFieldPath: tier, toFieldPath: spec.tier}]}
            resources: [{name: a, base: {kind: A}, patches: [{type: ToCompositeFieldPath, fromFieldPath: metadata.labels}]}]
  findings: [[ignored_write, /environment/patches/0/toFieldPath, spec.tier], [ignored_write, /resources/0/patches/0/fromFieldPath]]

- name: a classic Composition's are real
  request:
    composition:
      spec:
        resources: [{base: {kind: A}, patches: [{type: ToCompositeFieldPath, fromFieldPath: metadata.labels}]}]

- name: what a pipeline cannot have
  request:
    composition:
      spec:
        pipeline:
        - step: s
          functionRef: {name: f}
          input:
            apiVersion: pt.fn.crossplane.io/v1beta1
            resources:
            - {name: a, when: "true", base: {kind: A}, patches: [{fromFieldPath: spec, policy: {mergeOptions: {}}, transforms: [{type: string, string: {fmt: "%v"}}]}]}
            - {name: b}
  findings: [[not_portable, /resources/0/when], [not_portable, /transforms/0/string], [not_portable, /policy/mergeOptions], [invalid_request, /resources/1, no base]]

- name: the steps beside an unsupported function are examined, and it may have made any resource
  request:
    composition:
      spec:
        pipeline:
        - {step: first, functionRef: {name: function-kcl}}
        - step: second
          functionRef: {name: f}
          input: {apiVersion: pt.fn.crossplane.io/v1beta1, patchSets: [{name: idle}], resources: [{name: b}]}
  findings: [[unsupported_function, /pipeline/0/functionRef/name, function-kcl], [unused_patch_set, /patchSets/0]]

- name: a patch set is examined against each kind that uses it, and the XR only once
  request:
    composition:
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        patchSets: [{name: region, patches: [{fromFieldPath: spec.regoin, toFieldPath: spec.region}]}]
        resources:
        - {base: {apiVersion: x.org/v1, kind: Unknown}, patches: [{type: PatchSet, patchSetName: region}]}
        - base: {apiVersion: x.org/v1, kind: Role}
          patches: [{type: PatchSet, patchSetName: region}]
          readinessChecks: [{type: MatchTrue, fieldPath: spec.path}]
        - {base: {apiVersion: x.org/v1, kind: Role}, patches: [{fromFieldPath: spec.region, toFieldPath: kind}, {fromFieldPath: spec.region}]}
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XApp}
        versions:
        - name: v1
          served: true
          referenceable: true
          schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {region: {type: string}}}}}}
    crds:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      spec:
        group: x.org
        names: {kind: Role}
        versions:
        - name: v1
          served: true
          storage: true
          schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {path: {type: string}}}}}}
  findings:
  - [unknown_path, /patchSets/0/patches/0/fromFieldPath, the XR has no spec.regoin]
  - [unknown_path, /patchSets/0/patches/0/toFieldPath, the Role has no spec.region]
  - [type_mismatch, /readinessChecks/0/fieldPath, needs a boolean]
