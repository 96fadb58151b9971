args: diff old p
---
- name: no changes
  args: diff old/... p/... --fail-on any --explore
  contains: ["no changes\n"]

- name: a removed field is folded, and has its old line
  edits: [[apis/store/composition.yaml, "            private: true\n", ""]]
  contains:
  - |
    updates 1 resource

    old/apis/store/composition.yaml:21: update bucket (Bucket)
      removes spec.private: true
      in XStore/assets and 1 more

- name: a rename
  args: diff old p --fail-on delete
  edits: [[apis/store/composition.yaml, "name: bucket", "name: storage"]]
  exit: 1
  contains: ["deletes 1 resource; looks like a rename; creates 1 resource\n", 'rename to "storage"', "old/apis/store/composition.yaml:16: delete"]

- name: a rename breaks nothing that a cluster refused before
  edits:
  - [../old/apis/store/composition.yaml, "kind: Bucket", &badLabel "kind: Bucket\n          metadata: {labels: {team: a b}}"]
  - [apis/store/composition.yaml, "kind: Bucket", *badLabel]
  - [apis/store/composition.yaml, "name: bucket", "name: storage"]
  contains: [looks like a rename]
  lacks: [breaks]

- name: a rename hides no new refusal
  edits:
  - [apis/store/composition.yaml, "kind: Bucket", *badLabel]
  - [apis/store/composition.yaml, "name: bucket", "name: storage"]
  contains: [looks like a rename, breaks, 'would refuse resource "storage"']

- name: a resource of another kind is no rename
  edits: [[apis/queue/composition.yaml, '"topic"', '"feed"'], [apis/queue/composition.yaml, "kind: Topic", "kind: Feed"]]
  contains: ["deletes 1 resource; creates 1 resource\n"]

- name: an update is no delete
  args: diff old p --fail-on delete,replace,breaking --output json
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 9"]]
  expect:
    /changes:
    - {xr: Queue/jobs, composition: queue, resource: topic, kind: update, path: spec.retention, before: 7, after: 9, file: p/apis/queue/composition.yaml, line: 25}

- name: another kind
  edits: [[apis/queue/composition.yaml, "kind: Topic", "kind: Feed"]]
  contains: ["replaces 1 resource\n", "composition.yaml:18: replace topic"]

- name: another version is the same object
  edits: [[apis/queue/composition.yaml, cloud.example.org/v1, cloud.example.org/v2]]
  contains: ["updates 1 resource\n"]

- name: an external name
  edits: [[apis/store/composition.yaml, "kind: Bucket", "kind: Bucket\n          metadata: {annotations: {crossplane.io/external-name: b}}"]]
  contains: ["replaces 1 resource\n"]

- name: an immutable field, by the line of the map
  edits: [[apis/store/composition.yaml, eu-west-1, eu-north-1]]
  contains: ["p/apis/store/composition.yaml:29: replace bucket", "immutable\n  in XStore/assets\n"]

- name: a rule above a field holds it immutable
  edits:
  - [crds/bucket.yaml, "required: [region]", "x-kubernetes-validations: [{rule: oldSelf.tier == self.tier}]"]
  - [apis/store/composition.yaml, "tier: cold", "tier: hot"]
  contains: ["replaces 1 resource\n"]

- name: a rule that compares two different fields holds neither immutable
  edits:
  - [crds/bucket.yaml, "required: [region]", "x-kubernetes-validations: [{rule: self.tier == oldSelf.region || true}, {rule: self.region == oldSelf.tier || true}]"]
  - [apis/store/composition.yaml, "tier: cold", "tier: hot"]
  contains: ["updates 1 resource\n"]
  lacks: [replace]

- name: a default of the XRD
  edits: [[apis/store/xrd.yaml, "default: 20", "default: 30"]]
  contains: ["p/apis/store/xrd.yaml:27: update bucket (Bucket)\n  spec.size: 20 -> 30\n"]

- name: an edited example
  edits: [[examples/stores.yaml, "size: 5", "size: 6"]]
  contains: ["p/examples/stores.yaml:12: update bucket"]

- name: a resource that waits for the status
  edits: [[apis/store/composition.yaml, "effect: allow", "effect: deny"]]
  contains: ["composition.yaml:37: update policy", "      status:\n        arn: "]

- name: an XR loses a field
  args: diff old p --fail-on breaking
  edits: [[apis/store/xrd.yaml, "size:", "capacity:"], [examples/stores.yaml, "size:", "capacity:"]]
  exit: 1
  contains: ["breaks 1 XR", "old/apis/store/xrd.yaml:23: breaking"]

- name: a narrower XRD, which only a derived XR shows
  args: diff old p --explore --fail-on breaking
  edits: [[apis/store/xrd.yaml, "maximum: 100", "maximum: 50"]]
  exit: 1
  contains: ["p/apis/store/xrd.yaml:26: breaking", "  in this derived XStore and 1 more\n", "      spec:\n        region: eu\n        size: 100\n"]

- name: a narrower XRD needs no --explore, even beside a change that the examples show
  args: diff old p --fail-on breaking
  edits:
  - [apis/store/xrd.yaml, "maximum: 100", "maximum: 50"]
  - [apis/store/composition.yaml, "tier: cold", "tier: hot"]
  exit: 1
  contains: ["p/apis/store/xrd.yaml:26: breaking"]

- name: an XRD that drops a field which no example sets
  edits: [[apis/queue/xrd.yaml, "              archive: {type: boolean}\n", ""]]
  contains: [archive]
  lacks: [no changes]

- name: a wider XRD changes nothing
  args: diff old p --fail-on any
  edits: [[apis/store/xrd.yaml, "maximum: 100", "maximum: 200"]]
  contains: ["no changes\n"]

- name: an XR from a cluster
  args: diff old p --xrs live.yaml --fail-on breaking
  files:
    live.yaml: "{kind: List, items: [{apiVersion: example.org/v1, kind: XStore, metadata: {name: big}, spec: {region: eu, size: 80}}]}"
  edits: [[apis/store/xrd.yaml, "maximum: 100", "maximum: 50"]]
  exit: 1
  contains: ["in XStore/big\n"]

- name: a Composition that has gone
  remove: [p/apis/queue]
  contains: [breaks 1 XR, there is no Composition for Queue.example.org]

- name: a new API
  remove: [old/apis/queue, old/examples/queue.yaml]
  contains: ["creates 1 resource\n"]

- name: XRs are derived for a changed Composition that has none
  remove: [old/examples/queue.yaml, p/examples/queue.yaml]
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 9"]]
  contains: ["spec.retention: 7 -> 9", in this derived Queue]

- name: a function that cannot run does not pass
  args: diff old p --fail-on delete
  edits: [[apis/queue/composition.yaml, function-go-templating, function-kcl], [apis/queue/composition.yaml, gotemplating.fn, kcl]]
  exit: 1
  contains: ["could not run function-kcl (1 XR)"]

- name: a broken file is no deletion
  edits: [[apis/queue/composition.yaml, "{name: queue}", "{name: queue"]]
  exit: 1
  lacks: [breaks, deletes]

- name: in Markdown a value stays text
  args: diff old p --output markdown
  edits: [[apis/queue/composition.yaml, "retention: 7", 'retention: "`` <img> @all\n# x"']]
  contains: ["### Patchbay: updates 1 resource\n", "  - ``` spec.retention: 7 -> \"`` <img> @all\\n# x\" ```\n"]

- name: the old version from git
  before: [git init -q, git add p, git commit -qm first]
  args: diff p --base HEAD
  edits: [[apis/store/composition.yaml, "            private: true\n", ""]]
  contains: ["HEAD:p/apis/store/composition.yaml:21: update bucket"]

- name: a folder that git does not have yet
  before: [git init -q, git add old, git commit -qm first]
  args: diff p --base HEAD
  contains: ["creates 3 resources\n"]

- name: a revision that has only files which are passed over
  before: [git init -q, git add p/crds, git commit -qm first]
  args: diff p --base HEAD --exclude crds
  contains: ["creates 3 resources\n"]

- name: an unknown revision
  before: [git init -q]
  args: diff p --base=--output=x
  exit: 2
  contains: [cannot find the revision]

- name: one folder alone
  args: diff p
  exit: 2
  contains: [give either two folders]

- name: an example that is edited to break an unchanged XRD is the cause itself
  edits: [[examples/stores.yaml, "region: eu", "region: mars"]]
  contains: [": breaking the XR", "p/examples/stores.yaml:"]
  lacks: [xrd.yaml]

- name: a function that gives no reply is no verdict, and does not pass
  args: diff old p --fail-on delete --replay recordings --function function-go-templating=127.0.0.1:18999
  files: {recordings/README: none yet}
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 8"]]
  exit: 1
  contains: [is not compared, has no recording, "leaves 1 change unchecked\n"]
  lacks: [breaks]

- name: an XRD that is gone breaks its XRs
  args: diff old p --fail-on breaking
  remove: [p/apis/queue/xrd.yaml]
  exit: 1
  contains: ["breaks 1 XR\n", "old/apis/queue/xrd.yaml:1: breaking the XR\n  its XRD is gone"]

- name: a Composition that is gone and that no XR reaches
  remove: [old/examples/queue.yaml, p/examples/queue.yaml, p/apis/queue]
  contains: ['its Composition "queue" is gone', in any Queue]

- name: the items of a list are paired by their keys
  edits:
  - [../old/apis/store/composition.yaml, "tier: cold", "env: [{name: A, value: a}, {name: B, value: b}]"]
  - [apis/store/composition.yaml, "tier: cold", "env: [{name: B, value: c}]"]
  contains: ['removes spec.env.[name=A]', 'spec.env.[name=B].value: "b" -> "c"']

- name: another order of a list's items is an update
  edits:
  - [../old/apis/store/composition.yaml, "effect: allow", "rules: [a, b]"]
  - [apis/store/composition.yaml, "effect: allow", "rules: [b, a]"]
  contains: ["updates 1 resource\n", "moves spec.rules["]

- name: a changed secret is told of, and not shown
  args: diff old p --output json
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", "      - {name: key, base: {apiVersion: v1, kind: Secret, stringData: {a: hunter2, b: letmein}}}\n      - name: policy"]
  - [apis/store/composition.yaml, "      - name: policy", "      - {name: key, base: {apiVersion: v1, kind: Secret, stringData: {a: swordfish}}}\n      - {name: more, base: {apiVersion: v1, kind: Secret, stringData: {a: qwerty}}}\n      - name: policy"]
  contains: [stringData.a, stringData.b, (secret)]
  lacks: [hunter2, letmein, swordfish, qwerty]

- name: each of several renamed resources gets its own successor
  args: diff old p --output json
  edits:
  - [../old/apis/queue/composition.yaml, "          {{- if $spec.archive }}", &many "          {{- range $i := until 12 }}\n          ---\n          {apiVersion: a.example.org/v1, kind: A, spec: {n: {{ $i }} }, metadata: {annotations: { {{ setResourceNameAnnotation (print \"old-\" $i) }} } } }\n          {{- end }}\n          {{- if $spec.archive }}"]
  - [apis/queue/composition.yaml, "          {{- if $spec.archive }}", *many]
  - [apis/queue/composition.yaml, '"old-" $i', '"new-" (sub 11 $i)']
  expect: {/changes/resource=old-1/renamedTo: new-10, /changes/resource=old-11/renamedTo: new-0}

- name: an ignored failure breaks nothing
  args: diff old p --explore --fail-on breaking
  edits: [[apis/queue/composition.yaml, "            archive: true\n", "          {{- fail \"not here\" }} # patchbay:ignore function_failed\n"]]
  lacks: [break]

- name: XRs that share a generateName are told apart
  args: diff old p --xrs xrs.yaml
  files:
    xrs.yaml: &twins |
      {apiVersion: example.org/v1, kind: Queue, metadata: {generateName: jobs-}, spec: {}}
      ---
      {apiVersion: example.org/v1, kind: Queue, metadata: {generateName: jobs-}, spec: {archive: true}}
  remove: [p/examples/queue.yaml, old/examples/queue.yaml]
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 8"]]
  contains: ["in Queue/jobs- and 1 more"]

- name: a render tells them apart too
  args: render xrs.yaml p/apis/queue/composition.yaml --output json
  files: {xrs.yaml: *twins}
  expect: {/items/0/metadata/name: jobs-a089a, /items/2/metadata/name: jobs-883c2}

- name: an edited example that shares its generateName is compared with its own old text
  files: {p/examples/twins.yaml: *twins, old/examples/twins.yaml: *twins}
  edits: [[examples/twins.yaml, "spec: {}", "spec: {archive: false}"]]
  contains: ["no changes\n"]

- name: their tests are named by it
  args: test p/... -v
  files: {p/examples/twins.yaml: *twins}
  contains: ["Queue/jobs- with queue", "Queue/jobs- (2) with queue"]
