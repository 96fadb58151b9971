# Each change is one that the gate must stop, unless its case says that it passes.
args: diff old p --fail-on delete,replace,breaking
exit: 1
---
- name: a resource that waits for an observed one is deleted
  edits:
  - [../old/apis/queue/composition.yaml, "          {{- if $spec.archive }}", &waiting "          {{- with (getComposedResource . \"topic\") }}\n          ---\n          {apiVersion: a.example.org/v1, kind: Policy, metadata: {annotations: { {{ setResourceNameAnnotation \"policy\" }} } }, spec: {arn: {{ .status.atProvider.arn | quote }} } }\n          {{- end }}\n          {{- if false }}"]
  - [apis/queue/composition.yaml, "$spec.archive", "false"]
  contains: ["deletes 1 resource\n", delete policy]

- name: a resource that waits is read from another field
  args: diff old p --fail-on update
  edits:
  - [../old/apis/queue/composition.yaml, "          {{- if $spec.archive }}", *waiting]
  - [apis/queue/composition.yaml, "          {{- if $spec.archive }}", *waiting]
  - [apis/queue/composition.yaml, "atProvider.arn", "atProvider.id"]
  contains: [update policy, with a made-up status]

- name: a later reconcile fails
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 7\n          {{- if .observed.resources }}\n            a: [\n          {{- end }}"]]
  contains: [breaks 1 XR, invalid YAML]

- name: such a failure hides no deletion
  args: diff old p --fail-on delete
  edits:
  - [apis/queue/composition.yaml, "retention: 7", "retention: 7\n          {{- if .observed.resources }}\n            a: [\n          {{- end }}"]
  - [apis/queue/composition.yaml, '"topic"', '"feed"']
  contains: ["breaks 1 XR; deletes 1 resource"]

- name: only the new version's simulation stops, and only for some XRs
  args: diff old p --explore --fail-on delete
  edits: [[apis/queue/composition.yaml, "archive: true", "archive: true\n          {{- with getComposedResource $ \"topic\" }}\n            part: {{ index (splitList \"/\" .status.atProvider.id) 1 }}\n          {{- end }}"]]
  contains: ["leaves 1 change unchecked\n", the later reconciles are not compared]

- name: no simulation of a changed Composition settles
  edits:
  - [../old/apis/queue/composition.yaml, "retention: 7", &stopsAll "retention: 7\n            part: a{{ with getComposedResource $ \"topic\" }}{{ index (splitList \"/\" .status.atProvider.id) 1 }}{{ end }}"]
  - [apis/queue/composition.yaml, "retention: 7", *stopsAll]
  - [apis/queue/composition.yaml, "retention: 7", "retention: 8"]
  contains: ["leaves 1 change unchecked; updates 1 resource\n", a test can give the observed resources]

- name: a changed Composition that fails for every XR, as it did
  edits:
  - [../old/apis/queue/composition.yaml, "retention: 7", 'retention: {{ fail "no" }}']
  - [apis/queue/composition.yaml, "retention: 7", 'days: {{ fail "no" }}']
  contains: ["p/apis/queue/composition.yaml:25: unchecked", renders under neither version]
  lacks: ["info:"]

- name: a branch that no example takes is reached by a derived XR
  edits:
  - [apis/queue/composition.yaml, "archive: true", "archive: {{ fail \"no\" }}"]
  - [apis/queue/composition.yaml, "retention: 7", "retention: 8"]
  contains: [in this derived Queue, "archive: true"]

- name: a change in a branch that no XR reaches
  edits:
  - [../old/apis/queue/composition.yaml, "if $spec.archive", &rare 'if has "mars" ($spec.zones | default list)']
  - [apis/queue/composition.yaml, "if $spec.archive", *rare]
  - [apis/queue/composition.yaml, "archive: true", "archive: false"]
  contains: ["leaves 1 change unchecked\n", "old/apis/queue/composition.yaml:27: unchecked"]
  lacks: [no changes]

- name: an addition to such a branch
  edits:
  - [../old/apis/queue/composition.yaml, "if $spec.archive", *rare]
  - [apis/queue/composition.yaml, "if $spec.archive", *rare]
  - [apis/queue/composition.yaml, "archive: true", "archive: true\n            cold: true"]
  contains: ["p/apis/queue/composition.yaml:28: unchecked"]

- name: a comment in such a branch passes, and so does a new branch
  edits:
  - [../old/apis/queue/composition.yaml, "if $spec.archive", *rare]
  - [apis/queue/composition.yaml, "if $spec.archive", *rare]
  - [apis/queue/composition.yaml, "archive: true", "# Why.\n            archive: true # Because.\n          {{- end }}\n          {{- if $spec.cold }}\n            cold: true"]
  exit: 0
  contains: [no changes]

- name: a test's observed state reaches a branch
  args: diff old p --fail-on update
  files:
    p/tests/test.yaml: |
      kind: CompositionTest
      spec:
        compositionPath: apis/queue/composition.yaml
        xrPath: examples/queue.yaml
        observedResources:
        - {apiVersion: cloud.example.org/v1, kind: Topic, metadata: {name: t, labels: {a: b}, annotations: {crossplane.io/composition-resource-name: topic}}}
  edits:
  - [../old/apis/queue/composition.yaml, "if $spec.archive", &labelled 'if contains "a:b" (toString .observed.resources)']
  - [apis/queue/composition.yaml, "if $spec.archive", *labelled]
  - [apis/queue/composition.yaml, "archive: true", "archive: false"]
  contains: ["updates 1 resource\n", "in Queue/jobs of p/tests/test.yaml:6"]

- name: a patch that no XR applies is changed
  edits:
  - [../old/apis/store/composition.yaml, "fromFieldPath: spec.size", "fromFieldPath: metadata.annotations.size"]
  - [apis/store/composition.yaml, "fromFieldPath: spec.size", "fromFieldPath: metadata.annotations.bytes"]
  contains: ["old/apis/store/composition.yaml:31: unchecked"]

- name: mending a patch that could never apply passes
  edits: [[../old/apis/store/composition.yaml, "fromFieldPath: spec.size", "fromFieldPath: spec.szie"]]
  exit: 0
  contains: ["updates 1 resource\n"]

- name: a changed Composition with neither an XR nor an XRD
  args: diff old p --fail-on create
  remove: [old/examples/queue.yaml, p/examples/queue.yaml, old/apis/queue/xrd.yaml, p/apis/queue/xrd.yaml]
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 9"]]
  contains: ["leaves 1 change unchecked\n", none could be derived]

- name: what is unchecked passes with no --fail-on
  args: diff old p --output json
  remove: [old/examples/queue.yaml, p/examples/queue.yaml, old/apis/queue/xrd.yaml, p/apis/queue/xrd.yaml]
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 9"]]
  exit: 0
  expect: {/changes/0/kind: unchecked, /changes/0/composition: queue}

- name: nothing is said of a Composition that was not touched
  edits:
  - [../old/apis/queue/composition.yaml, function-go-templating, &kcl function-kcl]
  - [../old/apis/queue/composition.yaml, gotemplating.fn, kcl]
  - [apis/queue/composition.yaml, function-go-templating, *kcl]
  - [apis/queue/composition.yaml, gotemplating.fn, kcl]
  - [apis/store/composition.yaml, "tier: cold", "tier: hot"]
  - [crds/bucket.yaml, "maximum: 100", "maximum: 200"]
  exit: 0
  lacks: [queue, Queue, kcl]

- name: an EnvironmentConfig changes that such a Composition selects
  files:
    old/stage.yaml: "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: stage}, data: {a: 1}}"
    p/stage.yaml: "{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: stage}, data: {a: 2}}"
  edits:
  - [../old/apis/queue/composition.yaml, "  - step: render", &selecting "  - {step: a, functionRef: {name: function-environment-configs}, input: {spec: {environmentConfigs: [{ref: {name: stage}}]}}}\n  - {step: b, functionRef: {name: function-kcl}}\n  - step: render"]
  - [apis/queue/composition.yaml, "  - step: render", *selecting]
  contains: ["leaves 1 change unchecked\n", unchecked Composition queue]

- name: a comment or a description passes, though the function cannot run
  edits:
  - [../old/apis/queue/composition.yaml, function-go-templating, *kcl]
  - [../old/apis/queue/composition.yaml, gotemplating.fn, kcl]
  - [apis/queue/composition.yaml, function-go-templating, *kcl]
  - [apis/queue/composition.yaml, gotemplating.fn, kcl]
  - [apis/queue/composition.yaml, "retention: 7", "# A week.\n            retention: 7"]
  - [apis/queue/xrd.yaml, "{type: boolean}", "{type: boolean, description: Keep it.}"]
  exit: 0
  contains: [no changes]

- name: the old version of a file does not parse
  edits: [[../old/apis/queue/composition.yaml, "{name: queue}", "{name: queue"]]
  contains: [unchecked the old version of this file]

- name: an XRD's scope
  edits: [[apis/queue/xrd.yaml, "scope: Cluster", "scope: Namespaced"]]
  contains: ["p/apis/queue/xrd.yaml:6: breaking", the scope goes from Cluster to Namespaced]

- name: spelling out the default scope passes
  edits: [[apis/store/xrd.yaml, "  group:", "  scope: LegacyCluster\n  group:"]]
  exit: 0

- name: an XRD's plural
  edits: [[apis/queue/xrd.yaml, "plural: queues", "plural: lines"], [apis/queue/xrd.yaml, "name: queues", "name: lines"]]
  contains: [spec.names goes from]

- name: an XRD's claim, which no example has
  edits:
  - [apis/store/xrd.yaml, "  claimNames: {kind: Store, plural: stores}\n", ""]
  remove: [old/examples/stores.yaml, p/examples/stores.yaml]
  contains: [no longer offers the claim Store]

- name: a version that is no longer served
  edits: [[../old/apis/queue/xrd.yaml, "  versions:\n", "  versions:\n  - {name: v0, served: true, referenceable: false, schema: {openAPIV3Schema: {type: object}}}\n"]]
  contains: [no longer serves the version v0]

- name: a narrower XRD that has no Composition
  remove: [old/apis/store/composition.yaml, p/apis/store/composition.yaml]
  edits: [[apis/store/xrd.yaml, "maximum: 100", "maximum: 50"]]
  contains: [refuses an XR that it used to take, "size: 100"]

- name: an XRD that is given with --crds is each version's own
  args: diff old p --fail-on breaking --crds p/apis/queue
  edits: [[apis/queue/xrd.yaml, "scope: Cluster", "scope: Namespaced"]]
  contains: [the scope goes]

- name: a renamed Composition
  edits: [[apis/queue/composition.yaml, "{name: queue}", "{name: queue-v2}"]]
  contains: [breaks 1 XR, queue-v2]

- name: a second Composition that is nearer passes, since an XR keeps its own
  files:
    p/examples/composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: other}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}
        resources: [{name: a, base: {apiVersion: a.example.org/v1, kind: A}}]
  exit: 0
  contains: ["creates 1 resource\n"]

- name: a field that a cluster refuses in a Composition
  edits: [[apis/queue/composition.yaml, "  mode: Pipeline", "  mode: Pipeline\n  validation: []"]]
  contains: [spec.validation is an unknown field]

- name: an input that the real function refuses
  edits: [[apis/store/composition.yaml, "toFieldPath: spec.size", "toFieldPath: spec.size\n          transforms: [{type: math, math: {multiply: 1}}]"]]
  contains: [no math.type]

- name: mending such an input passes
  files:
    old/functions.yaml: &real "{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: function-patch-and-transform}, spec: {package: example.org/function-patch-and-transform:v1}}"
    p/functions.yaml: *real
  edits: [[../old/apis/store/composition.yaml, "toFieldPath: spec.size", "toFieldPath: spec.size\n          transforms: [{type: math, math: {multiply: 1}}]"]]
  exit: 0

- name: a connection detail is dropped
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", "        connectionDetails: [{name: port, type: FromConnectionSecretKey, fromConnectionSecretKey: port}]\n      - name: policy"]
  - [../old/apis/store/composition.yaml, "  mode:", &secrets "  writeConnectionSecretsToNamespace: a\n  mode:"]
  - [apis/store/composition.yaml, "  mode:", *secrets]
  contains: ["old/apis/store/composition.yaml:34: breaking", it loses the connection detail port]

- name: auto-ready is removed
  edits: [[../old/apis/queue/composition.yaml, "          {{- end }}\n", "          {{- end }}\n  - {step: ready, functionRef: {name: function-auto-ready}}\n"]]
  contains: [it no longer becomes ready]

- name: a readiness check is an update
  args: diff old p --fail-on update
  edits: [[apis/store/composition.yaml, "      - name: policy", "        readinessChecks: [{type: None}]\n      - name: policy"]]
  contains: [its readiness checks have changed]

- name: an immutable field of a built-in kind, also inside an Object
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", &objects "      - {name: a, base: {apiVersion: v1, kind: PersistentVolumeClaim, spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}\n      - {name: b, base: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, spec: {forProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchLabels: {app: web}}}}}}}}\n      - name: policy"]
  - [apis/store/composition.yaml, "      - name: policy", *objects]
  - [apis/store/composition.yaml, slow, fast]
  - [apis/store/composition.yaml, "app: web", "app: www"]
  contains: ["replaces 2 resources\n", Kubernetes holds the field immutable]

- name: the manifest of an Object gets another name
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", &object "      - {name: b, base: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: one}, data: {a: b}}}}}}\n      - name: policy"]
  - [apis/store/composition.yaml, "      - name: policy", *object]
  - [apis/store/composition.yaml, "name: one", "name: two"]
  contains: ["replaces 1 resource\n"]

- name: another field of that manifest passes
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", *object]
  - [apis/store/composition.yaml, "      - name: policy", *object]
  - [apis/store/composition.yaml, "{a: b}", "{a: c}"]
  exit: 0
  contains: ["updates 1 resource\n"]

- name: an update to the example does not hide what breaks another XR
  remove: [old/examples/stores.yaml, p/examples/stores.yaml]
  files:
    old/examples/eu.yaml: &onlyEU "{apiVersion: example.org/v1, kind: XStore, metadata: {name: assets}, spec: {region: eu}}"
    p/examples/eu.yaml: *onlyEU
  edits:
  - [apis/store/composition.yaml, "              us: us-east-2\n", ""]
  - [apis/store/composition.yaml, "tier: cold", "tier: hot"]
  contains: ["breaks 1 XR; updates 1 resource\n", in this derived XStore, "region: us"]

- name: nor what is deleted for another
  edits:
  - [../old/apis/queue/composition.yaml, "          {{- if $spec.archive }}", &perZone "          {{- range $zone := ternary (list \"a\") (list) ($spec.archive | default false) }}\n          ---\n          {apiVersion: a.example.org/v1, kind: Vault, metadata: {annotations: { {{ setResourceNameAnnotation $zone }} } } }\n          {{- end }}\n          {{- if false }}"]
  - [apis/queue/composition.yaml, "          {{- if $spec.archive }}", *perZone]
  - [apis/queue/composition.yaml, '(list "a")', (list)]
  - [apis/queue/composition.yaml, "retention: 7", "retention: 8"]
  contains: [deletes 1 resource]

- name: nor what a later reconcile deletes for another
  edits:
  - [../old/apis/queue/composition.yaml, "          {{- if $spec.archive }}", &lateZone "          {{- if getComposedResource . \"topic\" }}\n          {{- range $zone := ternary (list \"a\" \"b\") (list \"a\") ($spec.archive | default false) }}\n          ---\n          {apiVersion: a.example.org/v1, kind: Vault, metadata: {annotations: { {{ setResourceNameAnnotation $zone }} } } }\n          {{- end }}\n          {{- end }}\n          {{- if false }}"]
  - [apis/queue/composition.yaml, "          {{- if $spec.archive }}", *lateZone]
  - [apis/queue/composition.yaml, '(list "a" "b")', '(list "a")']
  - [apis/queue/composition.yaml, "retention: 7", "retention: 8"]
  contains: [deletes 1 resource]

- name: bounds that no derived XR comes near
  edits: [[apis/queue/xrd.yaml, "{type: array, items: {type: string}}", "{type: array, maxItems: 20, minItems: 0, items: {type: string, maxLength: 60}}"]]
  contains: ["breaks 1 XR\n", "queue/xrd.yaml:20: breaking the XRD of Queue", spec.zones gets the maxItems 20]
  lacks: [minItems]

- name: a new pattern
  edits: [[apis/queue/xrd.yaml, "items: {type: string}", "items: {type: string, pattern: '^[a-z0-9-]*$'}"]]
  contains: ["spec.zones[*] gets the pattern"]

- name: another pattern is an update, and a wider bound is nothing
  edits:
  - [../old/apis/queue/xrd.yaml, "items: {type: string}", "items: {type: string, pattern: '^[a-z]+$'}"]
  - [apis/queue/xrd.yaml, "items: {type: string}", "items: {type: string, pattern: '^[a-z-]+$'}"]
  - [apis/store/xrd.yaml, "maximum: 100", "maximum: 200"]
  exit: 0
  contains: ["updates 1 XRD\n", "spec.zones[*] changes its pattern"]

- name: the connection details lose their namespace
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", &port "        connectionDetails: [{name: port, type: FromConnectionSecretKey, fromConnectionSecretKey: port}]\n      - name: policy"]
  - [apis/store/composition.yaml, "      - name: policy", *port]
  - [../old/apis/store/composition.yaml, "  mode:", *secrets]
  contains: ["old/apis/store/composition.yaml:8: breaking", to no secret]

- name: with no details, that passes
  edits: [[../old/apis/store/composition.yaml, "  mode:", *secrets]]
  exit: 0
  contains: [no changes]

- name: a resource stops writing the secret that the XR reads
  edits:
  - [../old/apis/store/composition.yaml, "policy: {fromFieldPath: Required}", &host "policy: {fromFieldPath: Optional}\n        connectionDetails: [{name: host, type: FromConnectionSecretKey, fromConnectionSecretKey: host}]"]
  - [apis/store/composition.yaml, "policy: {fromFieldPath: Required}", *host]
  - [../old/apis/store/composition.yaml, "{effect: allow}", "{effect: allow, writeConnectionSecretToRef: {name: a, namespace: b}}"]
  contains: [breaking policy, it no longer writes the secret]

- name: a volume's claim shrinks
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", *objects]
  - [apis/store/composition.yaml, "      - name: policy", *objects]
  - [apis/store/composition.yaml, 1Gi, 512Mi]
  contains: ["replaces 1 resource\n"]

- name: another spelling of its size is no change
  args: diff old p --fail-on any
  edits:
  - [../old/apis/store/composition.yaml, "      - name: policy", *objects]
  - [apis/store/composition.yaml, "      - name: policy", *objects]
  - [apis/store/composition.yaml, 1Gi, 1024Mi]
  exit: 0

- name: a kustomization drops a folder
  files: &kustomized
    old/kustomization.yaml: &top "resources: [apis/queue, apis/store/xrd.yaml]"
    p/kustomization.yaml: *top
    old/apis/queue/kustomization.yaml: &queue "resources: [composition.yaml, xrd.yaml]"
    p/apis/queue/kustomization.yaml: *queue
  edits: [[kustomization.yaml, "apis/queue, ", ""]]
  contains: ["leaves 2 changes unchecked\n", "p/kustomization.yaml:1: unchecked Composition/queue"]

- name: a kustomization renames what it installs
  files: *kustomized
  edits: [[apis/queue/kustomization.yaml, "resources", "namePrefix: a-\nresources"]]
  contains: [no longer installs it as queue]

- name: one that installs more, or by another way, passes
  files: *kustomized
  edits: [[kustomization.yaml, "apis/queue, ", "apis/store/composition.yaml, apis/queue/xrd.yaml, apis/queue/composition.yaml, "]]
  exit: 0

- name: a Function is renamed under its step
  files: {old/functions.yaml: *real, p/functions.yaml: *real}
  edits: [[functions.yaml, "{name: function-patch-and-transform}", "{name: patches}"]]
  contains: ["p/apis/store/composition.yaml:11: breaking", the project has no Function named function-patch-and-transform]

- name: a Function gets another package under its step
  files: {old/functions.yaml: *real, p/functions.yaml: *real}
  edits: [[functions.yaml, "/function-patch-and-transform:", "/function-kcl:"]]
  contains: [now calls the package function-kcl]

- name: another version of its package passes
  files: {old/functions.yaml: *real, p/functions.yaml: *real}
  edits: [[functions.yaml, "/function-patch-and-transform:", "/function-patch-and-transform:1-"]]
  exit: 0

- name: a Composition loses a label that no example selects
  args: diff old p --fail-on update
  edits: [[../old/apis/store/composition.yaml, "{cloud: one}", "{cloud: one, tier: gold}"]]
  contains: ["updates 1 Composition\n", selects by the old label]

- name: renaming both passes
  files: {old/functions.yaml: *real, p/functions.yaml: *real}
  edits:
  - [functions.yaml, "{name: function-patch-and-transform}", "{name: patches}"]
  - [apis/store/composition.yaml, "{name: function-patch-and-transform}", "{name: patches}"]
  exit: 0

- name: and so does installing all Functions from elsewhere
  files: {old/functions.yaml: *real}
  exit: 0
