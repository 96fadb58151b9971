# The password is made-up-one in old, and made-up-two in p. The XR's token goes into a Secret and, hashed, into a Job.
files:
  old/vault/xr.yaml: &xr "{apiVersion: example.org/v1, kind: XVault, metadata: {name: v}, spec: {token: made-up-token}}"
  p/vault/xr.yaml: *xr
  old/vault/composition.yaml: &composition |
    apiVersion: apiextensions.crossplane.io/v1
    kind: Composition
    metadata: {name: vault}
    spec:
      compositeTypeRef: {apiVersion: example.org/v1, kind: XVault}
      mode: Pipeline
      pipeline:
      - step: t
        functionRef: {name: function-go-templating}
        input:
          apiVersion: gotemplating.fn.crossplane.io/v1beta1
          kind: GoTemplate
          source: Inline
          inline:
            template: |
              apiVersion: v1
              kind: Secret
              metadata:
                name: login
                namespace: team
                annotations: { {{ setResourceNameAnnotation "login" }} }
              stringData:
                password: made-up-one
                token: {{ .observed.composite.resource.spec.token | upper }}
  p/vault/composition.yaml: *composition
edits: [[vault/composition.yaml, made-up-one, made-up-two]]
lacks: [made-up, MADE-UP, bWFkZS11cC, TUFERS1VUC]
---
- name: diff
  args: diff old/vault p/vault --output markdown
  contains: [stringData.password, (secret)]

- name: a snapshot that differs, in JUnit too
  files:
    p/vault/xr.yaml.snap: |
      apiVersion: test.patchbay.dev/v1
      kind: Snapshot
      example: XVault/v
      composition: vault
      resources:
        login: {apiVersion: v1, kind: Secret, stringData: {password: made-up-one}}
        gone: {apiVersion: v1, kind: Secret, stringData: {password: made-up-old}}
  args: test p/vault --junit report.xml
  exit: 1
  contains: ['stringData.password of resource "login" is (secret), and (secret) in the snapshot']
  written: {report.xml: ["is (secret), and (secret)"]}

- name: an assertion and a golden file
  files:
    p/vault/golden.txt: "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: made-up-one}}"
    p/vault/xprin.yaml: |
      tests:
      - name: wrong
        inputs: {xr: xr.yaml, composition: composition.yaml}
        assertions:
          xprin: [{name: a, type: FieldValue, resource: Secret, field: stringData.password, operator: is, value: made-up-one}]
          diff: [{name: b, resource: Secret/login, expected: golden.txt}]
  args: test p/vault/xprin.yaml
  exit: 1
  contains: ["is (secret), and should be (secret)", "-  password: (secret)", "+  password: (secret)"]

- name: an assertion on a condition
  files:
    p/tests/test.yaml: |
      kind: CompositionTest
      spec:
        compositionPath: vault/composition.yaml
        xrPath: vault/xr.yaml
        observedResources:
        - {apiVersion: v1, kind: Secret, metadata: {name: s, annotations: {crossplane.io/composition-resource-name: s}}, data: {key: bWFkZS11cC1rZXk=}}
        assertResources:
        - {apiVersion: example.org/v1, kind: XVault, status: {conditions: [{type: Responsive}, {reason: other, message: other}, {type: Synced}, {type: Ready}]}}
  edits:
  - - vault/composition.yaml
    - "| upper }}"
    - |-
      | upper }}
                ---
                apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
                kind: ClaimConditions
                {{- $key := .observed.resources.s.resource.data.key | default "" | b64dec }}
                conditions: [{type: Login, reason: "{{ $key }}", message: "with {{ $key }}"}]
  args: test p/tests
  exit: 1
  contains: ["reason of XVault/v is (secret)", "message of XVault/v is (secret)"]

- name: a test of a patch
  files:
    p/vault/patch.yaml: |
      apiVersion: test.patchbay.dev/v1
      kind: PatchTest
      spec: [{fromFieldPath: data.pw, toFieldPath: url}]
      tests: [{source: {kind: Secret, data: {pw: made-up-one}}, equals: {url: made-up-two}}]
  args: test p/vault/patch.yaml
  exit: 1
  contains: ["url of the target is (secret), and should be (secret)"]

- name: why
  args: "render p/vault/xr.yaml p/vault/composition.yaml --why login:stringData --explain"
  contains: ["login:stringData.password is (secret)", "spec.token: (secret)"]

- name: render's diff says which secret changed
  files:
    live.yaml: |
      apiVersion: v1
      kind: Secret
      metadata: {name: login, namespace: team, annotations: {crossplane.io/composition-resource-name: login}}
      data: {password: bWFkZS11cC1vbmU=, token: TUFERS1VUC1UT0tFTg==}
  args: render p/vault/xr.yaml p/vault/composition.yaml -o live.yaml --diff
  contains: ["-  password: (secret)\n+  password: (secret)\n   token: (secret)\n"]

- name: shown when asked for
  args: diff old/vault p/vault --show-secrets
  lacks: [(secret)]
  contains: [made-up-one, made-up-two]

- name: a result holds them
  args: render p/vault/xr.yaml p/vault/composition.yaml
  lacks: [(secret)]
  contains: [made-up-two]

- name: an example's password that the XRD now refuses
  files:
    old/vault/xrd.yaml: &xrd |
      apiVersion: apiextensions.crossplane.io/v2
      kind: CompositeResourceDefinition
      metadata: {name: xvaults.example.org}
      spec:
        group: example.org
        scope: Cluster
        names: {kind: XVault, plural: xvaults}
        versions:
        - name: v1
          served: true
          referenceable: true
          schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {token: {type: string, format: password}}}}}}
    p/vault/xrd.yaml: *xrd
  edits: [[vault/xrd.yaml, "format: password", "format: password, maxLength: 3"]]
  args: diff old/vault p/vault --explore --output json
  expect: {/changes/0/before: (secret)}

- name: a key that is made from a password, and that a cluster refuses
  files: {p/vault/xrd.yaml: *xrd}
  edits: [[vault/composition.yaml, "namespace: team", "namespace: team\n            labels: { {{ .observed.composite.resource.spec.token }}!: a }"]]
  args: test p/vault --junit junit.xml
  exit: 1
  contains: [metadata.labels.(secret) has a key]

- name: or that makes Crossplane drop the labels
  files: {p/vault/xrd.yaml: *xrd}
  edits: [[vault/composition.yaml, "namespace: team", "namespace: team\n            labels: { {{ .observed.composite.resource.spec.token }}: 1 }"]]
  args: test p/vault
  contains: [metadata.labels.(secret) of resource]

- name: an example's password in the name of a derived XR
  files:
    old/vault/xrd.yaml: &withSize |
      apiVersion: apiextensions.crossplane.io/v2
      kind: CompositeResourceDefinition
      metadata: {name: xvaults.example.org}
      spec:
        group: example.org
        scope: Cluster
        names: {kind: XVault, plural: xvaults}
        versions:
        - name: v1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec: {type: object, properties: {token: {type: string, format: password}, size: {type: integer}}}
    p/vault/xrd.yaml: *withSize
  edits: [[vault/composition.yaml, "| upper", "| lower"]]
  args: diff old/vault p/vault --explore --output json
  contains: ['with spec.token: \"(secret)\"']
