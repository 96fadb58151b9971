- name: required resources, credentials, context and results
  args: render xr.yaml composition.yaml -e required.yaml --function-credentials secret.yaml --context-values team=blue -c -r
  files: &required
    xr.yaml: &xr "{apiVersion: example.org/v1, kind: X, metadata: {name: a}, spec: {size: 3, word: 'on'}}"
    composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: x}
      spec:
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input: {kind: Input, spec: {environmentConfigs: [{ref: {name: shared}}]}}
        - step: template
          functionRef: {name: function-go-templating}
          credentials: [{name: cloud, source: Secret, secretRef: {namespace: default, name: cloud}}]
          input:
            source: Inline
            inline:
              template: |
                apiVersion: example.org/v1
                kind: R
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: r}}
                spec:
                  team: {{ .context.team }}
                  user: {{ toString (getCredentialData . "cloud").user }}
                  zone: {{ (index .context "apiextensions.crossplane.io/environment").zone }}
    required.yaml: &config "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: shared}, data: {zone: z1}}"
    secret.yaml: "{apiVersion: v1, kind: Secret, metadata: {namespace: default, name: cloud}, stringData: {user: admin}}"
  stdout: |
    ...
    spec:
      team: blue
      user: admin
      zone: z1
    ---
    apiVersion: render.crossplane.io/v1beta1
    kind: Result
    message: 'Successfully selected composition: x'
    reason: SelectComposition
    severity: Normal
    ---
    apiVersion: render.crossplane.io/v1beta1
    kind: Result
    message: Composed resource "r" is not yet ready
    reason: ComposeResources
    severity: Normal
    ---
    apiVersion: render.crossplane.io/v1beta1
    fields:
    ...
      team: blue
    kind: Context

- name: an empty export of required resources, and a functions file that is something else
  args: render xr.yaml composition.yaml secret.yaml -e -
  files: *required
  stderr: |
    patchbay: info: there is no Function in secret.yaml
    composition.yaml:8: step "environment": EnvironmentConfig "shared" is not among the required resources
  exit: 1

- name: a clock that is no time
  args: render bucket/xr.yaml bucket/composition.yaml --now tomorrow
  stderr: "patchbay: --now must be a time in RFC 3339, such as 2030-01-31T12:00:00Z\n"
  exit: 2

- name: an EnvironmentConfig as bare context
  args: render bucket/xr.yaml bucket/composition.yaml --context-files apiextensions.crossplane.io/environment=config.yaml --strict
  files: {config.yaml: *config}
  stderr: |
    config.yaml:1: warning: this is a whole EnvironmentConfig, so its fields are under data, where no patch looks; pass it with --required-resources, or give only its data as the context [near_miss]
    patchbay: --strict fails the run on the warnings above
  exit: 1

- name: a template's warning is at the line of the file
  args: render xr.yaml composition.yaml --output json
  files: &template
    xr.yaml: *xr
    composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        pipeline:
        - step: template
          functionRef: {name: function-go-templating}
          input:
            source: Inline
            inline:
              template: |
                {{- $spec := .observed.composite.resource.spec }}
                apiVersion: example.org/v1
                kind: R
                metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: r}}
                spec:
                  disk: {{ div 30 $spec.size }}
                  tier: {{ $spec.tier }}
  stdout: |
    {
      "apiVersion": "v1",
      "kind": "List",
      "items": [
    ...
            "disk": 10,
    ...
  stderr: &noValue |
    composition.yaml:17: warning: the resource "r" has <no value> in spec.tier, because {{ $spec.tier }} is missing or null [no_value]

- name: a template's error is at the line of the file
  args: render - composition.yaml
  stdin: "{apiVersion: example.org/v1, kind: X, metadata: {name: a}, spec: {size: 0}}"
  files: *template
  stderr: |
    composition.yaml:16: step "template": div 30 $spec.size: div failed: runtime error: integer divide by zero
  exit: 1

- name: explain a function's step
  args: render xr.yaml composition.yaml --explain
  files: *template
  stdout: "...\n"
  stderr: |
    step template
    applied  call function-go-templating  composition.yaml:5
             read     observed.composite.resource.spec.size: 3
             read     observed.composite.resource.spec.tier: missing
    ...
    rendered r  would be created, not ready
    ...

- name: why, of a template
  args: render xr.yaml composition.yaml --why r:spec --why r:metadata.name --why r:spec.disc
  files: *template
  stdout: |
    r:spec.disk is 10
      from composition.yaml:16  disk: {{ div 30 $spec.size }}
      read observed.composite.resource.spec.size: 3
    r:spec.tier is "<no value>"
      from composition.yaml:17  tier: {{ $spec.tier }}
      read observed.composite.resource.spec.tier: missing
    r:metadata.name is "a-0dc3c34b0717", which Crossplane sets
    r:spec.disc is not set; did you mean "disk"?
  stderr: *noValue

- name: why, of patches
  args: render bucket/xr.yaml bucket/composition.yaml --why bucket:spec.forProvider.region --why bucket:kind --why policy:spec --why composite:status.arn
  stdout: |
    bucket:spec.forProvider.region is "eu-north-1"
      from bucket/composition.yaml:18  - fromFieldPath: spec.location
      read XR spec.location: "EU"
    bucket:kind is "Bucket"
      from bucket/composition.yaml:16  base: {apiVersion: storage.example.org/v1, kind: Bucket}
    policy:spec is not set, since the resource is not rendered
      blocked bucket/composition.yaml:29: the step is Required, and the source has no status.arn
    composite:status.arn is not set
      skipped bucket/composition.yaml:23: the resource does not exist yet, so there is nothing to read
  stderr: &blocked |
    bucket/composition.yaml:29: info: resource "policy" is left out: it waits for XR status.arn [blocked]

- name: why, of a resource that is not there
  args: render bucket/xr.yaml bucket/composition.yaml --why buckt:spec
  stderr: |
    ...
    patchbay: no resource is named "buckt"; did you mean "bucket"?
  exit: 1

- name: why, with a selector
  args: render bucket/xr.yaml bucket/composition.yaml --why bucket:spec.tags.[key=a]
  stderr: "patchbay: --why: \"bucket:spec.tags.[key=a]\" has a wildcard or a selector; give an index, or name the list to see all its items\n"
  exit: 2

- name: why, with no resource
  args: render bucket/xr.yaml bucket/composition.yaml --why spec.region
  stderr: "patchbay: --why: \"spec.region\" must be RESOURCE:PATH, such as bucket:spec.forProvider.region\n"
  exit: 2

- name: templates from a folder, with a seed and a clock
  args: render xr.yaml composition.yaml --template-dir /templates=mine --seed s --now 2030-01-02T03:04:05Z --why r:spec
  files: &folder
    xr.yaml: *xr
    composition.yaml: &fromFolder |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        pipeline:
        - {step: template, functionRef: {name: function-go-templating}, input: {source: FileSystem, fileSystem: {dirPath: /templates}}}
    mine/r.yaml: |
      apiVersion: example.org/v1
      kind: R
      metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: r}}
      spec:
        year: {{ now | date "2006" | quote }}
        suffix: x{{ randAlpha 4 }}
  stdout: |
    r:spec.year is "2030"
      from mine/r.yaml:5
    r:spec.suffix is "xTfas"
      from mine/r.yaml:6

- name: a message names a template by the user's own path
  args: render xr.yaml composition.yaml --template-dir /templates=mine
  files: {xr.yaml: *xr, composition.yaml: *fromFolder, mine/deep/a.tmpl: "\n{{ fail \"no\" }}\n"}
  stderr: |
    mine/deep/a.tmpl:2: step "template": the template failed: no
  exit: 1

- name: a warning of the reconcile names the template's file too
  args: render xr.yaml composition.yaml --template-dir /templates=mine
  files:
    xr.yaml: *xr
    composition.yaml: *fromFolder
    mine/r.yaml: |
      apiVersion: example.org/v1
      kind: R
      metadata:
        annotations: {gotemplating.fn.crossplane.io/composition-resource-name: r}
        labels: {size: 1}
  stdout: |
    ...
  stderr: |
    mine/r.yaml:5: warning: metadata.labels.size of resource "r" is an integer, so Crossplane drops all of metadata.labels; only strings may stand there [metadata_dropped]

- name: and so does a refusal, and files do not hide each other's findings on one line
  args: render xr.yaml composition.yaml --template-dir /templates=mine
  files:
    xr.yaml: *xr
    composition.yaml: *fromFolder
    mine/a.yaml: |
      kind: R
      apiVersion: example.org/v1
      spec: {a: {{ .obserwed }} }
      metadata: {annotations: { {{ setResourceNameAnnotation "a" }} }, labels: {a: "!"}}
    mine/b.yaml: |
      kind: R
      apiVersion: example.org/v1
      spec: {a: {{ .obserwed }} }
      metadata: {annotations: { {{ setResourceNameAnnotation "b" }} }}
  stdout: |
    ...
  stderr: |
    mine/a.yaml:3: warning: the template reads .obserwed, which is missing; did you mean observed? [near_miss]
    mine/b.yaml:3: warning: the template reads .obserwed, which is missing; did you mean observed? [near_miss]
    mine/a.yaml:3: warning: the resource "a" has <no value> in spec.a, because {{ .obserwed }} is missing or null [no_value]
    mine/b.yaml:3: warning: the resource "b" has <no value> in spec.a, because {{ .obserwed }} is missing or null [no_value]
    mine/a.yaml:4: warning: a cluster would refuse resource "a": metadata.labels.a must be empty, or at most 63 letters, digits, hyphens, underscores and dots, with a letter or digit at each end [invalid]
    patchbay: a cluster would refuse this; pass --lenient to exit 0 all the same
  exit: 1

- name: a folder is read only if it is named
  args: render xr.yaml composition.yaml
  files: *folder
  stderr: |
    composition.yaml:5: FileSystem reads a folder, which a server never does; on the command line, add --template-dir /templates=FOLDER
  exit: 1

- name: a function that is not built in
  args: render xr.yaml composition.yaml functions.yaml
  files:
    xr.yaml: *xr
    functions.yaml: "{kind: Function, apiVersion: pkg.crossplane.io/v1, metadata: {name: kcl}}"
    composition.yaml: "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {pipeline: [{step: s, functionRef: {name: kcl}}]}}"
  stderr: |
    composition.yaml:1: step "s" calls "kcl", which is not built in; run it, and start Patchbay with --function kcl=HOST:PORT
  exit: 1

- name: nested XRs
  args: render xr.yaml parent.yaml --compositions bucket --explain
  files: &nested
    xr.yaml: *xr
    parent.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: x}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: X}
        resources:
        - {name: store, base: {apiVersion: example.org/v1, kind: XBucket, spec: {location: US}}}
  stdout: &nestedStream |
    ---
    apiVersion: example.org/v1
    kind: X
    ...
    kind: XBucket
    ...
    kind: Bucket
    ...
        region: us-east-2
  stderr: |
    bucket (patch), in a nested XBucket
    ...
    rendered store         would be created, not ready
    rendered store/bucket  would be created, not ready
    blocked  store/policy  waits for XR status.arn
    ...

- name: a folder gives the Composition, those that it nests, and their CRDs
  args: render xr.yaml ./... --lenient
  files: *nested
  stdout: *nestedStream
  stderr: |
    bucket/composition.yaml:18: warning: a cluster would refuse resource "store/bucket": spec.forProvider.region must match the pattern ^eu- [invalid]
    bucket/composition.yaml:29: info: resource "store/policy" is left out: it waits for XR status.arn [blocked]

- name: a folder with no Composition for the XR
  args: render xr.yaml bucket/...
  files: *nested
  stderr: |
    xr.yaml:1: there is no Composition for X.example.org in bucket/...
  exit: 1

- name: a claim finds its XRD in the schema folder
  args: render - bucket/composition.yaml --schema-dir defs
  stdin: "{apiVersion: example.org/v1, kind: BucketClaim, metadata: {name: logs}, spec: {location: US}}"
  files:
    defs/xrd.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      spec:
        group: example.org
        names: {kind: XBucket}
        claimNames: {kind: BucketClaim}
        versions:
        - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true,
          properties: {spec: {type: object, properties: {location: {type: string}}}}}}}
  stdout: "...\n    region: us-east-2\n...\nkind: BucketClaim\n...\n"
  stderr: *blocked

- name: missing managedFields are told once
  args: render xr.yaml composition.yaml -o observed.yaml
  files:
    xr.yaml: *xr
    composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec: {resources: [{name: a, base: {apiVersion: v1, kind: R}}, {name: b, base: {apiVersion: v1, kind: R}}]}
    observed.yaml: |
      - {apiVersion: v1, kind: R, metadata: {name: a, annotations: {crossplane.io/composition-resource-name: a}}}
      - {apiVersion: v1, kind: R, metadata: {name: b, annotations: {crossplane.io/composition-resource-name: b}}}
  stdout: "...\n"
  stderr: |
    observed.yaml:1: warning: resource "a" came without managedFields, so no field can be seen to go; get it with kubectl's --show-managed-fields [managed_fields_missing]

- name: a repeated key is taken, with a warning
  args: render - bucket/composition.yaml
  stdin: "apiVersion: example.org/v1\nkind: XBucket\nmetadata: {name: a}\nspec: {location: EU}\nspec: {location: US}\n"
  stdout: "...\n    region: us-east-2\n"
  stderr: |
    <stdin>:5: warning: invalid YAML: duplicate key "spec" at line 5, column 1; the file is read as kubectl reads it [malformed_body]
    ...
