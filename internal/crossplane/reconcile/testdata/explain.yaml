# What a reply says of where things come from, and of why an XR is not ready.
options: [origins]
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}}
  observed:
  - apiVersion: x/v1
    kind: A
    metadata: {name: a-1, annotations: {crossplane.io/composition-resource-name: a}}
    status: {id: i-1, conditions: [{type: Ready, status: "True"}]}
---
- name: the XR's status has its origins, and a name that is kept has none
  request:
    input:
      resources:
      - {name: a, base: {apiVersion: x/v1, kind: A}, patches: [{type: ToCompositeFieldPath, fromFieldPath: status.id}]}
      - {name: b, base: {apiVersion: x/v1, kind: B, metadata: {name: own}}}
  expect:
    /composite/origins: {status.id: {pointer: /composition/spec/pipeline/0/input/resources/0/patches/0}}
    /resources/name=b/origins/metadata.name/pointer: /composition/spec/pipeline/0/input/resources/1/base
    /composite/whyNotReady: resource "b" does not exist yet
  absent: [/resources/name=a/origins/metadata.name]

- name: a template is not credited with Crossplane's annotations, and judges no readiness
  request:
    composition:
      spec:
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input:
            source: Inline
            inline:
              template: |
                apiVersion: x/v1
                kind: A
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: a}}
                ---
                apiVersion: example.org/v1
                kind: XApp
                status: {id: 1}
  expect:
    /composite/origins/status.id/line: 7
    /composite/whyNotReady: resource "a" is ready, but no step judges its readiness; add function-auto-ready as the last step
    /notes/0/code: readiness_unknown
  absent: [/resources/0/origins/metadata.annotations]

- name: a trace entry names its nested XR
  request:
    input: {resources: [{name: net, base: {apiVersion: example.org/v1, kind: XNet}, patches: [{fromFieldPath: metadata.name, toFieldPath: spec.a}]}]}
    compositions:
    - spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XNet}
        resources: [{name: vpc, base: {apiVersion: x/v1, kind: B}, patches: [{fromFieldPath: spec.a}]}]
  expect: {/trace/1/nestedIn: [net], /composite/whyNotReady: resource "net" is an XR that is not ready}
  absent: [/trace/0/nestedIn]
