args: test p/...
---
- name: examples need no test file
  args: test p/... -v
  contains:
  - "ok   p/examples/stores.yaml: Store/team/logs with store\n"
  - "could not check 1 kind without a CRD: Topic.cloud.example.org\n"
  - "3 tests: 3 passed\n"

- name: nothing to test
  remove: [p/examples]
  exit: 1
  contains: [there is nothing to test]

- name: a Composition that nothing tests is named
  remove: [p/examples/queue.yaml]
  contains: ["no example or test for 1 Composition: queue"]

- name: a resource that its CRD refuses
  edits: [[apis/store/composition.yaml, "tier: cold", "tier: warm"]]
  exit: 1
  contains: ['composition.yaml:22: error: a cluster would refuse resource "bucket": spec.tier', "3 tests: 1 passed, 2 failed"]

- name: a field that its CRD drops
  edits: [[apis/store/composition.yaml, "private:", "privat:"]]
  exit: 1
  contains: [spec.privat, 2 failed]

- name: a required field that a later reconcile fills in
  edits: [[apis/store/composition.yaml, "fromFieldPath: spec.region", "fromFieldPath: status.arn"]]
  contains: ["until the XR has status.arn", 3 passed]

- name: an example that its XRD refuses
  edits: [[examples/stores.yaml, "size: 5", "size: 500"]]
  exit: 1
  contains: ["p/examples/stores.yaml:12: error: spec.size"]

- name: a selector that fits nothing
  edits: [[examples/stores.yaml, "region: eu", "region: eu\n  compositionSelector: {matchLabels: {cloud: two}}"]]
  exit: 1
  contains: ['no Composition for XStore has the labels {"cloud":"two"}']

- name: a reference comes before nearness
  args: test p/... -v
  files:
    p/examples/near.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: near}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XStore}
        resources: [{name: a, base: {apiVersion: v1, kind: Namespace}}]
  edits: [[examples/stores.yaml, "region: eu", "region: eu\n  compositionRef: {name: store}"]]
  contains: ["XStore/assets with store\n", "Store/team/logs with near\n", 3 tests]

- name: observed resources and overlays are no examples
  files:
    p/examples/observed.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: x, annotations: {crossplane.io/composition-resource-name: x}}}"
    p/overlay/kustomization.yaml: "patches: [{path: size.yaml}]"
    p/overlay/size.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: assets}, spec: {size: 3}}"
  contains: ["3 tests: 3 passed"]

- name: a function that cannot run
  args: test p/... --junit junit.xml
  edits: [[apis/queue/composition.yaml, function-go-templating, function-kcl], [apis/queue/composition.yaml, gotemplating.fn, kcl]]
  exit: 1
  contains: ["could not run function-kcl (1 test)", "2 passed, 1 not run"]
  written:
    junit.xml: ['<testsuites tests="3" failures="0" errors="1" skipped="0">', '<testcase name="Queue/jobs with queue"']

- name: a snapshot is written
  args: test p/... --update
  contains: [wrote p/examples/queue.yaml.snap]
  written:
    p/examples/stores.yaml.snap:
    - |
      apiVersion: test.patchbay.dev/v1
      kind: Snapshot
      example: XStore/assets
      composition: store
      resources:
        bucket:
    - "waiting:\n- policy\n"

- name: a snapshot repeats, random values too
  before: [test p/... --update]
  args: test p/... --update
  lacks: [wrote]

- name: a snapshot differs
  before: [test p/... --update]
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: 9"]]
  exit: 1
  contains: ['queue/composition.yaml:25: error: spec.retention of resource "topic" is 9, and 7 in the snapshot at p/examples/queue.yaml.snap:']

- name: a renamed example does not slip past its snapshot
  before: [test p/... --update]
  edits: [[examples/queue.yaml, jobs, tasks]]
  exit: 1
  contains: [there is no snapshot of this example]

- name: a failing example keeps its snapshot
  before: [test p/... --update]
  args: test p/... --update
  edits: [[examples/stores.yaml, "size: 5", "size: 500"], [apis/store/composition.yaml, "tier: cold", "tier: hot"]]
  exit: 1
  written:
    p/examples/stores.yaml.snap: ["tier: hot", "tier: cold"]

- name: a snapshot of a later version
  files:
    p/examples/queue.yaml.snap: "{apiVersion: test.patchbay.dev/v2, kind: Snapshot}"
  exit: 1
  contains: [expected a Snapshot of test.patchbay.dev/v1]

- name: coverage
  args: test p/... --coverage lcov.info
  contains: ["coverage: 2 of 3 patches, 1 of 2 template branches"]
  written:
    lcov.info:
    - "SF:p/apis/queue/composition.yaml\nBRDA:26,0,0,0\nBRDA:26,0,1,2\nBRF:2\nBRH:1\n"
    - "DA:24,4\nDA:31,4\nDA:39,0\nLF:3\nLH:2\nend_of_record\n"

- name: coverage names a template of a folder by the user's own path
  args: test p/... --coverage lcov.info --template-dir /templates=mine
  files:
    mine/a.tmpl: "{{ if .observed }}{{ end }}"
    p/apis/queue/composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: queue}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}
        pipeline:
        - {step: render, functionRef: {name: function-go-templating}, input: {source: FileSystem, fileSystem: {dirPath: /templates}}}
  written: {lcov.info: ["SF:mine/a.tmpl\n"]}

- name: a test that only strict fails says so
  args: test p/... --strict
  edits: [[apis/queue/composition.yaml, "kind: Composition", "kind: Composition\nkind: Composition"]]
  exit: 1
  contains: [--strict fails the run]

- name: a sound project explores clean
  args: test p/... --explore
  contains: ["5 tests: 5 passed"]
  lacks: [unused_field]

- name: explore finds an enum value
  args: test p/... --explore
  edits: [[apis/store/xrd.yaml, "[eu, us]", "[eu, us, ap]"]]
  exit: 1
  contains: ["store/composition.yaml:2", "      spec:\n        region: ap\n"]
  lacks: ["size:"]

- name: explore finds a bound
  args: test p/... --explore
  edits: [[apis/store/xrd.yaml, "maximum: 100", "maximum: 101"]]
  exit: 1
  contains: ["store/composition.yaml:31: error", "size: 101"]

- name: explore finds an empty list
  args: test p/... --explore
  edits: [[apis/queue/composition.yaml, "retention: 7", 'first: {{ if hasKey $spec "zones" }}{{ index $spec.zones 0 }}{{ end }}']]
  exit: 1
  contains: ["queue/composition.yaml:25: error", "      spec:\n        zones: []\n"]

- name: explore keeps to the XRD's rules
  args: test p/... --explore
  edits:
  - [apis/store/xrd.yaml, "[eu, us]", "[eu, us, ap]\n                x-kubernetes-validations: [{rule: \"self != 'ap'\"}]"]
  contains: [5 passed]

- name: explore names a field that changes nothing
  args: test p/... --explore
  edits: [[apis/queue/xrd.yaml, "archive:", "owner: {type: object, properties: {name: {type: string}}}\n              archive:"]]
  contains: ["p/apis/queue/xrd.yaml:19: info: spec.owner changes no output"]
  lacks: [spec.archive, spec.zones]

- name: but not one that counts only beside another
  args: test p/... --explore
  edits:
  - [apis/queue/xrd.yaml, "archive:", "days: {type: integer}\n              archive:"]
  - [apis/queue/composition.yaml, "if $spec.archive", 'if and (eq (toString $spec.archive) "false") $spec.days']
  lacks: [unused_field]

- name: a misspelt kind is not passed over
  edits: [[examples/queue.yaml, "kind: Queue", "kind: queue"], [apis/store/composition.yaml, "kind: Composition", "kind: Composition."]]
  exit: 1
  contains:
  - 'p/examples/queue.yaml:2: error: the project has no kind "queue"; did you mean "Queue"?'
  - "p/apis/store/composition.yaml:2: error:"

- name: of two XRDs for one kind, an example gets the one that it fits
  args: test old/apis/... p/apis/... xr.yaml -v
  edits: [[apis/store/xrd.yaml, "size:", "capacity:"], [apis/store/composition.yaml, "name: store", "name: other"]]
  files:
    xr.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: a}, spec: {region: eu, capacity: 2}}"
  contains: ["XStore/a with other\n", "1 test: 1 passed"]

- name: or else the one in a folder of the same name
  args: test old/apis/... p/apis/... samples/... -v
  edits: [[apis/store/composition.yaml, "name: store", "name: other"]]
  files:
    samples/p/xr.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: a}, spec: {region: eu}}"
  contains: ["XStore/a with other\n", "1 test: 1 passed"]

- name: what other tools assert or fill in is no example
  files:
    p/e2e/00-assert.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: a}}"
    p/e2e/chainsaw-test.yaml: "{apiVersion: chainsaw.kyverno.io/v1alpha1, kind: Test, spec: {steps: [{try: [{assert: {file: ready.yaml}}]}]}}"
    p/e2e/ready.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: a}}"
    p/e2e/bound.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: a}, spec: {region: ($region)}}"
    p/e2e/substituted.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: $NAME}}"
  contains: ["3 tests: 3 passed"]

- name: a nested XR is rendered, with the project's EnvironmentConfig
  args: test p/... --update
  files:
    p/config.yaml: "{apiVersion: apiextensions.crossplane.io/v1alpha1, kind: EnvironmentConfig, metadata: {name: site}, data: {region: us}}"
    p/site.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: site}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XSite}
        mode: Pipeline
        pipeline:
        - step: environment
          functionRef: {name: function-environment-configs}
          input:
            apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
            kind: Input
            spec: {environmentConfigs: [{type: Reference, ref: {name: site}}]}
        - step: patch
          functionRef: {name: function-patch-and-transform}
          input:
            apiVersion: pt.fn.crossplane.io/v1beta1
            kind: Resources
            resources:
            - name: store
              base: {apiVersion: example.org/v1, kind: XStore}
              patches: [{type: FromEnvironmentFieldPath, fromFieldPath: region, toFieldPath: spec.region}]
      ---
      {apiVersion: example.org/v1, kind: XSite, metadata: {name: home}}
  written:
    p/site.yaml.snap: ["  store/bucket:\n", "region: us-east-2"]

- name: nor one that counts only for a value that an example has
  args: test p/... --explore
  edits:
  - [apis/queue/xrd.yaml, "archive:", "options: {type: object, x-kubernetes-preserve-unknown-fields: true}\n              archive:"]
  - [apis/queue/composition.yaml, "if $spec.archive", 'if and (dig "options" "old" false $spec) $spec.archive']
  - [examples/queue.yaml, "zones: [a]", "options: {old: true}"]
  lacks: [unused_field]

- name: more warnings than are shown do not fail an exploration
  args: test p/apis/queue --explore
  edits:
  - - apis/queue/composition.yaml
    - "retention: 7"
    - "retention: 7\n            a: {{ $spec.nothing }}\n            b: {{ $spec.nothing }}\n            c: {{ $spec.nothing }}\n            d: {{ $spec.nothing }}\n            e: {{ $spec.nothing }}\n            f: {{ $spec.nothing }}\n            g: {{ $spec.nothing }}\n            h: {{ $spec.nothing }}\n            i: {{ $spec.nothing }}\n            j: {{ $spec.nothing }}\n            k: {{ $spec.nothing }}\n            l: {{ $spec.nothing }}\n            m: {{ $spec.nothing }}\n            o: {{ $spec.nothing }}\n            p: {{ $spec.nothing }}\n            q: {{ $spec.nothing }}\n            r: {{ $spec.nothing }}\n            s: {{ $spec.nothing }}\n            t: {{ $spec.nothing }}\n            u: {{ $spec.nothing }}\n            v: {{ $spec.nothing }}"
  contains: ["warning: and 1 more\n", "1 test: 1 passed"]

- name: an input that the real function refuses fails the test
  edits: [[apis/store/composition.yaml, "toFieldPath: spec.size", "toFieldPath: spec.size\n          when: 'true'"]]
  exit: 1
  contains: ["composition.yaml:33: error: Crossplane has no `when`", 2 failed]

- name: a deliberate fail is ignored by a comment in the template
  args: test p/... --explore
  edits: [[apis/queue/composition.yaml, "            archive: true\n", "          {{- /* patchbay:ignore function_failed */}}\n          {{- fail \"not here\" }}\n"]]
  lacks: [not here]

- name: a comment ignores no other fail
  args: test p/... --explore
  edits:
  - [apis/queue/composition.yaml, "            archive: true\n", "          {{- /* patchbay:ignore function_failed */}}\n          {{- fail \"not here\" }}\n"]
  - [apis/queue/composition.yaml, "retention: 7", "retention: {{ if not $spec.zones }}{{ fail \"no zones\" }}{{ end }}7"]
  exit: 1
  contains: [no zones]

- name: a flag ignores a code
  args: test p/... --ignore schema_violation
  edits: [[apis/store/composition.yaml, "tier: cold", "tier: warm"]]
  contains: [3 passed]

- name: a misspelt code in the flag
  args: test p/... --ignore schema_violaton
  exit: 2
  contains: [did you mean "schema_violation"]

- name: a saved render is no example
  files:
    p/golden/bare.yaml: "{apiVersion: example.org/v1, kind: XStore, metadata: {name: a}, status: {conditions: [{type: Ready}]}}"
    p/golden/full.yaml: |
      apiVersion: example.org/v1
      kind: XStore
      metadata: {name: b}
      spec: {region: eu, resourceRefs: []}
      status: {conditions: [{type: Ready, lastTransitionTime: "2024-01-01T00:00:00Z"}]}
  contains: ["3 tests: 3 passed"]

- name: an optional patch over a default is no warning
  args: test p/... --strict
  edits: [[apis/store/composition.yaml, "        - fromFieldPath: spec.size", "        - {fromFieldPath: metadata.name, toFieldPath: spec.size}\n        - fromFieldPath: spec.size"]]
  lacks: [overwritten]

- name: a patch that always overwrites another is a warning
  edits: [[apis/store/composition.yaml, "        - fromFieldPath: spec.region", "        - {fromFieldPath: metadata.name, toFieldPath: spec.region}\n        - fromFieldPath: spec.region"]]
  contains: ["[overwritten]"]

- name: a fault in a later reconcile fails the test
  edits: [[apis/queue/composition.yaml, "retention: 7", &later "retention: 7\n          {{- if .observed.resources }}\n            a: [\n          {{- end }}"]]
  exit: 1
  contains: [invalid YAML, 1 failed]

- name: and a test file's too
  args: test p/tests
  files:
    p/tests/test.yaml: "{kind: CompositionTest, spec: {compositionPath: apis/queue/composition.yaml, xrPath: examples/queue.yaml}}"
  edits: [[apis/queue/composition.yaml, "retention: 7", *later]]
  exit: 1
  contains: [invalid YAML, 1 failed]

- name: a snapshot is of the first reconcile
  args: test p/... --update
  edits: [[apis/queue/composition.yaml, "retention: 7", "retention: {{ len (.observed.resources | default dict) }}"]]
  written: {p/examples/queue.yaml.snap: ["retention: 0"]}

- name: the branches that no test reaches are named
  contains: ["never reached 1 branch: p/apis/queue/composition.yaml:26\n"]

- name: a derived XR reaches it
  args: test p/... --explore
  lacks: [never reached]

- name: why a template did not make a resource
  args: render p/examples/queue.yaml p/apis/queue/composition.yaml --why vault-1:spec
  edits: [[apis/queue/composition.yaml, "            archive: true\n", "          {{- if true }}\n          ---\n          metadata: {annotations: { {{ setResourceNameAnnotation (print \"vault-\" 1) }} } }\n          {{- end }}\n"]]
  contains: ["vault-1:spec is not set, since the resource is not rendered\n  left out by p/apis/queue/composition.yaml:26  {{- if $spec.archive }}\n"]

- name: a field that only a template's file reads is used
  args: test p/... --explore --template-dir /templates=templates
  files:
    templates/a.tmpl: "{{ $_ := .observed.composite.resource.spec.tags.owner }}"
    p/apis/queue/composition.yaml: |
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: queue}
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: Queue}
        pipeline: [{step: a, functionRef: {name: function-go-templating}, input: {source: FileSystem, fileSystem: {dirPath: /templates}}}]
  edits: [[apis/queue/xrd.yaml, "              zones:", "              tags: {type: object, additionalProperties: {type: string}}\n              zones:"]]
  contains: [spec.zones changes no output]
  lacks: [spec.tags]

- name: a made-up value fails no test, though it goes through a dict
  edits:
  - - apis/queue/composition.yaml
    - "retention: 7"
    - |-
      retention: 7
                {{- $state := dict }}
                {{- with getComposedResource . "topic" }}{{ $_ := set $state "id" .status.atProvider.id }}{{ end }}
                {{- if $state.id }}
                  part: {{ index (splitList "/" $state.id) 1 }}
                {{- end }}
  contains: [the simulation stops early, 3 passed]

- name: the Composition that the XRD enforces goes before the XR's own
  edits:
  - [apis/store/xrd.yaml, "  versions:", "  enforcedCompositionRef: {name: store}\n  versions:"]
  - [examples/stores.yaml, "  region: eu", "  region: eu\n  compositionRef: {name: other}"]
  contains: ["3 tests: 3 passed"]

- name: an XR does not observe the resources of its namesake in another namespace
  args: render xrs.yaml p/apis/queue/composition.yaml -o observed.yaml
  files:
    xrs.yaml: |
      {apiVersion: example.org/v1, kind: Queue, metadata: {name: jobs, namespace: a}}
      ---
      {apiVersion: example.org/v1, kind: Queue, metadata: {name: jobs, namespace: b}}
    observed.yaml: |
      apiVersion: cloud.example.org/v1
      kind: Topic
      metadata: {name: t, namespace: a, labels: {crossplane.io/composite: jobs}, annotations: {crossplane.io/composition-resource-name: topic}}
  edits: [[apis/queue/composition.yaml, "retention: 7", "seen: {{ .observed.composite.resource.metadata.namespace }}{{ len (.observed.resources | default dict) }}"]]
  contains: ["seen: a1", "seen: b0"]
