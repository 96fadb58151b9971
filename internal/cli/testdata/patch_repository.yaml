- name: a walk changes only what it must, and counts the files
  args: patch --target repo/... --select kind=Deployment --set metadata.labels.team=pay --in-place
  files: &repo
    repo/shop.yaml: "kind: Service\n---\n# the shop\nkind: Deployment\nmetadata:\n    name:   shop\n"
    repo/values.json: '{"a":1}'
    repo/.github/ci.yaml: "kind: Deployment\n"
    repo/chart/Chart.yaml: "name: chart\n"
    repo/chart/templates/app.yaml: "{{ if .Values.on }}\nkind: Deployment\n{{ end }}\n"
  stderr: "1 file changed, 2 unchanged, 2 passed over\n"
  after:
    repo/shop.yaml: "kind: Service\n---\n# the shop\nkind: Deployment\nmetadata:\n    name:   shop\n    labels:\n        team: pay\n"
    repo/values.json: '{"a":1}'
    repo/.github/ci.yaml: "kind: Deployment\n"

- name: check names the files and writes none
  args: patch --target repo/... --exclude chart --set a=2 --check
  files: *repo
  stdout: "repo/shop.yaml\nrepo/values.json\n"
  stderr: "2 files would change, 0 unchanged, 3 passed over\n"
  after: {repo/values.json: '{"a":1}'}
  exit: 1

- name: check passes when nothing would change
  args: patch repo/values.json --set a=1 --check
  files: *repo

- name: a diff of several files
  args: patch --target ./a.yaml b.json --set a=2 --diff
  files: {a.yaml: "a: 1\r\nb:\t1\r\n", b.json: '{"a":1}'}
  stdout: "--- a/a.yaml\n+++ b/a.yaml\n@@ -1,2 +1,2 @@\n-a: 1\r\n+a: 2\r\n b:\t1\r\n\
    --- a/b.json\n+++ b/b.json\n@@ -1 +1 @@\n-{\"a\":1}\n\\ No newline at end of file\n+{\"a\":2}\n\\ No newline at end of file\n"
  stderr: "2 files would change, 0 unchanged, 0 passed over\n"

- name: several files print as one stream
  args: patch a.yaml b.yaml --set a=2
  files: {a.yaml: "a: 1", b.yaml: "\uFEFFa: 1\n"}
  stdout: "a: 2\n---\na: 2\n"
  stderr: "2 files would change, 0 unchanged, 0 passed over\n"

- name: a stream as JSON
  args: patch --target - --set a=2 -o json
  stdin: "a: 1\n---\nb: 1\n"
  stdout: "{\n  \"a\": 2\n}\n{\n  \"b\": 1,\n  \"a\": 2\n}\n"

- name: every failure is told, and no file is written
  args: patch --target d --spec spec.yaml --in-place
  files:
    spec.yaml: "[{type: JSONPatch, patch: [{op: replace, path: /rev, value: two}]}]"
    d/a.yaml: "rev: one\n"
    d/b.yaml: "other: 1\n"
    d/c.yaml: "rev: one\n---\n\nother: 1\n"
    d/d.yaml: "rev: one\nname: 'open\nsize: 1\n"
  stderr: |
    spec.yaml:1: d/b.yaml: operation 0 (replace): "/rev" does not exist
    spec.yaml:1: the document at d/c.yaml:4: operation 0 (replace): "/rev" does not exist
    ...
    patchbay: 3 of 4 files failed, so none was changed
  after: {d/a.yaml: "rev: one\n"}
  exit: 1

- name: no_match is not told if any file matches
  args: patch --target d --where repository=a/web --set tag=1.10 --in-place --strict
  files: &images
    d/a.yaml: "other: 1\n"
    d/b.yaml: "image: {repository: a/web, tag: 1.9.3} # ours\n"
  stderr: "1 file changed, 1 unchanged, 0 passed over\n"
  after: {d/b.yaml: "image: {repository: a/web, tag: \"1.10\"} # ours\n"}

- name: a selector that fits nothing is told once
  args: patch --target d --select kind=Job --set a=1 --in-place --allow-no-match
  files: *images
  stderr: |
    --select kind=Job: warning: this selector fits no document [no_match]
    0 files changed, 2 unchanged, 0 passed over

- name: a selector that fits nothing stops every write
  args: patch --target d --select kind=Job --select namespace= --set a=1 --in-place
  files: *images
  stderr: |
    --select kind=Job: this selector fits no document; if that is as it should be, give --allow-no-match
  after: {d/a.yaml: "other: 1\n"}
  exit: 1

- name: a selector in a path, and a label in a selector
  args: patch --target - --select labels.app.kubernetes.io/name=shop --set env.[name=MODE].value=a=b
  stdin: "metadata: {labels: {app.kubernetes.io/name: shop}}\nenv:\n- name: MODE\n  value: old\n---\nenv: []\n"
  stdout: "metadata: {labels: {app.kubernetes.io/name: shop}}\nenv:\n- name: MODE\n  value: a=b\n---\nenv: []\n"

- name: a new field keeps the spelling of its text
  args: patch --target - --set tag=1.10 --set agent=007 --set size=3 --set ratio=1.50
  stdin: "ratio: 1.0\n"
  stdout: "ratio: 1.50\ntag: \"1.10\"\nagent: \"007\"\nsize: 3\n"

- name: inside a ConfigMap
  args: patch --target - --within data[app.json] --set log.level=debug
  stdin: "data:\n  app.json: |\n    {\n      \"log\": {\"level\": \"info\"},\n      \"port\": 80\n    }\n"
  stdout: "data:\n  app.json: |\n    {\n      \"log\": {\"level\": \"debug\"},\n      \"port\": 80\n    }\n"

- name: inside a Secret
  args: patch --target - --within data.app --within-encoding base64 --set a=2
  stdin: "data: {app: eyJhIjoxfQ==}\n"
  stdout: "data: {app: eyJhIjoyfQ==}\n"

- name: a List stands for its items
  args: patch --target - --set metadata.namespace=dev
  stdin: &list "apiVersion: v1\nkind: List\nitems:\n- metadata: {name: a}\n- metadata: {name: b}\n"
  stdout: "apiVersion: v1\nkind: List\nitems:\n- metadata: {name: a, namespace: dev}\n- metadata: {name: b, namespace: dev}\n"

- name: --whole-lists patches the List itself
  args: patch --target - --spec spec.yaml --whole-lists
  files: {spec.yaml: "[{type: JSONPatch, patch: [{op: remove, path: /items/0}]}]"}
  stdin: *list
  stdout: "apiVersion: v1\nkind: List\nitems:\n- metadata: {name: b}\n"

- name: a file of only comments stays as it is
  args: patch --target - --set a=1
  stdin: "# nothing yet\n"
  stdout: "# nothing yet\n"
  stderr: "patchbay: warning: there is no document to patch, only comments or nothing [no_match]\n"

- name: a schema's verdict has the line of the document
  args: patch --target - --set-string size=big --target-schema schema.yaml
  files: {schema.yaml: "{type: object, properties: {size: {type: integer}}}"}
  stdin: "---\n\nsize: 1\n"
  stderr: "<stdin>:3: size must be an integer, not a string (written by the step at --set-string size)\n"
  exit: 1

- name: a guard
  args: patch --target - --set spec.hostNetwork=true --deny-write spec.hostNetwork
  stdin: "spec: {}\n"
  stderr: "...\n"
  exit: 1

- name: an encrypted document alone cannot be changed
  args: patch --target - --set a=1
  stdin: &secret "data: {k: 'ENC[AES256_GCM,data:AA==,type:str]'}\nsops: {mac: 'ENC[AES256_GCM,data:BB==,type:str]', version: 3.9.0}\n"
  stderr: |
    ...
    <stdin>:1: SOPS has encrypted this document, and any change would break its checksum; decrypt it first
  exit: 1

- name: beside a plain one in another file it is passed over
  args: patch secret.yaml plain.yaml --set a=1 --in-place
  files: {secret.yaml: *secret, plain.yaml: "b: 2\n"}
  stderr: |
    secret.yaml:1: warning: SOPS has encrypted this document, and any change would break its checksum, so it is left as it is [encrypted]
    1 file changed, 1 unchanged, 0 passed over
  after: {secret.yaml: *secret, plain.yaml: "b: 2\na: 1\n"}

- name: a misspelt key of a selector
  args: patch --target - --set a=1 --select knid=Job
  stderr: "patchbay: --select knows apiVersion, kind, name, namespace and labels.NAME, but not \"knid\"; did you mean \"kind\"?\n"
  exit: 2

- name: standard input cannot be changed in place
  args: patch --target - --set a=1 --in-place
  stderr: "patchbay: --in-place cannot change standard input\n"
  exit: 2

- name: where matches a number as the file spells it
  args: patch --target v.yaml --where tag=1.10 --set old=true
  files: {v.yaml: "a: {tag: 1.10}\nb: {tag: '1.10'}\nc: {tag: '1.1'}\n"}
  stdout: "a: {tag: 1.10, old: true}\nb: {tag: '1.10', old: true}\nc: {tag: '1.1'}\n"

- name: a guard on the key on is not passed by calling it true
  args: patch --target ci.yaml --spec spec.yaml --deny-write on
  files:
    ci.yaml: "on:\n  push: {}\n"
    spec.yaml: "[{type: Set, toFieldPath: true.pull_request, value: {}}]"
  exit: 1
  stderr: |
    ci.yaml: the key "true" would be written twice, since YAML reads the key on as that; name it "on"

- name: a refusal names the flag of the guard
  args: patch --target v.yaml --set a=2 --allow-write b
  files: {v.yaml: "a: 1\n"}
  exit: 1
  stderr: |
    --set a: the step changes a, which is not among the paths that --allow-write allows

- name: a change that cannot be written names each file once
  args: patch --target d --set true=2
  files:
    d/a.yaml: "on: 1\n"
    d/b.yaml: "on: 1\n---\nb: 1\n"
  exit: 1
  stderr: |
    d/a.yaml: the key "true" would be written twice, since YAML reads the key on as that; name it "on"
    d/b.yaml: the key "true" would be written twice, since YAML reads the key on as that; name it "on"
    patchbay: 2 of 2 files failed, so none was changed

- name: a selector goes by the file's spelling
  args: patch --target - --set l.[v=1.10].x=a --set l.[v=on].x=b --set l.[v=0644].x=c --set l.[v=2.0].x=d
  stdin: "two: &two 2.0\nl: [{v: 1.1}, {v: 1.10}, {v: yes}, {v: on}, {v: 0644}, {v: *two}]\n"
  stdout: "two: &two 2.0\nl: [{v: 1.1}, {v: 1.10, x: a}, {v: yes}, {v: on, x: b}, {v: 0644, x: c}, {v: *two, x: d}]\n"

- name: so does one that reads, one below a where, and one inside a string
  args: patch --target - --spec spec.yaml
  files:
    spec.yaml: |
      - {type: Set, where: {kind: A}, toFieldPath: 'l.[=1.10]', value: 2}
      - {type: Set, within: {fieldPath: 'm.[v=1.10].text'}, toFieldPath: 'l.[v=1.20].x', value: 1}
  stdin: "a: {kind: A, l: [1.1, 1.10]}\nm: [{v: 1.1}, {v: 1.10, text: 'l: [{v: 1.20}]'}]\n"
  stdout: "a: {kind: A, l: [1.1, 2]}\nm: [{v: 1.1}, {v: 1.10, text: 'l: [{v: 1.20, x: 1}]'}]\n"

- name: a selector for 1.10 leaves 1.1 alone, and says so
  args: patch --target - --set l.[v=1.10].x=a --strict
  stdin: "l:\n- v: 1.1\n"
  stdout: "l:\n- v: 1.1\n- v: \"1.10\"\n  x: a\n"
  stderr: |
    --set l.[v=1.10].x: info: the write to l.[v=1.10].x adds an item, since none matches; item 0 has the value that YAML reads an unquoted 1.10 as: did you mean l.[v=1.1].x? [near_miss]

- name: a denied selector covers the number that its text is read as
  args: patch --target - --set l[0].x=a --deny-write l.[v=1.10].x
  stdin: "l: [{v: 1.10}]\n"
  exit: 1
  stderr: |
    --set l[0].x: the step changes l[0].x, which is among the paths that --deny-write denies

- name: but not a string that is spelt like that number
  args: patch --target - --set l[0].x=a --deny-write l.[v=1.10].x
  stdin: "l: [{v: '1.1'}]\n"
  stdout: "l: [{v: '1.1', x: a}]\n"

- name: an empty value is the empty string
  args: patch --target - --set new= --set old= --set size= --set gone=null
  stdin: "old: a\nsize: 1\ngone: a\n"
  stdout: "old: \"\"\nsize: \"\"\ngone: null\nnew: \"\"\n"

- name: a word that YAML would respell stays a string, unless the field is a boolean
  args: patch --target - --set new=yes --set country=NO --set debug=on --set home=~ --set fresh=true
  stdin: "country: SE\ndebug: false\n"
  stdout: "country: \"NO\"\ndebug: on\nnew: \"yes\"\nhome: \"~\"\nfresh: true\n"

- name: or the kind says that it is one
  args: patch --target - --set spec.paused=yes
  stdin: "{apiVersion: apps/v1, kind: Deployment}\n"
  stdout: "{apiVersion: apps/v1, kind: Deployment, spec: {paused: yes}}\n"

- name: a string that is in no document is told
  args: patch --target - --within data.nothing --set a=2 --strict --allow-no-match
  stdin: "data: {app: 'a: 1'}\n---\nkind: Service\n"
  exit: 1
  stderr: |
    --set a: no_match: there is no string at data.nothing to open
    patchbay: --strict fails the run on the warnings above

- name: a string that is in one file is enough
  args: patch a.yaml b.yaml --within data.app --set a=2 --strict
  files: {a.yaml: "kind: Service\n", b.yaml: "data: {app: 'a: 1'}\n"}
  stdout: "kind: Service\n---\ndata: {app: 'a: 2'}\n"
  stderr: "1 file would change, 1 unchanged, 0 passed over\n"

- name: where the string is found, it is the where that matched nothing
  args: patch --target - --within data.app --where a=3 --set a=2 --allow-no-match
  stdin: &service-and-config "kind: Service\n---\ndata: {app: 'a: 1'}\n"
  stdout: *service-and-config
  stderr: |
    --set a: warning: no object has the values that `where` asks for [no_match]

- name: an empty within does not stand for the whole document
  args: patch --target - --within= --set a=2
  exit: 2
  stderr: |
    patchbay: --within is empty; it takes the path of a string, such as data[app.yaml]

- name: two values for one path of a where
  args: patch --target - --where a=1 --where a=2 --set b=2
  exit: 2
  stderr: |
    patchbay: --where has a twice, and an object must have all the values; run once for each

- name: where tells numbers apart by the file's spelling
  args: patch --target - --where tag=1.10 --set x=a
  stdin: &tags |
    - {tag: 1.1}
    - {tag: &t 1.10}
    - {tag: "1.10"}
    - {tag: *t}
  stdout: |
    - {tag: 1.1}
    - {tag: &t 1.10, x: a}
    - {tag: "1.10", x: a}
    - {tag: *t, x: a}

- name: where does not take 1.1 for a bare 1.10 either
  args: patch --target - --where tag=1.1 --set x=a
  stdin: *tags
  stdout: |
    - {tag: 1.1, x: a}
    ...
    - {tag: *t}

- name: where goes by spelling in JSON, and below a wildcard
  args: patch --target - --where tags[*]=1.10 --set x=a
  stdin: '[{"tags": [2, 1.1]}, {"tags": [2, 1.10]}]'
  stdout: '[{"tags": [2, 1.1]}, {"tags": [2, 1.10], "x": "a"}]'

- name: where goes by spelling inside a string
  args: patch --target - --within c --where tag=1.10 --set x=a
  stdin: "c: '[{tag: 1.1}, {tag: 1.10}]'"
  stdout: "c: '[{tag: 1.1}, {tag: 1.10, x: a}]'"

- name: set fills a key that has no value
  args: patch --target - --set metadata.labels.x=a
  stdin: |
    metadata:
      labels: # none yet
      name: a
    ---
    metadata:
  stdout: |
    metadata:
      labels: # none yet
        x: a
      name: a
    ---
    metadata:
      labels:
        x: a

- name: one marker stands between files, however they start and end
  args: patch d --set z=1
  files:
    d/a.yaml: "---\na: 1\n"
    d/b.yaml: "---\nb: 1\n---\n"
    d/c.yaml: "---\nc: 1\n"
    d/d.yaml: ""
    d/e.yaml: "--- # e\ne: 1\n---\n"
    d/f.yaml: "f: 1\n"
    d/g.yaml: "g: 1"
  stdout: |
    ---
    a: 1
    z: 1
    ---
    b: 1
    z: 1
    ---
    c: 1
    z: 1
    --- # e
    e: 1
    z: 1
    ---
    f: 1
    z: 1
    ---
    g: 1
    z: 1
  stderr: "6 files would change, 1 unchanged, 0 passed over\n"

- name: a diff says that it has no other format
  args: patch --target a.yaml --set a=1 --diff -o json
  files: {a.yaml: "a: 1\n"}
  stderr: "patchbay: info: --output has no effect on --diff\n"

- name: strict is named once for many files
  args: patch d --spec spec.yaml --source d/a.yaml --strict
  files: {d/a.yaml: "region: a\n", d/b.yaml: "b: 1\n", spec.yaml: "[{fromFieldPath: regoin, toFieldPath: x}]"}
  stderr: |
    ...
    patchbay: 2 of 2 files failed, so none was changed
    patchbay: --strict fails the run on the warnings above
  exit: 1
