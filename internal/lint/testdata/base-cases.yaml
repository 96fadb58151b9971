request:
  crds:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec:
      group: db.example.org
      scope: Cluster
      names: {kind: Table, plural: tables}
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
                required: [region]
                properties:
                  region: {type: string}
                  size: {type: integer}
                  tier: {type: string, enum: [hot, cold]}
                  keys: {type: array, items: {type: object, properties: {name: {type: string}}}}
---
- name: the fields of a base, which need not be complete
  request:
    composition:
      spec:
        resources:
        - base: {apiVersion: db.example.org/v1, kind: Table, spec: {size: big, tier: warm, keys: [{nmae: a}]}}
  findings:
  - [type_mismatch, /base/spec/size, takes an integer]
  - [unknown_path, /base/spec/keys/0/nmae, "did you mean spec.keys[0].name?"]
  - [schema_violation, /base/spec/tier]

- name: a value that a patch replaces may be a placeholder
  request:
    composition:
      spec:
        resources:
        - base: {apiVersion: db.example.org/v1, kind: Table, metadata: {labels: {a: b}}, spec: {size: patched, tier: patched}}
          patches: [{fromFieldPath: spec.size}, {fromFieldPath: spec.tier}]

- name: a base that stands in a patch's way
  request:
    composition:
      spec:
        resources:
        - base: {kind: A, spec: null, data: text, list: [null], later: null}
          patches:
          - {fromFieldPath: spec.a}
          - {fromFieldPath: spec.a, toFieldPath: "data[0]"}
          - {fromFieldPath: spec.a, toFieldPath: "list[0].a"}
          - {fromFieldPath: spec.b, toFieldPath: later}
          - {fromFieldPath: spec.a, toFieldPath: later.a}
  findings: [[type_mismatch, /base/spec, cannot write spec.a], [type_mismatch, /base/data, "cannot write data[0]"]]

- name: a version that the CRD lacks, a misspelt kind, and a kind that merely has no CRD
  request:
    composition:
      spec:
        resources:
        - base: {apiVersion: db.example.org/v9, kind: Table}
        - base: {apiVersion: db.example.org/v1, kind: Tabel}
        - base: {apiVersion: db.example.org/v1, kind: Index}
  findings: [[unknown_kind, /0/base/apiVersion, db.example.org/v9], [unknown_kind, /1/base/kind, "did you mean Table?"]]

- name: the types that a template spells out, but not those that it only refers to
  request:
    composition:
      spec:
        pipeline:
        - step: s
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                kind: Table
                apiVersion: db.example.org/v9
                spec:
                  source:
                    apiVersion: db.example.org/v8
                    kind: Table
  findings: [[unknown_kind, /inline/template, db.example.org/v9]]

- name: a resource may override a patch set, but not itself
  request:
    composition:
      spec:
        patchSets: [{name: shared, patches: [{fromFieldPath: metadata.name, toFieldPath: a}]}]
        resources:
        - base: {kind: A}
          patches:
          - {type: PatchSet, patchSetName: shared}
          - {fromFieldPath: metadata.uid, toFieldPath: a}
          - {fromFieldPath: metadata.uid, toFieldPath: b}
          - {fromFieldPath: metadata.name, toFieldPath: b}
  findings: [[overwritten, /patches/3]]

- name: what a pipeline leaves unread
  request:
    composition:
      spec:
        mode: Pipeline
        environment: {patches: [{fromFieldPath: spec.a, toFieldPath: a}]}
        resources: [{base: {kind: A}}]
        pipeline: [{step: s, functionRef: {name: function-auto-ready}}]
  findings: [[ignored_write, /spec/resources], [ignored_write, /spec/environment/patches]]

- name: a built-in kind needs no CRD
  request:
    composition:
      spec:
        resources:
        - base:
            apiVersion: apps/v1
            kind: Deployment
            spec: {replcas: 1, paused: "no", template: {spec: {containers: [{resources: {limits: {cpu: 0.5, memory: 1GB}}}]}}}
          patches: [{fromFieldPath: metadata.name, toFieldPath: spec.template.spec.hostnme}]
  findings: [[unknown_path, /patches/0/toFieldPath, hostname], [unknown_path, /spec/replcas, replicas], [type_mismatch, /spec/paused], [schema_violation, /memory, quantity]]

- name: built-in kinds that no cluster serves
  request:
    composition:
      spec:
        resources:
        - base: {apiVersion: apps/v1, kind: Deploymnt}
        - base: {apiVersion: v1, kind: Deployment}
        - base: {apiVersion: extensions/v1beta1, kind: Ingress}
        - base: {apiVersion: v1, kind: MadeUp}
        - base: {apiVersion: serving.knative.dev/v1, kind: Service}
  findings:
  - [unknown_kind, /0/base/kind, Deployment]
  - [unknown_kind, /1/base/apiVersion, apps/v1]
  - [unknown_kind, /2/base/apiVersion, networking.k8s.io/v1]
