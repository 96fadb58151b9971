# The life of an XR with a made-up provider.
options: [simulate]
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}}
  crds:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    spec:
      group: x.org
      names: {kind: Bucket, plural: buckets}
      versions:
      - name: v1
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec: {type: object, properties: {forProvider: {type: object, properties: {region: {type: string, pattern: ^eu}}}}}
              status:
                type: object
                properties:
                  atProvider:
                    type: object
                    properties: {arn: {type: string}, region: {type: string}, size: {type: integer}, state: {type: string, enum: [Creating, Active]}}
---
- name: a value suits the transform that reads it from the XR, and readiness checks pass
  request:
    input:
      resources:
      - name: db
        base: {apiVersion: y.org/v1, kind: Database}
        patches: [{type: ToCompositeFieldPath, fromFieldPath: status.atProvider.id, toFieldPath: status.id}]
        readinessChecks: [{type: MatchString, fieldPath: status.phase, matchString: Online}]
        connectionDetails: [{name: port, type: FromConnectionSecretKey, fromConnectionSecretKey: port}]
      - name: user
        base: {apiVersion: y.org/v1, kind: User}
        patches:
        - fromFieldPath: status.id
          toFieldPath: spec.db
          policy: {fromFieldPath: Required}
          transforms: [{type: string, string: {type: Regexp, regexp: {match: '^(db)-\d+$', group: 1}}}]
  expect: {/resources/name=user/desired/spec/db: db, /composite/ready: true, /composite/connectionDetails: {port: NDQz}}
  absent: [/notes]

- name: an object that is copied to the XR has what is read of it there
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: y.org/v1, kind: A}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.install}]}
      - {name: b, base: {apiVersion: y.org/v1, kind: B}, patches: [{fromFieldPath: status.install.state, toFieldPath: spec.state}]}
  expect: {/resources/name=b/object/spec/state: simulated-a-state}

- name: observed state that was given goes first, and what is made up is no change
  request:
    observed:
    - apiVersion: x.org/v1
      kind: Bucket
      metadata: {name: b-1, annotations: {crossplane.io/composition-resource-name: a}}
      status: {atProvider: {arn: given}}
    input:
      resources:
      - name: a
        base: {apiVersion: x.org/v1, kind: Bucket}
        patches:
        - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: status.arn}
        - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.size, toFieldPath: status.size}
  expect: {/composite/desired/status: {arn: given, size: 1}, /resources/0/object/status/atProvider/state: Active, /composite/ready: true}

- name: a refusal of a made-up value is a note
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: y.org/v1, kind: Zone}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.region, toFieldPath: status.region}]}
      - {name: b, base: {apiVersion: x.org/v1, kind: Bucket}, patches: [{fromFieldPath: status.region, toFieldPath: spec.forProvider.region}]}
  expect: {/resources/name=b/status: rendered, /notes/0/code: simulated, /composite/ready: true}

- name: a misspelt field is refused, though its value is made up
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: y.org/v1, kind: Zone}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.region, toFieldPath: status.region}]}
      - {name: b, base: {apiVersion: x.org/v1, kind: Bucket}, patches: [{fromFieldPath: status.region, toFieldPath: spec.forProvider.regoin}]}
  expect: {/resources/name=b/status: invalid, /resources/name=b/errors/0/pointer: /spec/forProvider/regoin}

- name: a field that comes with a made-up object is a note
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x.org/v1, kind: Bucket}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.atProvider, toFieldPath: status.all}]}
      - {name: b, base: {apiVersion: x.org/v1, kind: Bucket, spec: {forProvider: {}}}, patches: [{fromFieldPath: status.all, toFieldPath: spec.forProvider}]}
  expect: {/resources/name=b/status: rendered, /notes/0/code: simulated}

- name: the note on an update outlasts the reconcile that makes it
  request:
    crds:
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      spec:
        group: x.org
        names: {kind: Subnet, plural: subnets}
        versions:
        - name: v1
          schema:
            openAPIV3Schema:
              type: object
              properties: {spec: {type: object, properties: {vpc: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}}}}
    input:
      resources:
      - {name: a, base: {apiVersion: y.org/v1, kind: VPC}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: status.id}]}
      - {name: b, base: {apiVersion: x.org/v1, kind: Subnet, spec: {vpc: none}}, patches: [{fromFieldPath: status.id, toFieldPath: spec.vpc}]}
  expect: {/notes/0/message: "with a made-up value, spec.vpc breaks a rule: self == oldSelf"}

- name: a refusal that only comes late is still one
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: y.org/v1, kind: Zone}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: status.id}]}
      - name: b
        base: {apiVersion: x.org/v1, kind: Bucket, spec: {forProvider: {region: us}}}
        patches: [{fromFieldPath: status.id, toFieldPath: metadata.labels.id, policy: {fromFieldPath: Required}}]
  expect: {/resources/name=b/status: invalid}

- name: a template gets what the CRD declares, and the spec back
  request:
    composition:
      spec:
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: x.org/v1
                kind: Bucket
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: bucket}}
                spec: {forProvider: {region: eu}}
                {{ with (getComposedResource . "bucket").status }}
                ---
                apiVersion: x.org/v1
                kind: Policy
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: policy}}
                spec: {region: {{ .atProvider.region }}, state: {{ .atProvider.state }}, account: "{{ index (splitList ":" .atProvider.arn) 4 }}"}
                {{ end }}
        - {step: ready, functionRef: {name: function-auto-ready}}
  expect: {/resources/name=policy/desired/spec: {region: eu, state: Active, account: "123456789012"}, /composite/ready: true}

- name: with no CRD it gets what it reads, by whatever name, and what it compares with
  request:
    crds: []
    composition:
      spec:
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: x.org/v1
                kind: Bucket
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: bucket}}
                spec: {forProvider: {region: eu}}
                {{ $name := "bucket" }}
                {{ $state := dig "resources" $name "resource" "status" "atProvider" "state" "" .observed }}
                {{ if eq $state "FAILED" }}{{ fail "no" }}{{ else if eq $state "LIVE" }}
                {{ $bucket := index .observed.resources $name }}
                ---
                apiVersion: x.org/v1
                kind: Policy
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: policy}}
                spec: {key: {{ $bucket.connectionDetails.key | b64dec }}, ids: [{{ range $bucket.resource.status.rules }}{{ .id }}{{ end }}]}
                {{ end }}
        - {step: ready, functionRef: {name: function-auto-ready}}
  expect: {/resources/name=policy/desired/spec: {key: simulated-bucket-key, ids: [simulated-bucket-id]}}

- name: a failure on a made-up value stops the simulation with a note
  request:
    composition:
      spec:
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: x.org/v1
                kind: Bucket
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: bucket}}
                spec: {forProvider: {region: eu}}
                {{ with .observed.resources }}{{ $arn := .bucket.resource.status.atProvider.arn }}{{ $part := index (splitList "/" $arn) 7 }}{{ end }}
        - {step: ready, functionRef: {name: function-auto-ready}}
  expect: {/resources/name=bucket/status: rendered, /notes/0/code: simulated, /notes/0/line: 5}

- name: a field that the CRD rules out is the author's fault
  request:
    composition:
      spec:
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: x.org/v1
                kind: Bucket
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: bucket}}
                spec: {forProvider: {region: eu}}
                {{ with .observed.resources }}{{ $arn := upper .bucket.resource.status.atProvder.arn }}{{ end }}
        - {step: ready, functionRef: {name: function-auto-ready}}
  expect: {/code: function_failed}

- name: and so is a branch that prints no YAML
  request:
    composition:
      spec:
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: x.org/v1
                kind: Bucket
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: bucket}}
                spec: {forProvider: {region: eu}}
                {{ with .observed.resources }}
                ---
                apiVersion: x.org/v1
                kind: Policy
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: policy}}
                spec: [{{ .bucket.resource.status.atProvider.arn }}
                {{ end }}
        - {step: ready, functionRef: {name: function-auto-ready}}
  expect: {/code: function_failed}

- name: a chain may take more passes than a settling render has
  request:
    crds: []
    composition:
      spec:
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: x.org/v1
                kind: Bucket
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: bucket}}
                spec: {forProvider: {region: eu}}
                {{ range $i := until (min 14 (len (default dict .observed.resources)) | int) }}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: link{{ $i }} }}}
                {{ end }}
        - {step: ready, functionRef: {name: function-auto-ready}}
  expect: {/resources/name=link13/ready: true, /composite/ready: true}
