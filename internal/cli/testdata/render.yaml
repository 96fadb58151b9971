- name: the stream of crossplane render
  args: >-
    composition render bucket/xr.yaml bucket/composition.yaml functions.yaml --timeout 1m -a render.crossplane.io/runtime=Docker
    --verbose --cache-dir cache --max-concurrency 2 -f project.yaml --crossplane-version v2.0.0
  files: {functions.yaml: "{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: function-patch-and-transform}}"}
  stdout: |
    ---
    apiVersion: example.org/v1
    kind: XBucket
    metadata:
      name: assets
    spec:
      crossplane:
        resourceRefs:
        - apiVersion: storage.example.org/v1
          kind: Bucket
          name: assets-9ae9bcd47829
    status:
      conditions:
      - lastTransitionTime: "2024-01-01T00:00:00Z"
        reason: WatchCircuitClosed
        status: "True"
        type: Responsive
      - lastTransitionTime: "2024-01-01T00:00:00Z"
        reason: ReconcileSuccess
        status: "True"
        type: Synced
      - lastTransitionTime: "2024-01-01T00:00:00Z"
        reason: Creating
        status: "False"
        type: Ready
    ---
    apiVersion: storage.example.org/v1
    kind: Bucket
    metadata:
      annotations:
        crossplane.io/composition-resource-name: bucket
      generateName: assets-
      labels:
        crossplane.io/composite: assets
      name: assets-9ae9bcd47829
      ownerReferences:
      - apiVersion: example.org/v1
        blockOwnerDeletion: true
        controller: true
        kind: XBucket
        name: assets
        uid: 22567346-8c29-5b6a-a438-8aa962e5c4f7
    spec:
      forProvider:
        region: eu-north-1
  stderr: &blocked |
    bucket/composition.yaml:29: info: resource "policy" is left out: it waits for XR status.arn [blocked]

- name: the full XR, and an observed resource without its status
  args: render bucket/xr.yaml bucket/composition.yaml -o bucket/observed.yaml -x
  stdout: |
    ...
      location: EU
    ...
    status:
      arn: arn:aws:s3:::assets-x7k2p
    ...
      name: assets-x7k2p
    ...
        region: eu-north-1
  stderr: *blocked

- name: settle, diff and explain, with a folder of observed resources
  args: render bucket/xr.yaml bucket/composition.yaml -o bucket --settle --diff --explain
  stdout: |
    --- a/XBucket/assets/bucket
    +++ b/XBucket/assets/bucket
    ...
    -    region: eu-west-1
    +    region: eu-north-1
    ...
    --- /dev/null
    +++ b/XBucket/assets/policy
    ...
    +    bucketArn: arn:aws:s3:::assets-x7k2p
  stderr: |
    bucket (patch)
    applied  XR spec.location → resource spec.forProvider.region  bucket/composition.yaml:18
    ...
    3 steps: 3 applied

    rendered bucket  would be updated, not ready
    rendered policy  would be created, not ready
    the XR is not ready, and settled at reconcile 3: resource "bucket" does not report that it is ready

- name: a claim
  args: render - bucket/composition.yaml --xrd bucket/xrd.yaml
  stdin: "{apiVersion: example.org/v1, kind: BucketClaim, metadata: {name: logs, namespace: team}, spec: {location: US}}"
  stdout: |
    ...
    kind: XBucket
    ...
        crossplane.io/claim-name: logs
    ...
        region: us-east-2
    ...
    kind: BucketClaim
    ...
  stderr: *blocked

- name: an XR that breaks its XRD, in a list
  args: render - bucket/composition.yaml --xrd bucket/xrd.yaml --diff
  stdin: |
    kind: List
    items:
    - apiVersion: example.org/v1
      kind: XBucket
      spec:
        location: Mars
  stderr: |
    <stdin>:6: spec.location must be one of ["EU","US","AP"]
  exit: 1

- name: without --diff the stream is printed all the same
  args: render - bucket/composition.yaml --xrd bucket/xrd.yaml
  stdin: "{apiVersion: example.org/v1, kind: XBucket, metadata: {name: a}, spec: {location: EU}, status: {arn: 1}}"
  exit: 1
  stdout: "...\nkind: Bucket\n...\n"
  stderr: "...\npatchbay: a cluster would refuse this; pass --lenient to exit 0 all the same\n"

- name: --lenient fails on a name that Crossplane itself refuses
  args: render bucket/xr.yaml - --lenient
  stdin: |
    spec:
      pipeline:
      - step: one
        functionRef: {name: function-patch-and-transform}
        input: {resources: [{name: a, base: {apiVersion: x/v1, kind: A, metadata: {name: Bad_Name}}}]}
  exit: 1
  stdout: "...\n  name: Bad_Name\n...\n"
  stderr: "<stdin>:5: warning: a cluster would refuse resource \"a\": metadata.name must be at most 253 lower-case letters, digits, hyphens and dots, with a letter or digit at each end and beside each dot [invalid]\n"

- name: --simulate makes the resource that waits
  args: render bucket/xr.yaml bucket/composition.yaml --xrd bucket/xrd.yaml --simulate
  stdout: "...\n    bucketArn: arn:aws:simulated:us-east-1:123456789012:resource/simulated-bucket-arn\n"

- name: with --lenient a refusal is only a warning, since crossplane render checks nothing
  args: render - bucket/composition.yaml --xrd bucket/xrd.yaml --lenient
  stdin: "{apiVersion: example.org/v1, kind: XBucket, metadata: {name: a}, spec: {location: EU}, status: {arn: 1}}"
  stdout: "...\nkind: Bucket\n...\n"
  stderr: |
    <stdin>:1: warning: a cluster would refuse the XR: status.arn must be a string, not an integer [schema_violation]
    ...

- name: a resource that breaks its CRD fails a strict run, at the step that wrote the field
  args: render - bucket/composition.yaml --crds bucket/crds --strict
  stdin: "{apiVersion: example.org/v1, kind: XBucket, metadata: {name: a}, spec: {location: US}}"
  stderr: |
    bucket/composition.yaml:18: warning: a cluster would refuse resource "bucket": spec.forProvider.region must match the pattern ^eu- [invalid]
    ...
    patchbay: --strict fails the run on the warnings above
  exit: 1

- name: many XRs, each with the resources that it owns
  args: render xrs.yaml composition.yaml -o observed.yaml --diff
  files:
    composition.yaml: &regions |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        resources:
        - name: r
          base: {apiVersion: example.org/v1, kind: R}
          patches:
          - {fromFieldPath: spec.region, transforms: [{type: map, map: {eu: north, us: east}}]}
          - {type: FromEnvironmentFieldPath, fromFieldPath: tier, toFieldPath: spec.tier}
    xrs.yaml: |
      {apiVersion: example.org/v1, kind: X, metadata: {name: a}, spec: {region: eu}}
      ---
      {apiVersion: example.org/v1, kind: X, metadata: {name: broken}, spec: {region: mars}}
      ---
      {apiVersion: example.org/v1, kind: X, metadata: {name: b}, spec: {region: us}}
    observed.yaml: |
      - apiVersion: example.org/v1
        kind: R
        metadata:
          name: of-b
          annotations: &name {crossplane.io/composition-resource-name: r}
          labels: {crossplane.io/composite: a} # the topmost XR; the controller counts
          ownerReferences: [{apiVersion: example.org/v1, kind: X, name: b, uid: u, controller: true}]
        spec: {region: old-b}
      - {apiVersion: example.org/v1, kind: R, metadata: {name: of-a, annotations: *name, labels: {crossplane.io/composite: a}}, spec: {region: old-a}}
      - {apiVersion: example.org/v1, kind: R, metadata: {name: of-c, annotations: *name, labels: {crossplane.io/composite: c}}}
  stdout: |
    --- a/X/a/r
    ...
    -  region: old-a
    +  region: north
    --- a/X/b/r
    ...
    -  region: old-b
    +  region: east
  stderr: |
    ...
    composition.yaml:8: X/broken: resource "r": transform 0 (map): the input is not one of the map's keys ("eu", "us"): it is "mars"
    ...
    observed.yaml:10: info: left out 1 observed resource, starting with this one, that no XR here owns
  exit: 1

- name: the environment from a file
  args: render xr.yaml composition.yaml --context-files apiextensions.crossplane.io/environment=env.json -c
  files: &environment
    composition.yaml: *regions
    xr.yaml: "{apiVersion: example.org/v1, kind: X, metadata: {name: a}}"
    env.json: '{"tier": "gold"}'
  stdout: |
    ...
    spec:
      tier: gold
    ---
    apiVersion: render.crossplane.io/v1beta1
    ...
        tier: gold
    kind: Context

- name: a context value takes precedence
  args: >-
    render xr.yaml composition.yaml --context-files apiextensions.crossplane.io/environment=env.json
    --context-values apiextensions.crossplane.io/environment={"tier":"a=b"}
  files: *environment
  stdout: "...\n  tier: a=b\n"

- name: a warning is at the line of its patch
  args: render xr.yaml composition.yaml --context-values apiextensions.crossplane.io/environment={"Tier":1}
  files: *environment
  stdout: "...\nkind: R\n...\n"
  stderr: "composition.yaml:9: warning: the environment has no tier; did you mean Tier? [near_miss]\n"

- name: no XR
  args: render - bucket/composition.yaml
  stderr: "<stdin>:1: the input is empty: expected an XR or a claim\n"
  exit: 1

- name: an empty export of observed resources
  args: render xr.yaml composition.yaml -o -
  files: *environment
  stdout: "...\nkind: R\n...\n"
  stderr: "patchbay: info: --observed-resources holds no resource, so all are taken to be new\n"
