# compare, and patch --merge.

- name: each kind of change has a line
  args: compare a.yaml b.json
  files: &files
    a.yaml: "size: 1\ntag: 1.10\nold: !Ref Web\nenv: [{name: A}, {name: B}]\n"
    b.json: '{"tag": 1.1, "size": 1, "env": [{"name": "B"}, {"name": "A"}], "new": "x"}'
  exit: 1
  stdout: |
    ~ tag: 1.10 -> 1.1
    - old: !Ref "Web"
    > env.[name=B]: moved
    + new: "x"

- name: a patch cannot hold a tag
  args: compare b.json a.yaml -o json-patch
  files: *files
  exit: 2
  stderr: |
    patchbay: JSON cannot hold the tag !Ref, which is part of its value; keep the document as YAML text

- name: a file as Windows saves it is equal to a clean one
  args: compare a.yaml - -o json
  files: {a.yaml: "a: [1, x]\n"}
  stdin: "\ufeff---\r\n# mine\r\na:\r\n- 1\r\n- 'x'\r\n"
  stdout: |
    {
      "equal": true,
      "changes": []
    }

- name: streams are paired by name, and else in order
  args: compare a.yaml b.yaml
  files: &streams
    a.yaml: "{kind: Secret, metadata: {name: db}, data: {a: b2xk}}\n---\nv: 1\n---\n{kind: A, metadata: {name: gone}}\n"
    b.yaml: "v: 2\n---\n{kind: Secret, metadata: {name: db}, data: {a: bmV3}}\n"
  exit: 1
  stdout: |
    Secret/db
      ~ data.a: "(secret)" -> "(secret)"
    document 2
      ~ v: 1 -> 2
    A/gone
      - the document: {"kind":"A","metadata":{"name":"gone"}}

- name: streams have no patch
  args: compare a.yaml b.yaml -o merge-patch
  files: *streams
  exit: 2
  stderr: |
    patchbay: a patch leads from one document to another, and these are streams

- name: an empty file is {}
  args: compare a.yaml b.yaml -o merge-patch
  files: {a.yaml: "# nothing yet\n", b.yaml: "a: 1\n"}
  exit: 1
  stdout: |
    {
      "a": 1
    }

- name: a file that cannot be read is no difference
  args: compare a.yaml -
  files: {a.yaml: "a: 1\n"}
  stdin: "a: 1\na: 2\n"
  exit: 2
  stderr: |
    <stdin>:2: invalid YAML: duplicate key "a" at line 2, column 1

- name: a merge carries values in their spelling, and keeps the target's bytes
  args: patch new.yaml --merge mine.yaml --base base.yaml
  files:
    base.yaml: "on: push\nsize: 1 # pods\ntag: 1.1\nargs: [a]\n"
    mine.yaml: "on: pull\nsize: 3 # mine\ntag: 1.10\nargs: [a, b]\nmode: 0644 # why\n"
    new.yaml: "# v2\non: push\nsize: 1 # replicas\ntag:   1.1\nargs:\n- z # new\n- a\n"
  stdout: "# v2\non: pull\nsize: 3 # replicas\ntag:   1.10\nargs:\n- z # new\n- a\n- b\nmode: 0644 # why\n"

- name: a conflict changes nothing
  args: patch new.yaml --merge mine.yaml --base base.yaml
  files: &conflict {base.yaml: "a: 1\n", mine.yaml: "a: 2\n", new.yaml: "a: 3\n"}
  exit: 1
  stderr: |
    --merge mine.yaml: conflict at a: the edited document and the target changed it differently; make them agree, or set force

- name: force settles it
  args: patch new.yaml --merge mine.yaml --base base.yaml --force
  files: *conflict
  stdout: "a: 2\n"

- name: an empty flag does not switch the schema off
  args: compare base.yaml mine.yaml --schema=
  files: *conflict
  stderr: "patchbay: --schema is empty, and so would check nothing (see patchbay --help)\n"
  exit: 2
