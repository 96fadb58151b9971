# The flags that edit, and get.

- name: edits run in the order typed
  args: patch - --set a=1 --rename a=b --set-string a=2 --unset gone --set-json c=[1] --append c=2 --append c=1 --rename c=d
  stdin: '{"gone": 0}'
  stdout: '{"b": 1, "a": "2", "d": [1, 2]}'

- name: append follows the items before it, and makes a missing list
  args: patch - --append args=80 --append ports=443 --append env={"name":"B"} --append env={"name":"A"} --append new=x
  stdin: |
    args: [--port]
    ports: [80]
    env:
    - name: A
  stdout: |
    args: [--port, "80"]
    ports: [80, 443]
    env:
    - name: A
    - name: B
    new:
    - x

- name: append needs a list
  args: patch - --append a=1
  stdin: "a: x"
  stderr: "--append a: cannot append to a, which is a string\n"
  exit: 1

- name: where and within apply to every edit
  args: patch - --within text --where name=a --unset old --rename k=j --copy tag --source s.yaml
  files: &source {s.yaml: "tag: v2"}
  stdin: 'text: "[{name: a, old: 1, k: 1}, {name: b, old: 1}]"'
  stdout: 'text: "[{name: a, j: 1, tag: v2}, {name: b, old: 1}]"'

- name: a copy fills a parent that is null
  args: patch - --source s.yaml --copy tag=image.tag
  files: *source
  stdin: "image:\n"
  stdout: "image:\n  tag: v2\n"

- name: a copy of a missing field fails
  args: patch --source s.yaml --copy version
  files: *source
  stderr: "--copy version: the step is Required, and the source has no version\n"
  exit: 1

- name: unset across files leaves those without the field alone
  args: patch apps/... --unset spec.replicas --check
  stdout: "apps/shop/deployment.yaml\n"
  stderr: "1 file would change, 1 unchanged, 0 passed over\n"
  exit: 1

- name: unset takes no value
  args: patch --unset a=1
  stderr: "patchbay: --unset takes a PATH and no value, such as spec.env.[name=DEBUG] or args.[=--debug]\n"
  exit: 2

- name: an empty flag does not switch a check off
  args: patch --set a=1 --target-schema=
  stderr: "patchbay: --target-schema is empty, and so would check nothing (see patchbay --help)\n"
  exit: 2

- name: an empty file is no schema
  args: patch --set a=1 --target-schema s.yaml
  files: {s.yaml: "# to do\n"}
  stderr: |
    s.yaml:1: the input is empty: expected a JSON or YAML document
  exit: 1

- name: get prints a scalar bare and anything else as JSON, from each document and each item of a List
  args: get l[*] -
  stdin: |
    l: ["a b", 2, null, {k: [1]}]
    ---
    other: 1
    ---
    {apiVersion: v1, kind: List, items: [{kind: A, l: [true]}]}
  stdout: |
    a b
    2
    null
    {"k":[1]}
    true

- name: get keeps a spelling and a tag
  args: get [*] -
  stdin: "[1.10, 0644, NO, !Ref Web]"
  stdout: "1.10\n0644\nNO\n!Ref Web\n"

- name: get does not drop a tag to print JSON
  args: get a -
  stdin: "a: [!Ref Web]"
  stderr: "get a: <stdin>: JSON cannot hold the tag !Ref, which is part of its value; keep the document as YAML text\n"
  exit: 1

- name: get selects and narrows
  args: get level apps/... --select kind=ConfigMap --within data[settings.json] --where level=info
  stdout: "info\n"

- name: get says what may have been meant
  args: get spec.replcias apps/...
  stderr: |
    get spec.replcias: warning: the target has no spec.replcias; did you mean spec.replicas? [near_miss]
    patchbay: no document has spec.replcias
  exit: 1

- name: a value cannot command a terminal
  args: get a -
  terminal: true
  stdin: 'a: "\e[2J"'
  stdout: "\\x1b[2J\n"

- name: --where finds its objects once for all the edits
  args: patch t.yaml --where repository=old --set repository=new --set tag=b --unset digest
  files: {t.yaml: "web: {repository: old, tag: a, digest: x}\njob: {repository: new, tag: a}\n"}
  stdout: |
    web: {repository: new, tag: b}
    job: {repository: new, tag: a}

- name: the key of an item that a selector makes has the type that Kubernetes gives it
  args: patch - --set spec.containers.[name=1].ports.[containerPort=80].name=web
  stdin: '{"apiVersion": "v1", "kind": "Pod"}'
  stdout: '{"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "1", "ports": [{"containerPort": 80, "name": "web"}]}]}}'
