# The steps that Crossplane lacks, in a Composition, where the target is read as observed and written as desired.
path: /v1/render
---
- name: where and within write to the desired resource, and read from the observed one
  request:
    composite: &xr {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {size: 3}}
    composition:
      spec:
        resources:
        - name: a
          base: {apiVersion: example.org/v1, kind: A, spec: {pools: [{name: db}, {name: web}], config: "level: info\n"}}
          patches:
          - {fromFieldPath: spec.size, toFieldPath: size, where: {name: web}}
          - {type: Set, toFieldPath: level, value: debug, within: {fieldPath: spec.config}}
          - {type: ToCompositeFieldPath, fromFieldPath: status, toFieldPath: status.synced, where: {type: Synced}}
          - {type: ToCompositeFieldPath, fromFieldPath: id, toFieldPath: status.id, within: {fieldPath: status.output}}
          - {type: Assert, expression: "target.spec.pools[1].size == 3 && !has(original.spec.pools[1].size)"}
    observed:
    - apiVersion: example.org/v1
      kind: A
      metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}
      status: {conditions: [{type: Synced, status: "True"}], output: '{"id": 7}'}
  expect:
    /resources/0/desired/spec: {pools: [{name: db}, {name: web, size: 3}], config: "level: debug\n"}
    /composite/desired/status/synced: "True"
    /composite/desired/status/id: 7

- name: a resource that does not exist yet has nothing to search
  request:
    composite: *xr
    composition:
      spec:
        resources:
        - name: a
          base: {apiVersion: example.org/v1, kind: A}
          patches: [{type: ToCompositeFieldPath, fromFieldPath: status, toFieldPath: status.synced, where: {type: Synced}}]
  expect: {/trace/0/code: not_observed}
  absent: [/warnings]

- name: a Required field that is missing under where holds the resource back
  request:
    composite: *xr
    composition:
      spec:
        patchSets: [{name: s, patches: [{fromFieldPath: status.id, policy: {fromFieldPath: Required}}, {fromFieldPath: spec.size}]}]
        resources:
        - name: a
          base: {apiVersion: example.org/v1, kind: A}
          patches: [{type: PatchSet, patchSetName: s, where: {kind: A}}]
  expect: {/resources/0/status: blocked, /resources/0/waitingFor: {document: source, path: status.id}}

- name: a guard binds a template's patch
  request:
    composite: *xr
    composition:
      spec:
        resources:
        - name: a
          base: {apiVersion: example.org/v1, kind: A}
          patches: [{fromFieldPath: spec, allowWrites: [spec.region]}]
  status: 422
  expect: {/code: forbidden_write}

- name: an environment patch has no resource to search
  request:
    composite: *xr
    composition: {spec: {environment: {patches: [{fromFieldPath: spec.size, where: {a: 1}}]}, resources: [{base: {kind: A}}]}}
  status: 400
  expect: {/errors/0/pointer: /composition/spec/environment/patches/0}
