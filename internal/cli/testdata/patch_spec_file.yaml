# A Spec's file as --spec, and batches.

- name: a Spec brings its guard, and a schema from its own folder
  args: patch t.yaml --spec specs/s.yaml --source o.yaml
  files: &guarded
    specs/s.yaml: |
      apiVersion: patchbay.dev/v1
      kind: Spec
      metadata: {name: s}
      schemas: {source: source.yaml}
      allowWrites: [a, tag]
      spec: [{type: MergePatch}, {type: Set, toFieldPath: tag, value: 1.10}]
    specs/source.yaml: "properties: {a: {type: integer}}\n"
    t.yaml: "a: 1 # kept\n"
    o.yaml: "a: 2\n"
    b.yaml: "b: 2\n"
    text.yaml: "a: x\n"
  stdout: "a: 2 # kept\ntag: 1.10\n"

- name: its guard holds
  args: patch t.yaml --spec specs/s.yaml --source b.yaml
  files: *guarded
  stderr: "specs/s.yaml:6: the step changes b, which is not among the paths that specs/s.yaml:5 allows\n"
  exit: 1

- name: and its schema
  args: patch t.yaml --spec specs/s.yaml --source text.yaml
  files: *guarded
  stderr: "text.yaml:1: a must be an integer, not a string\n"
  exit: 1

- name: a flag cannot take the place of its guard
  args: patch t.yaml --spec specs/s.yaml --source b.yaml --allow-write b
  files: *guarded
  stderr: "patchbay: the Spec fixes allowWrites, so a caller cannot give it\n"
  exit: 2

- name: a fixed target
  args: patch --spec s.yaml --source -
  files: &fixed
    s.yaml: |
      apiVersion: patchbay.dev/v1
      kind: Spec
      metadata: {name: s}
      target:
        kind: Invoice
      strict: true
      spec: [{fromFieldPath: order, toFieldPath: number}]
  stdin: "order: 7"
  stdout: "kind: Invoice\nnumber: 7\n"

- name: takes no other
  args: patch - --spec s.yaml
  files: *fixed
  stderr: "patchbay: the Spec fixes target, so a caller cannot give it\n"
  exit: 2

- name: a strict Spec
  args: patch --spec s.yaml --source -
  files: *fixed
  stdin: "ordre: 7"
  stderr: "...\npatchbay: --strict fails the run on the warnings above\n"
  exit: 1

- name: a fault in the file has its line
  args: patch --spec -
  stdin: "apiVersion: patchbay.dev/v1\nkind: Spec\nmetadata: {name: s}\nspec: []\nalowWrites: []\n"
  stderr: "<stdin>:5: unknown field \"alowWrites\"; did you mean \"allowWrites\"?\n"
  exit: 1

- name: a line that fails or is broken fails alone
  args: patch --sources in.jsonl --spec s.yaml
  files:
    in.jsonl: "{\"id\":1}\r\n{}\r\n{\"id\":\r\n\r\n{\"id\":3}"
    s.yaml: &copy "[{fromFieldPath: id, policy: {fromFieldPath: Required}}]"
  stdout: "{\"id\":1}\n{\"id\":3}\n"
  stderr: |
    s.yaml:1: in.jsonl:2: the step is Required, and the source has no id
    in.jsonl:3: invalid JSON: the text ends before the value is complete at line 3, column 7
    patchbay: 2 of 4 sources failed
  exit: 1

- name: YAML sources give YAML, each on the same target
  args: patch t.yaml --sources - --spec s.yaml
  files: {s.yaml: *copy, t.yaml: "kind: A\n"}
  stdin: "id: 1.10\n---\n# nothing\n---\nid: !Ref b\n"
  stdout: "kind: A\nid: 1.10\n---\nkind: A\nid: !Ref b\n"

- name: with sources too, a List in a file is patched item by item
  args: patch t.yaml --sources - --copy id
  files: {t.yaml: &list '{apiVersion: v1, kind: List, items: [{kind: A, id: 0}]}'}
  stdin: '{"id": 1}'
  stdout: |
    {"apiVersion":"v1","kind":"List","items":[{"kind":"A","id":1}]}

- name: or whole, if that is asked for
  args: patch t.yaml --sources - --copy id --whole-lists
  files: {t.yaml: *list}
  stdin: '{"id": 1}'
  stdout: |
    {"apiVersion":"v1","kind":"List","items":[{"kind":"A","id":0}],"id":1}

- name: and it is no way round a guard
  args: patch t.yaml --sources - --copy id --where kind=A --deny-write id
  files: {t.yaml: *list}
  stdin: '{"id": 1}'
  stderr: |
    --copy id: <stdin>:1: the step changes id, which is among the paths that --deny-write denies
    patchbay: 1 of 1 source failed
  exit: 1

- name: a schema that is left blank is refused
  args: patch --spec s.yaml
  files: {s.yaml: "apiVersion: patchbay.dev/v1\nkind: Spec\nmetadata: {name: s}\nspec: []\nschemas:\n  target:\n"}
  stderr: "s.yaml:6: the schema is empty, and so would check nothing\n"
  exit: 1

- name: a --where that fits nothing fails a batch too
  args: patch --sources - --copy id --where name=app
  stdin: '{"id": 1}'
  stderr: |
    --copy id: <stdin>:1: no object has the values that `where` asks for; if that is as it should be, give --allow-no-match
    patchbay: 1 of 1 source failed
  exit: 1
