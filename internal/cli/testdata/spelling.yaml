- name: a renamed key changes nothing else
  args: patch t.yaml --rename Resources.Net=Resources.Vpc --rename last=end --set end=2
  files:
    t.yaml: &stack |
      Resources:
        # the network
        'Net': &net # why
          Cidr:   !Ref Range
          Zones: !GetAZs [a, 3.10] # all
        Copy: *net
      last: 1 # one
  stdout: |
    Resources:
      # the network
      'Vpc': &net # why
        Cidr:   !Ref Range
        Zones: !GetAZs [a, 3.10] # all
      Copy: *net
    end: 2 # one

- name: a moved value takes its text along
  args: patch t.yaml --rename a.old=b.c.new
  files:
    t.yaml: |
      a:
        # about old
        old: !Thing # why
            mode: 0644

            # a list
            "on": [NO, 1234e56] # odd
            script: !Sub >-
              one
              two
            empty:
            # trailing
        stays: 1
      b:
        x: 1
  stdout: |
    a:
      stays: 1
    b:
      x: 1
      c:
        # about old
        new: !Thing # why
            mode: 0644

            # a list
            "on": [NO, 1234e56] # odd
            script: !Sub >-
              one
              two
            empty:
            # trailing

- name: a write through an alias keeps the rest, and the comments of what it replaces
  args: patch t.yaml --set web.image=two --unset job.image
  files:
    t.yaml: |
      base: &b
        image: 'one' # bump
        token: !secret api
        python: 3.10
      web: *b
      job:
        <<: *b
  stdout: |
    base: &b
      image: 'one' # bump
      token: !secret api
      python: 3.10
    web:
      image: 'two' # bump
      token: !secret api
      python: 3.10
    job:
      token: !secret api
      python: 3.10

- name: a promotion keeps spellings, and the comments of the place prevail
  args: patch prod.yaml --source stg.yaml --copy tag --copy hash --copy country --copy name --copy limits --copy ports
  files:
    stg.yaml: |
      tag: 1.10 # staging's
      hash: 1234e56 # built on Monday
      country: NO
      name: web
      limits:
        # measured
        cpu: 0.50
        memory: 1Gi # enough
      ports: [80, 0x1BB]
      twice: 1
      twice: 2
    prod.yaml: |
      tag: 1.1 # marker
      hash: "abc"
      name: "old"
      limits:
        cpu: 1
        memory: 1Gi
  stdout: |
    tag: 1.10 # marker
    hash: 1234e56 # built on Monday
    name: "web"
    limits:
      # measured
      cpu: 0.50
      memory: 1Gi # enough
    country: NO
    ports: [80, 0x1BB]

- name: a spec's values keep their text, in a string too
  args: patch t.yaml --spec s.yaml
  files:
    t.yaml: "Cidr: !Ref Range\nIf: !If [a, b]\nfile: |\n  python: 3.9\n"
    s.yaml: |
      - {type: Set, toFieldPath: Cidr, value: 10.0.0.0/16}
      - {type: Set, toFieldPath: If, value: [a, b]}
      - {type: Set, toFieldPath: python, value: 3.10, within: {fieldPath: file}}
      - type: MergePatch
        patch:
          on: push
          password: !vault |
            3031
  stdout: "Cidr: 10.0.0.0/16\nIf: [a, b]\nfile: |\n  python: 3.10\non: push\npassword: !vault |\n  3031\n"

- name: the item that was named goes, and not its twin
  args: patch t.yaml --unset v[0] --unset w.[=3.1] --unset names[0] --unset same[0] --set same[0]=z
  files:
    t.yaml: "v: [3.1, 3.10]\nw: [3.10, 3.1]\nnames: [!Ref Web, Web]\nsame:\n- x # one\n- x # two\n"
  stdout: "v: [3.10]\nw: [3.10]\nnames: [Web]\nsame:\n- z # two\n"

- name: a guard sees a change of spelling or of tag
  args: patch t.yaml --set-json python=3.1 --set role=Admin --deny-write role --deny-write python
  files: {t.yaml: "python: 3.10\nrole: !Ref Admin\n"}
  stderr: "...\n"
  exit: 1

- name: JSON cannot hold a tag
  args: patch t.yaml --set last=2 -o json
  files: {t.yaml: *stack}
  stderr: "patchbay: /Resources/Net/Cidr: JSON cannot hold the tag !Ref, which is part of its value; keep the document as YAML text\n"
  exit: 1

- name: nor can a JSON file
  args: patch t.json --source s.yaml --copy a
  files: {t.json: "{}", s.yaml: "a: [!Ref X]\n"}
  stderr: "t.json: JSON cannot hold the tag !Ref, which is part of its value\n"
  exit: 1

- name: a value that changes format is written as a new one
  args: patch t.json --source s.yaml --copy a
  files: {t.json: '{"x": 1}', s.yaml: "a: [0644, NO, 1.10] # why\n"}
  stdout: '{"x": 1, "a": [420, false, 1.1]}'

- name: other readers take new values for what they are
  args: patch t.yaml --set-json a=["80,443","yEs","0xFFFFFFFFFFFFFFFFFF","1e999","1.2.3",1e-7,2E3] --set-string clock=22:22
  files: {t.yaml: "clock: 10:00\n"}
  stdout: "clock: \"22:22\"\na:\n- \"80,443\"\n- \"yEs\"\n- \"0xFFFFFFFFFFFFFFFFFF\"\n- \"1e999\"\n- 1.2.3\n- 1.0e-7\n- 2.0e+3\n"

- name: a new value replaces a tag, and a bare text that only kubectl takes for a string
  args: patch t.yaml --set-json l[0]={"a":1,"b":2} --set-string l[1]=22:22 --set-string l[2]=2024-01-15
  files: {t.yaml: "l:\n- !Ref A\n- 22:22\n- 2024-01-15\n"}
  stdout: "l:\n- a: 1\n  b: 2\n- \"22:22\"\n- 2024-01-15\n"

- name: a step cannot hide a key from an Assert by calling it true
  args: patch t.yaml --spec s.json
  files:
    t.yaml: "on: {push: 1}\n"
    s.json: '[{"type": "Set", "toFieldPath": "true.push", "value": 2}, {"type": "Assert", "expression": "target.?on.push.orValue(1) == 1"}]'
  stderr: "t.yaml: the key \"true\" would be written twice, since YAML reads the key on as that; name it \"on\"\n"
  exit: 1

- name: set goes by what the field holds
  args: patch t.yaml --set hash=4815162 --set mode=0755 --set v=1.2 --set size=12 --set become=no --set new=1.10 --set port=80 --set z=null
  files: {t.yaml: "hash: f3a9\nmode: 0644\nv: 1.20\nsize: 1\nbecome: yes\nport: !secret port\nz: [1]\n"}
  stdout: "hash: \"4815162\"\nmode: 0755\nv: 1.2\nsize: 12\nbecome: no\nport: 80\nz: null\nnew: \"1.10\"\n"

- name: set goes first by the schema
  args: patch t.yaml --set spec.replicas=3 --set spec.paused=true --set spec.strategy.rollingUpdate.maxSurge=2 --set spec.strategy.type=1
  files: {t.yaml: &deployment "apiVersion: apps/v1\nkind: Deployment\nspec:\n  replicas: TODO\n  strategy: {type: 0, rollingUpdate: {maxSurge: 25%}}\n"}
  stdout: "apiVersion: apps/v1\nkind: Deployment\nspec:\n  replicas: 3\n  strategy: {type: \"1\", rollingUpdate: {maxSurge: 2}}\n  paused: true\n"

- name: set refuses what the schema's type cannot be
  args: patch t.yaml --set spec.replicas=many
  files: {t.yaml: *deployment}
  stderr: "--set spec.replicas: spec.replicas must be an integer, not a string; --set-string writes a string anyway\n"
  exit: 1

- name: set does not guess at an unusual number
  args: patch t.yaml --set python=3.10
  files: {t.yaml: "python: 3.9\n"}
  stderr: "--set python: python holds a number, and as a number the new value would lose its spelling; \
    use --set-string for a string, or --set-json for any other value\n"
  exit: 1

- name: set does not replace a list
  args: patch t.yaml --set hosts=[a,b]
  files: {t.yaml: "hosts: [x]\n"}
  stderr: "--set hosts: hosts is an array, and --set writes only a scalar; use --set-json\n"
  exit: 1

- name: set does not respell for JSON
  args: patch t.json --set v=0755
  files: {t.json: '{"v": 1.20}'}
  stderr: "--set v: JSON cannot spell the value for v so; use --set-string for a string, or --set-json for any other value\n"
  exit: 1

- name: JSON with comments
  args: patch t.json --set a.target=es2022 --unset a.old --set a.new=1 --rename lib=a.lib --unset n[1] --append n=4 --rename x=y --set last.k=v
  files:
    t.json: |
      // head
      {
        "a": {
          /* output,
           * in lines */
          "old": true, // goes
          "target": "es2020", // for old phones
        },
        // why
        "lib": [
          "d\u006fm", // browsers
          1.10
        ], // both
        "n": [1 /* one */, /* two */ 2, /* three */ 3 /* ! */],
        "x" /* key */ : "http://x/*y*/",
        "last": {
          "j": 1 // few
        }
      }
  stdout: |
    // head
    {
      "a": {
        "target": "es2022", // for old phones
        "new": 1,
        // why
        "lib": [
          "d\u006fm", // browsers
          1.10
        ], // both
      },
      "n": [1 /* one */, /* three */ 3 /* ! */, 4],
      "y" /* key */ : "http://x/*y*/",
      "last": {
        "j": 1, // few
        "k": "v"
      }
    }

- name: JSON5 is refused by name
  args: patch t.json5 --set a=b
  files: {t.json5: "{\n  labels: ['deps'],\n}\n"}
  stderr: "t.json5:2: invalid JSON: invalid character 'l' at start of string (expecting '\"') at line 2, column 3; JSON5 is not supported\n"
  exit: 1

- name: and by its comments
  args: patch - --set a=b
  stdin: "{\n  a: 1 // few\n}\n"
  stderr: "<stdin>:2: invalid JSON: invalid character 'a' at start of string (expecting '\"') at line 2, column 3; JSON5 is not supported\n"
  exit: 1

- name: JSON5 that is YAML too stays both
  args: patch - --set range-strategy=bump --set n=x
  stdin: "{\n  labels: [\"deps\"],\n  n: null,\n}\n"
  stdout: "{\n  labels: [\"deps\"],\n  n: \"x\",\n  \"range-strategy\": \"bump\",\n}\n"

- name: a repeated key elsewhere
  args: patch t.yaml t.json --set image.tag=v2 --rename b=c -i
  files: &repeats
    t.yaml: "%YAML 1.2\n---\nb: {a: 1, a: \"\\/\"}\nimage: {tag: v1}\n"
    t.json: '{"b": {"a": 1, "a": 2}, "image": {"tag": "v1"}}'
    when.yaml: "[{type: Set, toFieldPath: z, value: 1, when: has(target.b.a)}]"
  stderr: "2 files changed, 0 unchanged, 0 passed over\n"
  after:
    t.yaml: "%YAML 1.2\n---\nc: {a: 1, a: \"\\/\"}\nimage: {tag: v2}\n"
    t.json: '{"c": {"a": 1, "a": 2}, "image": {"tag": "v2"}}'

- name: a repeated key stops a write, even of its last value
  args: patch t.json --set b.a=2
  files: *repeats
  stderr: "t.json:1: a step uses a key that has two values: duplicate key \"a\" at line 1, column 16\n"
  exit: 1

- name: and a condition
  args: patch t.json --spec when.yaml
  files: *repeats
  stderr: "t.json:1: a step uses a key that has two values: duplicate key \"a\" at line 1, column 16\n"
  exit: 1

- name: and a search that would find something in the value that is hidden
  args: patch t.yaml --where x=1 --set x=2
  files: {t.yaml: "a: {x: 1}\na: {z: 1}\nb: {x: 1}\n"}
  stderr: "t.yaml:1: a step uses a key that has two values: duplicate key \"a\" at line 2, column 1\n"
  exit: 1

- name: and any guarded run
  args: patch t.json --set image.tag=v2 --allow-write image
  files: *repeats
  stderr: "t.json:1: a guard, an Assert or a schema would see only one of two values: duplicate key \"a\" at line 1, column 16\n"
  exit: 1

- name: and a conversion
  args: patch t.json --set image.tag=v2 -o yaml
  files: *repeats
  stderr: "t.json:1: one of two values would be lost: duplicate key \"a\" at line 1, column 16\n"
  exit: 1

- name: a named file with no document is an empty object, and one that a walk finds is left
  args: patch a.yaml b.json c.yaml d --set a.b=c -i
  files: {a.yaml: "# overrides", b.json: "// none\r\n", c.yaml: "", d/e.yaml: "# nothing\n"}
  stderr: "3 files changed, 1 unchanged, 0 passed over\n"
  after:
    a.yaml: "# overrides\na:\n  b: c\n"
    b.json: "// none\r\n{\r\n  \"a\": {\r\n    \"b\": \"c\"\r\n  }\r\n}\r\n"
    c.yaml: "a:\n  b: c\n"
    d/e.yaml: "# nothing\n"

- name: a search goes by the spelling, after other steps too
  args: patch t.yaml --spec s.json
  files:
    t.yaml: "v: [x, 1.1, 1.10]\nmode: 0644\n"
    s.json: '[{"type": "Remove", "fieldPath": "v[0]"}, {"type": "SearchReplace", "byValue": "1.10", "putValue": "2"},
      {"type": "SearchReplace", "byValue": "0644", "putValue": "0755"}]'
  stdout: "v: [1.1, 2]\nmode: 0755\n"

- name: get prints the spelling and the tag
  args: get [*] t.yaml
  files: {t.yaml: "[1.10, NO, !Ref Web]"}
  stdout: "1.10\nNO\n!Ref Web\n"

- name: a selector tells a value from its twin with a tag
  args: patch - --spec s.yaml
  files: {s.yaml: "[{type: Remove, fieldPath: 'a.[=Web]'}, {type: Remove, fieldPath: 'b.[=!Ref Web]'}]"}
  stdin: "a: [!Ref Web, Web]\nb: [!Ref Web, Web]\n"
  stdout: "a: [!Ref Web]\nb: [Web]\n"

- name: and so does --where
  args: patch - --where k=Web --set hit=true
  stdin: "- {k: !Ref Web}\n- {k: Web}\n"
  stdout: "- {k: !Ref Web}\n- {k: Web, hit: true}\n"

- name: where in a YAML spec takes a number by its spelling
  args: patch - --spec s.yaml
  files: {s.yaml: "[{type: Remove, where: {v: 1.10}, fieldPath: old}]"}
  stdin: "- {v: 1.1, old: 1}\n- {v: 1.10, old: 1}\n"
  stdout: "- {v: 1.1, old: 1}\n- {v: 1.10}\n"

- name: an expression that only names a field computes nothing
  args: patch - --spec s.yaml
  files: {s.yaml: "[{type: Set, toFieldPath: c, expression: target.a}, {type: Set, toFieldPath: d, expression: target.b}]"}
  stdin: "a: 3.10\nb: !Ref X\n"
  stdout: "a: 3.10\nb: !Ref X\nc: 3.10\nd: !Ref X\n"

- name: a source or an environment with no document is {}
  args: patch - --spec s.yaml --source e.yaml --environment e.yaml
  files: {s.yaml: "[{type: MergePatch}]", e.yaml: "# no overrides\n"}
  stdin: "a: 1\n"
  stdout: "a: 1\n"

- name: and keeps its comments when it is written to
  args: patch - --spec s.yaml --source e.yaml --print source
  files: {s.yaml: "[{type: ToCompositeFieldPath, fromFieldPath: a}]", e.yaml: "# status\n"}
  stdin: "a: 1\n"
  stdout: "# status\na: 1\n"

- name: a repeated key does not decide what is selected
  args: patch - --select kind=A --set a=1 --allow-no-match
  stdin: "kind: A\nkind: B\n"
  stderr: "<stdin>:1: a step uses a key that has two values: duplicate key \"kind\" at line 2, column 1\n"
  exit: 1

- name: a number becomes text as it is spelt
  args: patch --source - --spec s.yaml
  files:
    s.yaml: |
      - {fromFieldPath: python, transforms: [{type: string, string: {fmt: "python:%s"}}]}
      - {fromFieldPath: hash, transforms: [{type: string, string: {fmt: "web:%v"}}]}
      - {fromFieldPath: python, toFieldPath: text, transforms: [{type: convert, convert: {toType: string}}]}
      - {fromFieldPath: hash, toFieldPath: number, transforms: [{type: string, string: {fmt: "n%d"}}]}
  stdin: "python: 3.10\nhash: 0123456\n"
  stdout: "python: python:3.10\nhash: web:0123456\ntext: \"3.10\"\nnumber: n42798\n"

- name: a YAML file that holds just {} stays YAML
  args: patch t.yaml --source s.yaml --copy tag --copy vpc
  files: {t.yaml: "{}\n", s.yaml: "tag: 1.10\nvpc: !Ref Net\n"}
  stdout: |
    tag: 1.10
    vpc: !Ref Net
