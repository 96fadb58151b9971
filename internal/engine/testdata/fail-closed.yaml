# A check that did not run has failed, and a mistake does not pass as a result.

- name: an Assert whose where finds nothing fails
  request: {target: {c: [{name: renamed}]}, spec: [{type: Assert, where: {name: app}, expression: "true"}]}
  status: 422
  expect: {/code: assertion_failed, /errors/0/related/0/pointer: /spec/0/where}

- name: an Assert whose within finds nothing fails
  request: {spec: [{type: Assert, within: {fieldPath: text}, expression: "true"}]}
  status: 422
  expect: {/errors/0/message: "the assertion cannot be checked: the target has no text"}

- name: so does a set that holds an Assert
  request:
    spec:
      patches: [{type: PatchSet, patchSetName: s, where: {name: app}}]
      patchSets: [{name: s, patches: [{type: Set, toFieldPath: a, value: 1}, {type: Assert, expression: "true"}]}]
  status: 422
  expect: {/code: assertion_failed}

- name: an Assert needs a match in each value of its forEach
  request:
    target: {pods: [{c: {name: app}}, {c: {name: renamed}}]}
    spec: [{type: Assert, forEach: "pods[*]", where: {name: app}, expression: "true"}]
  status: 422
  contains: ["at pods[1]: the assertion cannot be checked"]

- name: when still skips an Assert, and forEach over nothing passes
  path: /v1/patch?strict=true
  request:
    target: {a: null, values: {enabled: true}}
    spec:
    - {type: Assert, where: {name: app}, when: "false", expression: "false"}
    - {type: Assert, forEach: "init[*]", expression: "false"}
    - {type: Assert, forEach: "a[*]", expression: "false"}
    - {type: Assert, forEach: "values[*].image", expression: "false"}
  expect: {/trace/3/status: skipped}

- name: an Assert over a near miss, or over a value of the wrong kind, fails
  request:
    target: {containers: [{ports: [1]}, {ports: none}]}
    spec:
    - {type: Assert, forEach: "contianers[*]", expression: "true"}
    - {type: Assert, forEach: containers.ports, expression: "true"}
    - {type: Assert, forEach: "containers[*].ports[*]", expression: "true"}
  status: 422
  contains: ["did you mean containers[*]?", "containers is an array, not an object", "ports is a string, not an array"]

- name: so does one over a list that is a level away
  request: {target: {template: {spec: {containers: [{}]}}}, spec: [{type: Assert, forEach: "template.containers[*]", expression: "true"}]}
  status: 422
  contains: ["did you mean template.spec.containers[*]?"]

- name: every false Assert in a row is reported, for every target, and no later step runs
  path: /v1/patch?trace=summary
  request:
    target: {a: 1, l: [1, 5, 6]}
    spec:
      patches:
      - {type: Assert, expression: target.a > 1}
      - {type: Assert, expression: "true"}
      - {type: Assert, expression: target.b > 1}
      - {type: Assert, forEach: "l[*]", expression: target < 2, message: large}
      - {type: PatchSet, patchSetName: s}
      - {type: Assert, expression: "false", message: not in the row}
      patchSets: [{name: s, patches: [{type: Assert, expression: "false", message: in a set}, {type: Set, toFieldPath: a, value: 2}]}]
  status: 422
  expect:
    /code: assertion_failed
    /errors/0/message: "the assertion is false: `target.a > 1`"
    /errors/1/message: the CEL expression `target.b > 1` failed
    /errors/2/message: "at l[1]: large"
    /errors/3/pointer: /spec/patches/3
    /errors/4/message: in a set
    /trace/4/status: failed
  absent: [/errors/5, /trace/5]

- name: a row of Asserts in a set that runs on each value
  request:
    target: {l: [{a: 1}, {b: 1}]}
    spec:
      patches: [{type: PatchSet, patchSetName: s, forEach: "l[*]"}]
      patchSets:
      - {name: s, patches: [{type: Assert, expression: has(target.a), message: no a}, {type: Assert, expression: has(target.c), message: no c}]}
  status: 422
  expect:
    /errors/0/message: "at l[1]: no a"
    /errors/1/message: "at l[0]: no c"
    /errors/2/pointer: /spec/patchSets/0/patches/1

- name: a failed when quotes its expression with no trace
  path: /v1/patch?trace=none
  request: {target: {size: many}, spec: [{type: Set, toFieldPath: a, value: 1, when: target.size > 5}]}
  status: 422
  contains: ["`target.size"]
  lacks: [many]

- name: an Assert runs on an encrypted document in a string
  request:
    target: &sops {text: "size: 9\nsops: {mac: 'ENC[AES256_GCM,data:BB==,type:str]', version: 3.9.0}\n"}
    spec: [{type: Assert, within: {fieldPath: text}, expression: target.size < 5}]
  status: 422
  expect: {/code: assertion_failed}

- name: a guarded step that would change it fails
  request: {target: *sops, denyWrites: [other], spec: [{type: Set, within: {fieldPath: text}, toFieldPath: size, value: 1}]}
  status: 422
  expect: {/code: encrypted}

- name: a guard's path in another syntax is refused
  request:
    spec: []
    denyWrites: [/a/b, $.a, "**.a", "a[x/*]", "a,b", a.*.b, "{.a}", "a[-1]", "a[?(@.k=='v')]", 'a.b\.c', 'a."b.c"', "a.[name=x*]", " a"]
  status: 400
  expect: {/errors/0/pointer: /denyWrites/0, /errors/12/pointer: /denyWrites/12}

- name: keys that only look odd are ordinary
  request:
    spec: [{type: Set, toFieldPath: "$defs.paths./pets[/a,b]", value: 1}]
    denyWrites: [$schema, "['/a']", "['$']", "verbs.[=*]", "hosts.[name='*.example.org']"]
  expect: {/target: {$defs: {paths: {/pets: {"/a,b": 1}}}}}

- name: a key in quotes is never a wildcard
  request: {target: {l: [{"*": 1, a: 1}]}, denyWrites: ["l[*]['*']"], spec: [{type: Set, toFieldPath: "l[*].a", value: 2}, {type: Remove, fieldPath: "l[*]['*']"}]}
  status: 422
  expect: {/errors/0/pointer: /spec/1, /errors/0/path: "l[0].*"}

- {name: Set refuses a pointer, request: {spec: [{type: Set, toFieldPath: /a/b, value: 1}]}, status: 422, contains: [JSON Pointer]}
- {name: Remove refuses a pattern, request: {spec: [{type: Remove, fieldPath: "**.a"}]}, status: 422, contains: [no other pattern]}
- {name: Move refuses JSONPath, request: {spec: [{type: Move, fromFieldPath: $.a, toFieldPath: b}]}, status: 422, contains: [JSONPath]}
- {name: Move refuses it with nothing to move, request: {spec: [{type: Move, fromFieldPath: a, toFieldPath: /b}]}, status: 422}
- {name: forEach refuses a list, request: {spec: [{type: Assert, expression: "true", forEach: "a,b"}]}, status: 422, contains: [comma]}

- {name: a guard refuses a selector with ==, request: {denyWrites: ["l.[name==a].v"], spec: []}, status: 400, contains: [one =]}
- {name: or with spaces, request: {denyWrites: ["l.[name = a].v"], spec: []}, status: 400, contains: [one =]}
- {name: or with two keys, request: {denyWrites: ["l.[port=53,protocol=UDP]"], spec: []}, status: 400, contains: [one =]}
- {name: redact refuses one too, request: {redact: ["l.[name!=a].v"], spec: []}, status: 400, contains: [one =]}
- {name: Set adds no item for one, request: {spec: [{type: Set, toFieldPath: "l.[name==a].v", value: 1}]}, status: 422, contains: [one =]}

- name: a selector's text is literal in quotes, in a scalar item, and if the target has it
  request:
    target: {l: [{k: "=a"}], args: ["--l=a,b=c"]}
    denyWrites: ["args.[=--l=a,b=c]", "l.[k='a,b=c']"]
    spec: [{type: Set, toFieldPath: "l.[k==a].v", value: 1}]
  expect: {/target/l: [{k: "=a", v: 1}]}

- name: in a step, a key that the target has is literal
  request:
    target: {paths: {"@app/*": [lib]}, /health: 1}
    spec:
    - {type: Set, toFieldPath: "paths[@app/*][0]", value: src}
    - {type: Set, toFieldPath: "paths['@ui/*']", value: 1}
    - {type: Remove, fieldPath: /health}
  expect: {/target: {paths: {"@app/*": [src], "@ui/*": 1}}}

- name: a denied path that misses only by its form still denies
  request:
    target: {c: [{image: a}], d: [{image: a}], e: [{name: app, image: a}], labels: {example.org/team: a}, ports: {"80": a}, f: {g: a}}
    denyWrites: [c.image, d.0.image, e.app.image, labels.example.org/team, "ports[80]", f/g]
    spec: [{type: SearchReplace, byValue: a, putValue: b}]
  status: 422
  expect:
    /errors/0/path: c[0].image
    /errors/1/path: d[0].image
    /errors/2/path: e[0].image
    /errors/3/path: labels[example.org/team]
    /errors/4/path: ports.80
    /errors/5/path: f.g

- name: it denies a new dotted key too, and no other
  request:
    target: {labels: {}, c: [{image: a}]}
    denyWrites: [labels.example.org/team, labels.app, c.image]
    spec:
    - {type: Set, toFieldPath: "labels[app.example.org/name]", value: a}
    - {type: Set, toFieldPath: "c[0].name", value: a}
    - {type: Set, toFieldPath: "labels[example.org/team]", value: a}
  status: 422
  expect: {/errors/0/pointer: /spec/2}

- name: a step's denied path binds from what each of its searches finds
  request:
    target: {text: "db: {user: a, password: b}"}
    spec: [{type: Set, toFieldPath: password, value: c, within: {fieldPath: text}, where: {user: a}, denyWrites: [db.password]}]
  status: 422
  expect: {/code: forbidden_write}

- name: a set's steps cannot give another name to a key that its guard denies
  request:
    target: {text: "on: {push: a}"}
    spec:
      patches: [{type: PatchSet, patchSetName: s, within: {fieldPath: text}, denyWrites: [on.push]}]
      patchSets: [{name: s, patches: [{type: Set, toFieldPath: true.push, value: b}]}]
  status: 422

- name: nor to one that an Assert reads
  request:
    targetText: "on: {push: a}"
    spec: [{type: Set, toFieldPath: true.dispatch, value: b}, {type: Assert, expression: "!target.?on.?dispatch.hasValue()"}]
  status: 422

- name: a guard in the query is refused
  path: /v1/patch?deny-write=a
  request: {spec: []}
  status: 400
  contains: [denyWrites belongs in the body]

- name: an empty file is refused as a guard or a schema, and a field that was left empty is not
  contentType: multipart/form-data; boundary=B
  text: "--B\r\nContent-Disposition: form-data; name=\"allowWrites\"; filename=\"a\"\r\n\r\n\r\n\
    --B\r\nContent-Disposition: form-data; name=\"denyWrites\"; filename=\"\"\r\n\r\n\r\n\
    --B\r\nContent-Disposition: form-data; name=\"schemas.target\"; filename=\"s\"\r\n\r\n# to do\r\n\
    --B\r\nContent-Disposition: form-data; name=\"spec\"\r\n\r\n[]\r\n--B--\r\n"
  status: 400
  expect: {/errors/0/pointer: /allowWrites, /errors/1/pointer: /schemas/target}

- name: a merge patch that is no object replaces a target that is a value, with a warning
  request: {target: {a: 1}, spec: [{type: MergePatch, patch: [{op: remove, path: /a}]}]}
  expect: {/target: [{op: remove, path: /a}], /warnings/0/code: lossy_merge}
  contains: [use the type JSONPatch]

- {name: but not a text, request: {targetText: "a: 1", spec: [{type: MergePatch, patch: null}]}, status: 422}
- {name: nor a part, request: {target: {b: {a: 1}}, spec: [{type: MergePatch, patch: 1, where: {a: 1}}]}, status: 422}
- name: nor from the source
  request: {source: {overrides: null}, target: {a: 1}, spec: [{type: MergePatch, fromFieldPath: overrides}]}
  status: 422
  contains: [the merge patch is null]

- name: a transform does not print null
  request: {source: {a: [x, null]}, spec: [{fromFieldPath: a, transforms: [{type: string, string: {type: Join, join: {separator: ","}}}]}]}
  status: 422
  contains: [cannot format null]

- name: nor does a Combine
  request:
    source: {a: null}
    spec: [{type: CombineFromComposite, toFieldPath: b, combine: {strategy: string, variables: [{fromFieldPath: a}], string: {fmt: "%v"}}}]
  status: 422
  contains: [cannot format null]

- name: in a Composition it does, as the real function does, with a warning
  path: /v1/render?objects=false
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: a}, spec: {a: null}}
    composition:
      spec:
        compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
        resources:
        - name: r
          base: {apiVersion: example.org/v1, kind: R}
          patches:
          - {fromFieldPath: spec.a, transforms: [{type: string, string: {fmt: "x-%s"}}]}
          - {fromFieldPath: spec.a, toFieldPath: spec.b, transforms: [{type: string, string: {type: Convert, convert: ToUpper}}]}
  expect: {/resources/0/desired/spec: {a: "x-%!s(<nil>)", b: <NIL>}, /warnings/0/code: function_defect, /warnings/1/code: function_defect}
