- name: YAML keeps its comments, and a warning goes to standard error
  args: patch --source patch/xr.yaml --target patch/database.yaml --spec patch/patches.yaml
  stdout: |
    ...
        instanceClass: db.m6g.xlarge # until the XR names a size
        dbName: orders
  stderr: |
    patch/patches.yaml:8: warning: the source has no spec.regoin; did you mean spec.region? [near_miss]

- name: strict
  args: patch --source patch/xr.yaml --target patch/database.yaml --spec patch/patches.yaml --strict
  stderr: |
    patch/patches.yaml:8: near_miss: the source has no spec.regoin; did you mean spec.region?
    patchbay: --strict fails the run on the warnings above
  exit: 1

- name: JSON that is asked for is indented, and keeps its order and its numbers
  args: patch --target - --spec spec.yaml -o json
  files: &addC {spec.yaml: "[{type: MergePatch, patch: {c: 1}}]"}
  stdin: '{"b": 1.50, "a": 12345678901234567890}'
  stdout: |
    {
      "b": 1.50,
      "a": 12345678901234567890,
      "c": 1
    }

- name: another format on request
  args: patch --target - --spec spec.yaml -o yaml
  files: *addC
  stdin: '{"a": "yes"}'
  stdout: "a: \"yes\"\nc: 1\n"

- name: a file saved on Windows
  args: patch --target - --spec spec.yaml
  files: *addC
  stdin: "\uFEFF# one\r\n# two\r\na: 1\r\n"
  stdout: "\uFEFF# one\r\n# two\r\na: 1\r\nc: 1\r\n"

- name: an alias does not follow a patched anchor
  args: patch --target - --spec spec.yaml
  files: *addC
  stdin: "c: &x 0\nd: *x\n"
  stdout: "c: &x 1\nd: 0\n"
  stderr: |
    <stdin>:1: info: the value of the anchor &x changed, so it is spelt out where its aliases must keep the old one [anchor_changed]

- name: the source as written to
  args: patch --source patch/xr.yaml --target patch/database.yaml --spec - --print source
  stdin: "[{type: ToCompositeFieldPath, fromFieldPath: kind, toFieldPath: status.kind}]"
  stdout: "...\nstatus:\n  kind: Instance\n"

- name: diff
  args: patch --target target.yaml --spec spec.yaml --diff
  files: {<<: *addC, target.yaml: "a: 1\nc: 0\n"}
  stdout: "--- a/target.yaml\n+++ b/target.yaml\n@@ -1,2 +1,2 @@\n a: 1\n-c: 0\n+c: 1\n"

- name: no change is no diff
  args: patch --target - --spec spec.yaml --diff
  files: *addC
  stdin: "c: 1"

- name: colour on a terminal
  args: patch --target - --spec spec.yaml --diff
  files: *addC
  stdin: "c: 0\n"
  terminal: true
  stdout: "...\n\e[31m-c: 0\e[0m\n\e[32m+c: 1\e[0m\n"

- name: no colour under NO_COLOR
  args: patch --target - --spec spec.yaml --diff
  files: *addC
  stdin: "c: 0\n"
  terminal: true
  env: {NO_COLOR: "1"}
  stdout: "...\n-c: 0\n+c: 1\n"

- name: explain each kind of step
  args: patch --source patch/xr.yaml --target target.yaml --spec spec.yaml --explain
  files:
    target.yaml: "sizes: [small, medium]\nport: 443\nold: x\n"
    spec.yaml: |
      - type: CombineFromComposite
        name: id
        combine:
          strategy: string
          variables: [{fromFieldPath: metadata.name}, {fromFieldPath: spec.zone, default: a}]
          string: {fmt: '%s-%s'}
        toFieldPath: id
        transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]
      - {fromFieldPath: spec.size, toFieldPath: 'sizes[*]'}
      - {type: JSONPatch, patch: [{op: remove, path: /old}]}
      - {type: MergePatch, patch: {id: ORDERS-A}}
      - {type: SearchReplace, byValue: "443"}
      - {type: MergePatch, patch: {}, when: "false"}
  stdout: "...\n"
  stderr: |
    applied  id: source metadata.name + spec.zone → target id  spec.yaml:1
             read     metadata.name: "orders"
             default  spec.zone: "a"
             string   "ORDERS-A"
             add      "ORDERS-A"
    applied  source spec.size → target sizes[*]  spec.yaml:9
             replace  sizes[0]: "small" → "large"
             replace  sizes[1]: "medium" → "large"
    applied  JSONPatch  spec.yaml:10
             remove   old: "x"
    applied  MergePatch  spec.yaml:11
             already  id: "ORDERS-A"
    applied  SearchReplace  spec.yaml:12
             read     port: 443
    skipped  MergePatch  spec.yaml:13
             because  the condition is false
    6 steps: 5 applied, 1 skipped

- name: explain up to a failure
  args: patch --source - --spec patch/patches.yaml --explain
  stdin: "spec: {size: huge}"
  stderr: |
    failed   source spec.size → target spec.forProvider.instanceClass  patch/patches.yaml:1
    ...
  exit: 1

- name: a document cannot control the terminal
  args: patch --target - --spec spec.yaml --explain
  files: {spec.yaml: "[{type: SearchReplace, byPath: '*', putValue: x}]"}
  stdin: '{"\u001b[2J": "\u009b31m\u202e", "\u009b": {}}'
  stdout: '{"\u001b[2J": "x", "\u009b": {}}'
  stderr: |
    applied  SearchReplace  spec.yaml:1
             replace  [\x1b[2J]: "\u009b31m\u202e" → "x"
    1 step: 1 applied

- name: every fault of a spec, at its line
  args: patch --spec spec.yaml
  files:
    spec.yaml: |
      patches:
      - fromFieldPath: a
        toFeildPath: b
      - type: PatchSet
        patchSetName: none
  stderr: |
    spec.yaml:3: unknown field "toFeildPath"; did you mean "toFieldPath"?
    spec.yaml:5: there is no patch set named "none"
  exit: 1

- name: a second place in a message is a line too
  args: patch --spec spec.yaml
  files:
    spec.yaml: |
      - {type: MergePatch, patch: {a: 1}}
      - {type: MergePatch, patch: {a: 2}}
  stdout: "a: 2\n"
  stderr: "spec.yaml:2: warning: this step undoes what spec.yaml:1 wrote to a of the target [overwritten]\n"

- name: a source that is needed and not given
  args: patch --spec patch/patches.yaml
  stderr: "patchbay: source is required, since the step at patch/patches.yaml:1 uses it\n"
  exit: 1

- name: broken YAML
  args: patch --spec patch/patches.yaml --environment -
  stdin: "a: 1\na: 2\n"
  stderr: "<stdin>:2: invalid YAML: duplicate key \"a\" at line 2, column 1\n"
  exit: 1

- name: a file named .json is held to JSON
  args: patch --spec spec.yaml --target target.json
  files: {<<: *addC, target.json: "{\n\"a\": NaN}"}
  stderr: |
    target.json:2: invalid JSON: invalid character 'N' at start of value at line 2, column 6
  exit: 1

- name: an explanation names the string that a step is in, and what a false condition read
  args: patch --target - --spec spec.yaml --explain
  files:
    spec.yaml: |
      - {type: Set, toFieldPath: pool, value: 8, within: {fieldPath: config}}
      - {type: Set, toFieldPath: size, value: 2, when: has(target.large)}
  stdin: 'config: "pool: 4"'
  stdout: 'config: "pool: 8"'
  stderr: |
    applied  Set  spec.yaml:1
             replace  config › pool: 4 → 8
    skipped  Set  spec.yaml:2
             read     large: missing
             because  the condition is false
    2 steps: 1 applied, 1 skipped

- name: a hint cites the line of the field at fault
  args: patch --target - --spec spec.yaml
  files:
    spec.yaml: |
      - type: Set
        value: 1
        toFieldPath: data.a.b
  stdin: "data: {a.b: 0}\n"
  stdout: "data: {a.b: 0, a: {b: 1}}\n"
  stderr: |
    spec.yaml:3: warning: the write to data.a.b makes nested objects; did you mean data[a.b]? [near_miss]
