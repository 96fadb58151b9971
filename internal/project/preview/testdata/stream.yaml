xr: {apiVersion: example.org/v1, kind: XApp, metadata: {name: a}}
template: |
  apiVersion: v1
  kind: R
  metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: r}}
  seen: {{ toJson .observed.composite.resource }}
---
- name: the XR that functions see
  xr:
    metadata: {name: a, generation: 4}
    status: {conditions: [{type: Old, status: "True", lastTransitionTime: "2023-01-01T01:00:00+01:00"}]}
  observed: [{apiVersion: v1, kind: R, metadata: {name: old, namespace: ns, annotations: {crossplane.io/composition-resource-name: r}}}]
  expect:
    /1/seen/metadata/resourceVersion: "999"
    /1/seen/spec/crossplane: {compositionRef: {name: apps}, resourceRefs: [{apiVersion: v1, kind: R, name: old, namespace: ns}]}
    /1/seen/status/conditions/0/lastTransitionTime: "2023-01-01T00:00:00Z"
    /0/status/conditions/0: {type: Old, status: "True", reason: "", lastTransitionTime: "2024-01-01T00:00:00Z"}
    /0/status/conditions/1/observedGeneration: 4

- name: an XRD gives defaults and the legacy form, and prunes nothing
  xr: {spec: {extra: 1}}
  xrd: &xrd
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    spec:
      group: example.org
      names: {kind: XApp}
      versions:
      - {name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, default: 2}}}}}}}
  include: {fullXR: true}
  expect:
    /1/seen/spec: {extra: 1, size: 2, compositionRef: {name: apps}}
    /0/metadata: {name: a}
    /0/spec/size: 2
    /0/spec/resourceRefs/0/kind: R

- name: a function's conditions come before Synced and Ready
  xrd: *xrd
  template: |
    apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
    kind: ClaimConditions
    conditions: [{type: Backup, status: "False", reason: Late, target: CompositeAndClaim}]
  expect:
    /0/status/conditions/1/type: Backup
    /0/status/conditions/3/reason: Available
    /0/status/claimConditionTypes: [Backup]
    /0/spec/resourceRefs: []

- name: three unready resources, one with a status and in another namespace
  xr: {metadata: {name: a, namespace: home}}
  template: |
    {{ range list "c" "b" "a" }}
    ---
    apiVersion: v1
    kind: R
    metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: {{ . }}}{{ if eq . "a" }}, namespace: away{{ end }}}
    {{ if eq . "a" }}status: {id: 1}{{ end }}
    {{ end }}
  include: {results: true}
  expect:
    /0/status/conditions/2/message: "Unready resources: a, b, and c"
    /1/status: {id: 1, conditions: null}
    /1/metadata/namespace: home
    /5/reason: NamespaceOverridden
  absent: [/2/status, /0/spec/crossplane/resourceRefs/0/namespace]

- name: a paused XR composes nothing
  xr: {metadata: {name: a, annotations: {crossplane.io/paused: "true"}}}
  expect: {/0/status/conditions/0/reason: ReconcilePaused}
  absent: [/1]

- name: an XR of another version
  xr: {apiVersion: example.org/v2}
  error: the Composition is for example.org/v1

- name: a selector that matches
  xr: {spec: {crossplane: {compositionSelector: {matchLabels: {tier: gold}}}}}
  expect: {/1/kind: R}

- name: a selector that does not
  xr: {spec: {crossplane: {compositionSelector: {matchLabels: {tier: tin}}}}}
  error: the XR selects by the label "tier"

- name: an observed resource with no name annotation
  observed: [{apiVersion: v1, kind: R, metadata: {name: old}}]
  error: "/observed/0: an observed resource needs the annotation"

- name: the XR itself may be among the observed resources
  observed: [{apiVersion: example.org/v1, kind: XApp, metadata: {name: a}}]
  absent: [/1/seen/spec/crossplane/resourceRefs]
  expect: {/1/kind: R}
