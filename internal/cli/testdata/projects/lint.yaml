args: lint p/...
---
- name: it ends with what it could not check
  remove: [p/apis/queue/xrd.yaml]
  contains: ["2 Compositions: no findings; could not check 1 Composition without an XRD, 2 kinds without a CRD\n"]

- name: required schemas
  args: lint p/... --require-schemas
  remove: [p/apis/queue/xrd.yaml]
  exit: 1
  contains:
  - "p/apis/queue/composition.yaml:5: error: there is no XRD for Queue.example.org [schema_missing]"
  - "p/apis/queue/composition.yaml:18: error: there is no CRD for Topic.cloud.example.org"
  - "p/apis/store/composition.yaml:36: error: there is no CRD for Policy.cloud.example.org"

- name: each Composition has the nearest XRD
  args: lint old/... p/...
  edits:
  - [apis/store/xrd.yaml, "size:", "capacity:"]
  - [apis/store/composition.yaml, "fromFieldPath: spec.size", "fromFieldPath: spec.capacity"]
  contains: ["4 Compositions: no findings"]

- name: a flag's XRD comes before the folder's
  args: lint p/... --xrd old/apis/store/xrd.yaml
  edits: [[apis/store/xrd.yaml, "size:", "capacity:"]]
  contains: [no findings]

- name: foreign YAML is passed over
  files:
    p/playbook.yaml: "- {hosts: all, tasks: []}"
    p/overlay/kustomization.yaml: "patches: [{path: replicas.yaml}]"
    p/overlay/replicas.yaml: "[{op: add, path: /spec/replicas, value: 2}]"
    p/values.yaml: "spec: {replicas: 2}"
    p/chart/Chart.yaml: "name: chart"
    p/chart/templates/composition.yaml: "apiVersion: apiextensions.crossplane.io/v1\n{{ include \"x\" . }}"
    p/site.yaml: "a: [\n"
  contains: ["2 Compositions: no findings", "1 unreadable file (p/site.yaml)"]

- name: a broken file of the project is not
  edits: [[examples/queue.yaml, "[a]", "[a"]]
  exit: 1
  contains: ["p/examples/queue.yaml:", malformed_body]

- name: the user's own fields come first
  edits: [[apis/store/composition.yaml, "fromFieldPath: spec.size", "fromFieldPath: spec.capacity"]]
  exit: 1
  contains: ["composition.yaml:31: error: the XR has no spec.capacity; spec has region, size, claimRef"]

- name: a path in a template has the line of the file
  edits: [[apis/queue/composition.yaml, $spec.archive, $spec.archvie]]
  contains: ["p/apis/queue/composition.yaml:26: warning:", unknown_path]

- name: an outside function is named
  edits: [[apis/queue/composition.yaml, function-go-templating, function-kcl], [apis/queue/composition.yaml, gotemplating.fn, kcl]]
  contains: ["1 outside function (function-kcl)"]

- name: a flag ignores a code
  args: lint p/... --ignore unknown_path,schema_missing
  edits: [[apis/store/composition.yaml, "private:", "privat:"]]
  contains: [1 ignored finding]

- name: a misspelt code in the flag
  args: lint p/... --ignore overwritten,unknown_paht
  exit: 2
  contains: ['--ignore: no finding has the code "unknown_paht"; did you mean "unknown_path"?']

- name: a code that only a render has, since all commands take one list
  args: lint p/... --ignore near_miss
  contains: [no findings]

- name: a misspelt code in a comment
  edits: [[apis/store/composition.yaml, "private: true", "privat: true # patchbay:ignore unknown_paht for now"]]
  exit: 1
  contains: ["(patchbay:ignore misspells the code as unknown_paht) [unknown_path]"]

- name: a comment ignores a code beside it, and no further
  edits:
  - [apis/store/composition.yaml, "private: true", "privat: true # patchbay:ignore unknown_path"]
  - [apis/store/composition.yaml, "tier:", "teir:"]
  exit: 1
  contains: ["composition.yaml:22: error", "1 error, 1 ignored finding"]

- name: a comment ignores a code in the entry below it, and no further
  edits:
  - [apis/store/composition.yaml, "      - name: bucket", "      # patchbay:ignore overwritten, unknown_path\n      - name: bucket"]
  - [apis/store/composition.yaml, "toFieldPath: spec.size", "toFieldPath: spec.szie"]
  - [apis/store/composition.yaml, "status.arn", "status.urn"]
  exit: 1
  contains: [status.urn, "1 error, 1 ignored finding"]

- name: a comment at the head of a document
  edits:
  - [apis/store/composition.yaml, "apiVersion: apiext", "# patchbay:ignore unknown_path\napiVersion: apiext"]
  - [apis/store/composition.yaml, "status.arn", "status.urn"]
  contains: [1 ignored finding]

- name: a comment for another code
  edits: [[apis/store/composition.yaml, "private: true", "privat: true # patchbay:ignore overwritten"]]
  exit: 1
  lacks: [ignored]

- name: SARIF
  args: lint p/... --output sarif
  edits: [[apis/store/composition.yaml, "private:", "privat:"]]
  exit: 1
  expect:
    /version: 2.1.0
    /runs/0/tool/driver/rules/0/id: unknown_path
    /runs/0/tool/driver/rules/0/fullDescription/text: The schema does not allow a path.
    /runs/0/results/0/ruleId: unknown_path
    /runs/0/results/0/level: error
    /runs/0/results/0/locations/0/physicalLocation: {artifactLocation: {uri: p/apis/store/composition.yaml}, region: {startLine: 21}}
    /runs/0/invocations/0/toolExecutionNotifications/0/message/text: could not check 2 kinds without a CRD

- name: templates in a folder that was not given
  files:
    p/files.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}
        mode: Pipeline
        pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: /templates}}
        - step: render-more
          functionRef: {name: function-go-templating}
          input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: /more}}
  contains: [1 Composition without a --template-dir]

- name: SARIF's paths start at the root of the repository
  before: [git init -q]
  in: p/apis
  args: lint ./... --crds ../crds --output sarif
  edits: [[apis/store/composition.yaml, "private:", "privat:"]]
  exit: 1
  expect:
    /runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri: p/apis/store/composition.yaml

- name: what a cluster refuses of a Composition
  edits:
  - [apis/store/composition.yaml, "  mode: Pipeline", "  mode: Pipeline\n  writeConnectionSecretToNamespace: a"]
  - [apis/queue/composition.yaml, "      kind: GoTemplate\n", ""]
  exit: 1
  contains:
  - 'store/composition.yaml:9: error: a cluster would refuse the Composition: spec.writeConnectionSecretToNamespace is an unknown field; did you mean "writeConnectionSecretsToNamespace"?'
  - "spec.pipeline[0].input.kind is required"

- name: what a cluster refuses of an XRD
  edits:
  - [apis/store/xrd.yaml, "name: xstores.example.org", "name: xstore.example.org"]
  - [apis/store/xrd.yaml, "plural: stores", "plural: xstores"]
  - [apis/queue/xrd.yaml, "  versions:", "  claimNames: {kind: Line, plural: Lines}\n  versions:"]
  exit: 1
  contains:
  - "store/xrd.yaml:3: error: a cluster never establishes this XRD: metadata.name must be xstores.example.org"
  - spec.claimNames.plural must differ
  - spec.claimNames.plural must match
  - spec.claimNames is only for an XRD of apiextensions.crossplane.io/v1

- name: an input that the real function refuses is an error, once
  edits: &addition [[apis/store/composition.yaml, "toFieldPath: spec.size", "toFieldPath: spec.size\n          when: 'true'"]]
  exit: 1
  contains: ["composition.yaml:33: error: Crossplane has no `when` [not_portable]", ": 1 error;"]

- name: it is a note if the function's package is Patchbay's
  edits: *addition
  files:
    p/functions.yaml: "{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: function-patch-and-transform}, spec: {package: example.org/function-patchbay:v1}}"
  contains: [": 1 note;"]

- name: or if its name is
  edits:
  - [apis/store/composition.yaml, "toFieldPath: spec.size", "toFieldPath: spec.size\n          when: 'true'"]
  - [apis/store/composition.yaml, function-patch-and-transform, function-patchbay]
  contains: [": 1 note;"]

- name: a matchCondition with no status
  edits: [[apis/store/composition.yaml, "      - name: policy\n", "      - name: policy\n        readinessChecks: [{type: MatchCondition, matchCondition: {type: Synced}}]\n"]]
  exit: 1
  contains: [refuses a matchCondition]

- name: the Compositions of a Helm chart are named
  files: &chart
    p/chart/Chart.yaml: "name: c"
    p/chart/templates/composition.yaml: "kind: Composition\nmetadata:\n  {{- include \"labels\" . }}\n"
    p/chart/templates/list.yaml: "items:\r- kind: {{ .kind }}\r  spec: {compositeTypeRef: {}}\r"
    p/chart/templates/service.yaml: "kind: Service\n"
  contains: ["2 Helm templates with Compositions or XRDs (p/chart/templates/composition.yaml, p/chart/templates/list.yaml)"]

- name: a chart alone is nothing to lint
  args: lint p/chart/...
  files: *chart
  exit: 1
  contains: [p/chart/templates/composition.yaml, helm template]

- name: a key that is only looked up is checked, though the template sets others
  edits: [[apis/queue/composition.yaml, "retention: 7", 'retention: {{ $_ := set $spec "days" 1 }}{{ $spec.days }}{{ hasKey $spec "zonez" }}']]
  contains: [the XR has no spec.zonez, ": 1 warning;"]

- name: an XRD that a cluster would never establish
  edits: [[apis/store/xrd.yaml, "default: 20", "default: many"]]
  exit: 1
  contains: ["store/xrd.yaml:27: error"]

- name: a Composition for a version that is not referenceable
  edits:
  - [apis/queue/xrd.yaml, "referenceable: true", "referenceable: false"]
  - [apis/queue/xrd.yaml, "  versions:\n", "  versions:\n  - {name: v2, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object}}}\n"]
  exit: 1
  contains: ["queue/composition.yaml:5: error: example.org/v1 is not the XRD's referenceable version"]

- name: a Composition with a name that a cluster refuses
  edits: [[apis/queue/composition.yaml, "metadata: {name: queue}", "metadata: {name: My_Queue}"]]
  exit: 1
  contains: ["queue/composition.yaml:3: error: a cluster would refuse the Composition: metadata.name must be"]

- name: an XRD with a misspelt scope
  edits: &scope [[apis/queue/xrd.yaml, "scope: Cluster", "scope: Namespace"]]
  exit: 1
  contains: ["queue/xrd.yaml:6: error: a cluster never establishes this XRD: scope must be", ": 1 error"]

- name: a render agrees on the scope
  args: render p/examples/queue.yaml p/apis/queue/composition.yaml --xrd p/apis/queue/xrd.yaml
  edits: *scope
  exit: 1
  contains: [scope must be]

- name: a Spec's schema keeps what it refers to in its OpenAPI document
  args: lint specs/...
  files:
    specs/api.yaml: |
      openapi: 3.0.3
      paths:
        /orders:
          post:
            operationId: order
            requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
      components:
        schemas:
          Order: {type: object, additionalProperties: false, properties: {cents: {type: integer}}}
    specs/order.yaml: |
      apiVersion: patchbay.dev/v1
      kind: Spec
      metadata: {name: order}
      schemas: {source: "api.yaml#order"}
      spec: [{fromFieldPath: cent}]
  exit: 1
  contains: ["specs/order.yaml:5: error", "did you mean cents?", ": 1 error"]

- name: two steps of one name
  edits: [[apis/queue/composition.yaml, "  pipeline:", "  pipeline:\n  - {step: render, functionRef: {name: function-auto-ready}}"]]
  exit: 1
  contains: ["queue/composition.yaml:9: error: a cluster would refuse the Composition: spec.pipeline[1]"]

- name: lists whose items a cluster could not tell apart
  edits:
  - - apis/queue/xrd.yaml
    - "archive: {type: boolean}"
    - |-
      archive: {type: boolean}
                    optionalKey: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: &item {type: object, properties: {id: {type: string}}}}
                    setOfObjects: {type: array, x-kubernetes-list-type: set, items: *item}
                    unpaired: {type: array, maxItems: 3, items: &fixed {type: object, required: [id], properties: {id: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}}
                    paired: {type: array, maxItems: 3, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: *fixed}
  exit: 1
  contains:
  - 'xrd.yaml:20: error: a cluster never establishes this XRD: the key "id" must be required'
  - "xrd.yaml:21: error: a cluster never establishes this XRD: the objects of a set need"
  - a rule inside a list can use oldSelf only if
  - ": 3 errors"
