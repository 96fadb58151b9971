path: /v1/render?objects=false
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {stage: prod}}
---
- name: a sequence entry that nearly names a resource
  request:
    composition:
      spec:
        pipeline:
        - &templates
          step: make
          functionRef: {name: function-go-templating}
          input:
            source: Inline
            inline:
              template: |
                {{ range list "network" "cluster" }}
                ---
                {apiVersion: x/v1, kind: Part, metadata: {annotations: { {{ setResourceNameAnnotation . }} }}}
                {{ end }}
        - &ready {step: ready, functionRef: {name: function-auto-ready}}
        - {step: order, functionRef: {name: function-sequencer}, input: {rules: [{sequence: [network, clsuter, networks, app]}]}}
  expect: {/warnings/0/code: near_miss, /warnings/0/pointer: /composition/spec/pipeline/2/input/rules/0/sequence/1}
  absent: [/warnings/1]

- name: a sequencer before auto-ready
  request:
    composition:
      spec:
        pipeline:
        - *templates
        - &sequencer {step: order, functionRef: {name: function-sequencer}, input: {rules: [{sequence: [network, cluster]}]}}
        - *ready
  expect: {/warnings/0/code: readiness_unknown}

- name: and after it
  request: {composition: {spec: {pipeline: [*templates, *ready, *sequencer]}}}
  absent: [/warnings]

- name: a selector with no labels
  request:
    requiredResources: []
    composition:
      spec:
        pipeline:
        - step: fetch
          functionRef: {name: function-extra-resources}
          input: {spec: {extraResources: [{apiVersion: v1, kind: ConfigMap, into: maps, type: Selector, selector: {minMatch: 1}}]}}
  expect: {/warnings/0/code: no_match}

- name: slips that function-patch-and-transform lets pass
  request:
    observed: [{apiVersion: x/v1, kind: Part, metadata: {name: a, annotations: {crossplane.io/composition-resource-name: a}}}]
    composition: &slips
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            resources:
            - name: a
              base: {apiVersion: x/v1, kind: Part, spec: {kept: null}}
              patches:
              - {type: "", fromFieldPath: spec.stage, toFieldPath: spec.typed, policy: {fromFieldPath: null}}
              - {fromFieldPath: spec.stage, toFieldPath: ""}
              - fromFieldPath: spec.stage
                toFieldPath: spec.matched
                transforms: [{type: match, match: {patterns: [{type: "", literal: x, result: 1}], fallbackValue: 2, fallbackTo: input}}]
              - {type: FromEnvironmentFieldPath, fromFieldPath: kind, toFieldPath: spec.kind}
              readinessChecks: [{type: NonEmpty, fieldPath: "a[", matchString: null}]
              connectionDetails: [{name: p, type: FromFieldPath, fromFieldPath: .status.id, value: null}]
  expect:
    /resources/0/desired/spec: {kept: null, typed: prod, matched: 2, kind: Environment}
    /resources/0/ready: false
    /composite/connectionDetails: {}
  contains: [write nothing, counts as Value, will never be ready, will never be written]

- name: MatchInteger
  request:
    composition:
      spec:
        pipeline:
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input: {resources: [{name: a, base: {apiVersion: x/v1, kind: Part}, readinessChecks: [{type: MatchInteger, fieldPath: a, matchInteger: 1}]}]}
  expect: {/notes/code=not_portable/pointer: /composition/spec/pipeline/0/input/resources/0/readinessChecks/0}
