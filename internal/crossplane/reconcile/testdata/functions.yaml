# What a reconcile makes of the answers of functions.
request:
  composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}, spec: {}}
---
- name: conditions reach the XR, and the claim if they target it
  request:
    claim: {apiVersion: example.org/v1, kind: App, metadata: {name: shop}, spec: {}}
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec: {group: example.org, names: {kind: XApp}, claimNames: {kind: App}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}
    composition:
      spec:
        pipeline:
        - step: template
          functionRef: {name: function-go-templating}
          input:
            source: Inline
            inline:
              template: |
                apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
                kind: ClaimConditions
                conditions:
                - {type: Own, status: "False", reason: First}
                - {type: Own, status: "True", reason: Last}
                - {type: Shared, status: "True", reason: Told, target: CompositeAndClaim}
                - {type: Responsive, status: "False", reason: NotOurs}
  options: [settle]
  expect:
    /composite/object/status/conditions/type=Own/reason: Last
    /composite/object/status/claimConditionTypes: [Shared]
    /claim/object/status/conditions/type=Shared/reason: Told
    /settled: true
  absent: [/claim/object/status/conditions/type=Own, /composite/object/status/conditions/type=Responsive]

- name: a function's word on the XR outranks its resources
  request:
    composition:
      spec:
        pipeline:
        - step: template
          functionRef: {name: function-go-templating}
          input:
            source: Inline
            inline:
              template: |
                apiVersion: example.org/v1
                kind: XApp
                metadata: {annotations: {gotemplating.fn.crossplane.io/ready: "True"}}
                ---
                apiVersion: x.org/v1
                kind: A
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: a}}
  expect: {/resources/0/ready: false, /composite/ready: true, /composite/object/status/conditions/type=Ready/reason: Available}

- name: a credential that a template puts into its failure is not shown
  request:
    credentials: [{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: ops}, stringData: {password: hunter2}}]
    composition:
      spec:
        pipeline:
        - step: template
          functionRef: {name: function-go-templating}
          credentials: [{name: login, source: Secret, secretRef: {namespace: ops, name: login}}]
          input:
            source: Inline
            inline:
              template: '{{ fail (printf "bad password %s" (getCredentialData . "login").password) }}'
  expect: {/code: function_failed}
  contains: [bad password]
  lacks: [hunter2]

- name: nor is one that it hands to a nested XR
  request:
    credentials: [{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: ops}, stringData: {password: hunter2}}]
    composition:
      spec:
        pipeline:
        - step: template
          functionRef: {name: function-go-templating}
          credentials: [{name: login, source: Secret, secretRef: {namespace: ops, name: login}}]
          input:
            source: Inline
            inline:
              template: |
                apiVersion: example.org/v1
                kind: XUser
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: user}}
                spec: {password: {{ (getCredentialData . "login").password | toString }}}
    compositions:
    - spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XUser}
        pipeline:
        - step: check
          functionRef: {name: function-go-templating}
          input:
            source: Inline
            inline: {template: '{{ fail (printf "weak password %s" .observed.composite.resource.spec.password) }}'}
  expect: {/code: function_failed, /errors/0/message: 'resource "user": step "check": the template failed with a message made from "weak password %s": (secret)'}
