args: test p/tests
---
- name: xprin's assertions, common inputs and chained tests
  files:
    p/tests/store_xprin.yaml: |
      common:
        inputs:
          composition: ../apis/store/composition.yaml
          crds: [../crds, ../apis/store/xrd.yaml, package.yaml]
        patches: {xrd: ../apis/store/xrd.yaml}
      tests:
      - name: first
        id: first
        inputs: {xr: xr.txt}
        assertions:
          xprin:
          - {name: count, type: Count, value: 2}
          - {name: default, type: FieldValue, resource: Bucket/assets-*, field: spec.size, operator: is, value: 20}
          - {name: type, type: FieldType, resource: Bucket, field: spec.private, value: boolean}
          - {name: waits, type: NotExists, resource: Policy}
      - name: second
        inputs:
          xr: {{ .Tests.first.Outputs.XR }}
        assertions:
          xprin:
          - {name: there, type: FieldExists, resource: "*/*", field: metadata.name}
          - {name: not there, type: FieldNotExists, resource: Bucket, field: spec.zone}
    p/tests/xr.txt: &xr "{apiVersion: example.org/v1, kind: XStore, metadata: {name: assets}, spec: {region: eu}}"
    p/tests/package.yaml: "{apiVersion: meta.pkg.crossplane.io/v1, kind: Configuration}"
  contains: ["2 tests: 2 passed", the packages in crds are not fetched]

- name: each of xprin's assertions can fail
  files:
    p/tests/xr.txt: *xr
    p/tests/golden.txt: "kind: XStore\n"
    p/tests/xprin.yaml: |
      tests:
      - name: wrong
        inputs: {xr: xr.txt, composition: ../apis/store/composition.yaml, crds: [../apis/store/xrd.yaml]}
        assertions:
          xprin:
          - {name: a, type: Count, value: 3}
          - {name: b, type: Exists, resource: Policy}
          - {name: c, type: NotExists, resource: XStore}
          - {name: d, type: FieldValue, resource: XStore, field: spec.region, operator: "==", value: us}
          - {name: e, type: FieldType, resource: XStore, field: spec.region, value: number}
          - {name: f, type: FieldExists, resource: XStore, field: spec.size}
          - {name: g, type: FieldNotExists, resource: XStore, field: spec.region}
          - {name: h, type: Exist, resource: XStore}
          diff: [{name: i, expected: golden.txt}]
          dyff: [{name: j, expected: golden.txt, resource: XStore/assets}]
  exit: 1
  contains:
  - crds has no definition of Bucket.cloud.example.org
  - "xprin.yaml:6: error: a: found 2 resources, and expected 3"
  - "b: no resource matches Policy"
  - "c: found XStore/assets, and expected none"
  - 'd: spec.region of XStore/assets is "eu", and should be "us"'
  - 'e: spec.region of XStore/assets is "eu", and should be of type number'
  - "f: spec.size of XStore/assets is missing"
  - 'g: spec.region of XStore/assets is "eu", and should be missing'
  - 'h: there is no assertion of type "Exist"'
  - "i: the render differs"
  - "j: the render differs"

- name: xprin's claims and validation
  edits: [[apis/store/composition.yaml, "tier: cold", "tier: warm"]]
  files:
    p/tests/claim.txt: "{apiVersion: example.org/v1, kind: Store, metadata: {name: logs, namespace: team}, spec: {region: eu}}"
    p/tests/xprin.yaml: |
      tests:
      - name: claim
        inputs: {claim: claim.txt, composition: ../apis/store/composition.yaml, crds: [../crds, ../apis/store/xrd.yaml]}
        assertions:
          xprin: [{name: bound, type: FieldValue, resource: XStore/logs-*, field: spec.claimRef.namespace, operator: is, value: team}]
  exit: 1
  contains: ["store/composition.yaml:22: error: Bucket/logs-", spec.tier]
  lacks: [bound]

- name: hooks need the flag
  files: &hooks
    p/tests/xr.txt: *xr
    p/tests/xprin.yaml: |
      common:
        inputs: {xr: xr.txt, composition: ../apis/store/composition.yaml}
        hooks:
          pre-test:
          - run: sed s/eu/us/ xr.txt > "{{ .Inputs.XR }}"
      tests:
      - name: record
        hooks:
          post-test:
          - run: cp "{{ .Outputs.Render }}" all.txt && cp "{{ index .Outputs.Rendered "XStore/assets" }}" one.txt
      - name: compare
        assertions:
          diff: [{name: all, expected: all.txt}, {name: one, expected: one.txt, resource: XStore/assets}]
          dyff: [{name: all, expected: all.txt}]
  exit: 1
  contains: [only under --hooks, 2 failed]

- name: hooks edit copies, and write golden files
  args: test p/tests --hooks
  files: *hooks
  contains: [2 passed]
  written:
    p/tests/all.txt: ["region: us-east-2"]
    p/tests/xr.txt: ["region: eu"]

- name: a hook fails
  args: test p/tests --hooks
  files:
    p/tests/xr.txt: *xr
    p/tests/xprin.yaml: |
      tests:
      - name: a
        inputs: {xr: xr.txt, composition: ../apis/store/composition.yaml}
        hooks: {post-test: [{name: policy, run: echo denied; exit 3}]}
  exit: 1
  contains: ['hook "policy" failed: exit status 3', "      denied\n"]

- name: a missing input of xprin
  files:
    p/tests/xprin.yaml: "tests:\n- name: a\n  inputs:\n    xr: none.yaml\n"
  exit: 1
  contains: ["xprin.yaml:4: error: cannot read p/tests/none.yaml"]

- name: Upbound's CompositionTest
  files:
    p/tests/test.yaml: |
      apiVersion: meta.dev.upbound.io/v1alpha1
      kind: CompositionTest
      metadata: {name: passes}
      spec: &spec
        compositionPath: apis/store/composition.yaml
        xrdPath: apis/store/xrd.yaml
        xr: {apiVersion: example.org/v1, kind: XStore, metadata: {name: assets}, spec: {region: eu}, status: {arn: a}}
        assertResources:
        - {apiVersion: cloud.example.org/v1, kind: Bucket, spec: {size: 20}}
        - {apiVersion: cloud.example.org/v1, kind: Policy, spec: {arn: a}}
      ---
      apiVersion: meta.dev.upbound.io/v1alpha1
      kind: CompositionTest
      metadata: {name: fails}
      spec:
        compositionPath: apis/queue/composition.yaml
        xrPath: examples/queue.yaml
        assertResources:
        - apiVersion: cloud.example.org/v1
          kind: Topic
          spec: {zones: [a, b]}
        - {apiVersion: cloud.example.org/v1, kind: Topic, metadata: {name: other}}
  exit: 1
  contains:
  - "test.yaml:21: error: spec.zones of Topic/jobs-"
  - "test.yaml:22: error: the render has no Topic/other"
  - 1 passed, 1 failed

- name: a list of a CompositionTest has no more items than it expects
  files:
    p/tests/test.yaml: |
      kind: CompositionTest
      spec:
        compositionPath: apis/queue/composition.yaml
        xr: {apiVersion: example.org/v1, kind: Queue, metadata: {name: jobs}, spec: {zones: [a, b]}}
        assertResources:
        - {apiVersion: cloud.example.org/v1, kind: Topic, spec: {zones: [a]}}
  exit: 1
  contains: ['is ["a","b"], and should be ["a"]']

- name: a value in parentheses is no literal, unless it has backslashes around it
  files:
    p/tests/test.yaml: |
      kind: CompositionTest
      spec:
        compositionPath: apis/queue/composition.yaml
        xr: {apiVersion: example.org/v1, kind: Queue, metadata: {name: jobs}, spec: {zones: [(a)]}}
        assertResources:
        - {apiVersion: cloud.example.org/v1, kind: Topic, spec: {zones: ['\(a)\']}}
        - {apiVersion: cloud.example.org/v1, kind: Topic, spec: {zones: [(a)]}}
  exit: 1
  contains: ["test.yaml:7: error: this is a JMESPath expression"]
  lacks: ["test.yaml:6"]

- name: xprin's FieldNotExists needs the object above the field
  files:
    p/tests/xr.txt: *xr
    p/tests/xprin.yaml: |
      tests:
      - name: a
        inputs: {xr: xr.txt, composition: ../apis/store/composition.yaml}
        assertions:
          xprin:
          - {name: missing, type: FieldNotExists, resource: Bucket, field: spec.zone.name}
          - {name: text, type: FieldNotExists, resource: Bucket, field: spec.tier.name}
  exit: 1
  contains: ["missing: spec.zone.name of Bucket", "text: spec.tier.name of Bucket"]

- name: a PatchTest
  args: test p/tests --coverage lcov.info
  files:
    p/tests/spec.yaml: |
      - {fromFieldPath: size, toFieldPath: class, transforms: [{type: map, map: {small: micro}}]}
      - {fromFieldPath: zone, toFieldPath: zone}
    p/tests/spec_test.yaml: |
      apiVersion: test.patchbay.dev/v1
      kind: PatchTest
      spec: spec.yaml
      target: {kind: Instance}
      tests:
      - {name: a part, source: {size: small}, expect: {class: micro, zone: null}}
      - {name: the whole, source: {}, equals: {kind: Instance}}
      - {name: a failure, source: {size: huge}, error: step_failed}
      - {name: another value, source: {size: small}, expect: {class: large}}
      - {name: one field more, source: {size: small}, equals: {class: micro}}
      - {name: no failure, source: {}, error: step_failed}
      - {name: a slip, source: {}, expcet: {}}
  exit: 1
  contains:
  - 'spec_test.yaml:9: error: class of the target is "micro", and should be "large"'
  - 'kind of the target is "Instance", and should be missing'
  - the patch succeeds, and should fail
  - 'unknown field "expcet"; did you mean "expect"?'
  - 3 passed, 4 failed
  written:
    lcov.info: ["SF:p/tests/spec.yaml\n", "DA:1,3\nDA:2,0\n"]

- name: a Spec's example is run, and a PatchTest is held to its guards
  files:
    p/tests/api.json: &schema '{"$defs": {"order": {"type": "object", "additionalProperties": false, "properties": {"size": {"type": "integer"}}}}}'
    p/tests/spec.yaml: &file |
      apiVersion: patchbay.dev/v1
      kind: Spec
      metadata: {name: size}
      schemas: {source: "api.json#/$defs/order"}
      denyWrites: [locked.size]
      spec:
      - {fromFieldPath: size}
      - {fromFieldPath: size, toFieldPath: locked.size, when: source.size > 5}
      example: {source: {size: 1}, target: {}}
    p/tests/spec_test.yaml: |
      apiVersion: test.patchbay.dev/v1
      kind: PatchTest
      spec: spec.yaml
      tests: [{source: {size: 6}, target: {}, error: forbidden_write}]
  contains: ["2 tests: 2 passed"]

- name: a Spec's example fails
  files: &specFiles {p/tests/api.json: *schema, p/tests/spec.yaml: *file}
  edits: [[tests/spec.yaml, "size: 1", "size: one"]]
  exit: 1
  contains: ["spec.yaml:9: error", schema_violation]

- name: a faulty Spec fails its test
  files: *specFiles
  edits: &faulty [[tests/spec.yaml, denyWrites, denyWrite]]
  exit: 1
  contains: ["spec.yaml:5: error"]

- name: and lint
  args: lint p/tests
  files: *specFiles
  edits: *faulty
  exit: 1
  contains: ["spec.yaml:5: error"]

- name: lint checks a Spec's steps against the schema that it names
  args: lint p/tests
  files: *specFiles
  edits: [[tests/spec.yaml, "{fromFieldPath: size}", "{fromFieldPath: szie}"]]
  exit: 1
  contains: ["spec.yaml:7: error", unknown_path]
