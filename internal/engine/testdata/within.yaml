# within makes the document inside a string the step's target.

- name: JSON keeps every other byte, and the trace gives the path inside
  request:
    source: {level: debug}
    target: {data: {config.json: "{\n  \"log\": {\"level\": \"info\"},\n  \"url\": \"a?x=1&y=<2>\",\n  \"ratio\": 1.0\n}\n"}}
    spec: [{fromFieldPath: level, toFieldPath: log.level, within: {fieldPath: "data[config.json]"}}]
  expect:
    /target/data/config.json: "{\n  \"log\": {\"level\": \"debug\"},\n  \"url\": \"a?x=1&y=<2>\",\n  \"ratio\": 1.0\n}\n"
    /trace/0/reads: [{document: source, path: level, found: true, value: debug}]
    /trace/0/writes: [{document: target, path: log.level, within: "data[config.json]", op: replace, before: info, after: debug}]
  absent: [/warnings]

- name: YAML keeps its comments, and two steps in one string do not overwrite each other
  request:
    target: {c: "# tuned\npool:   4 # each\n\non: push\n"}
    spec:
    - {type: MergePatch, patch: {pool: 8}, within: {fieldPath: c}}
    - {type: Set, toFieldPath: "on", value: tag, within: {fieldPath: c}}
    - {type: Set, toFieldPath: pool, value: 1}
  expect: {/target: {c: "# tuned\npool:   8 # each\n\non: tag\n", pool: 1}}
  absent: [/warnings]

- name: a Secret's data is decoded and encoded again
  request:
    target: {data: {c: dXNlcjogYSAjIHdobwo=}}
    spec: [{type: Set, toFieldPath: user, value: b, within: {fieldPath: data.c, encoding: base64}}]
  expect: {/target/data/c: dXNlcjogYiAjIHdobwo=}

- name: a string that does not change keeps its wrapped base64
  request:
    target: {c: "dXNlcjog\nYSAjIHdobwo=\n"}
    spec: [{type: Set, toFieldPath: user, value: a, within: {fieldPath: c, encoding: base64}}]
  expect: {/target/c: "dXNlcjog\nYSAjIHdobwo=\n", /trace/0/writes/0/op: none}

- name: a step reads from inside, and a selector finds the string
  request:
    source: {}
    target: {env: [{name: A}, {name: CONFIG, value: '{"id": 7}'}]}
    spec: [{type: ToCompositeFieldPath, fromFieldPath: id, within: {fieldPath: "env.[name=CONFIG].value"}}]
  expect:
    /source: {id: 7}
    /trace/0/reads: [{document: target, path: id, within: "env[1].value", found: true, value: 7}]
    /trace/0/writes: [{document: source, path: id, op: add, after: 7}]

- name: within is opened before where
  request:
    target: {name: web, c: "jobs:\n- name: web\n  size: 1\n- name: db\n"}
    spec: [{type: Set, toFieldPath: size, value: 2, where: {name: web}, within: {fieldPath: c}}]
  expect:
    /target: {name: web, c: "jobs:\n- name: web\n  size: 2\n- name: db\n"}
    /trace/0/writes/0/path: "jobs[0].size"

- name: the steps of a set may narrow further
  request:
    target: {l: [{kind: a, c: "inner: '{\"x\": 1}'\n"}]}
    spec:
      patchSets:
      - {name: s, patches: [{type: Set, toFieldPath: x, value: 2, within: {fieldPath: inner}}]}
      patches: [{type: PatchSet, patchSetName: s, within: {fieldPath: "l[0].c"}}]
  expect: {/target/l/0/c: "inner: '{\"x\": 2}'\n", /trace/0/writes/0/within: "l[0].c.inner", /trace/0/writes/0/path: x}

- name: a set's where, and then a step's within
  request:
    target: {l: [{kind: a, c: "x: 1"}, {kind: b, c: "x: 1"}]}
    spec:
      patchSets: [{name: s, patches: [{type: Set, toFieldPath: x, value: 2, within: {fieldPath: c}}]}]
      patches: [{type: PatchSet, patchSetName: s, where: {kind: b}}]
  expect: {/target/l: [{kind: a, c: "x: 1"}, {kind: b, c: "x: 2"}], /trace/0/writes/0/within: "l[1].c"}

- name: an empty string is an empty object, and stays empty unless it changes
  request:
    target: {a: "", b: ""}
    spec: [{type: Set, toFieldPath: x, value: 1, within: {fieldPath: a}}, {type: MergePatch, patch: {}, within: {fieldPath: b}}]
  expect: {/target: {a: "{\n  \"x\": 1\n}\n", b: ""}}

- name: an alias keeps its value
  request:
    target: {c: "a: &size 1\nb: *size\n"}
    spec: [{type: Set, toFieldPath: a, value: 2, within: {fieldPath: c}}]
  expect: {/target/c: "a: &size 2\nb: 1\n", /notes/0/code: anchor_changed}

- name: a missing string is a missing field
  request:
    target: {data: {app.yaml: "a: 1"}}
    spec: [{type: Set, toFieldPath: a, value: 2, within: {fieldPath: data.app.yaml}}]
  expect:
    /trace/0/status: skipped
    /trace/0/code: source_missing
    /trace/0/reads: [{document: target, path: data.app.yaml, found: false, missingAt: data.app}]
    /warnings/0/message: the target has no data.app.yaml; did you mean data[app.yaml]?
    /warnings/0/related/0/pointer: /spec/0/within/fieldPath

- name: and blocks a Required step
  request: {spec: [{type: Set, toFieldPath: a, value: 2, within: {fieldPath: c}, policy: {fromFieldPath: Required}}]}
  status: 422
  expect: {/code: blocked}

- name: broken text is an error that has no line of the request
  path: /v1/patch?trace=summary
  request: {target: {data: {c: "a: 1\nhunter2: 1\n- hunter2"}}, spec: [{type: Set, toFieldPath: a, value: 2, within: {fieldPath: data.c}}]}
  status: 422
  expect: {/code: step_failed, /errors/0/message: "within data.c: the string is neither JSON nor YAML, at its line 3"}
  absent: [/errors/0/line]
  lacks: [hunter2]

- name: a repeated key in the string stops only a step that uses it
  path: /v1/patch?trace=summary
  request:
    target: {c: "a: 1\nhunter2: 1\nhunter2: 2"}
    spec: [{type: Set, toFieldPath: a, value: 2, within: {fieldPath: c}}, {type: Set, toFieldPath: hunter2, value: 2, within: {fieldPath: c}}]
  status: 422
  expect: {/errors/0/pointer: /spec/1, /errors/0/message: "within c: the string has a duplicate key that matters, at its line 3"}

- name: plain text is not replaced
  request: {target: {c: "a=1\nb=2\n"}, spec: [{type: MergePatch, patch: {a: 2}, within: {fieldPath: c}}]}
  status: 422
  contains: [holds no JSON or YAML object or array]

- name: nor is a stream
  request: {target: {c: "a: 1\n---\na: 2\n"}, spec: [{type: MergePatch, patch: {a: 2}, within: {fieldPath: c}}]}
  status: 422
  contains: [holds 2 YAML documents]

- name: the field must be a string
  request: {target: {c: {a: 1}}, spec: [{type: MergePatch, patch: {a: 2}, within: {fieldPath: c}}]}
  status: 422
  contains: ["within c: the field is an object, not a string"]

- name: and base64 if the step says so
  request: {target: {c: "a: 1"}, spec: [{type: MergePatch, patch: {a: 2}, within: {fieldPath: c, encoding: base64}}]}
  status: 422
  contains: [the string is not base64]

- name: to a guard around it the string is one value
  request: {target: {c: "a: 1"}, denyWrites: [c], spec: [{type: Set, toFieldPath: a, value: 2, within: {fieldPath: c}}]}
  status: 422
  expect: {/code: forbidden_write}

- name: the step's own guard reaches inside
  request:
    target: {c: "log: info\nauth: true\n"}
    spec:
    - {type: MergePatch, patch: {log: debug}, within: {fieldPath: c}, allowWrites: [log]}
    - {type: MergePatch, patch: {log: warn, auth: false}, within: {fieldPath: c}, allowWrites: [log]}
  status: 422
  expect: {/errors/0/pointer: /spec/1}
  contains: ["changes c.auth,"]

- name: a denied path that goes on into a string denies any change to the string
  request: {target: {c: "auth: true"}, denyWrites: [c.auth], spec: [{type: Set, toFieldPath: auth, value: false, within: {fieldPath: c}}]}
  status: 422
  expect: {/code: forbidden_write}

- name: a wildcard is refused
  request: {target: {data: {a: "x: 1"}}, spec: [{type: Set, toFieldPath: x, value: 2, within: {fieldPath: "data[*]"}}]}
  status: 400
  expect: {/errors/0/pointer: /spec/0/within/fieldPath}

- name: a document that SOPS has encrypted is left alone
  request: {target: {c: "a: ENC[x]\nsops: {mac: 'ENC[m]'}\n"}, spec: [{type: Set, toFieldPath: b, value: 2, within: {fieldPath: c}}]}
  expect: {/target/c: "a: ENC[x]\nsops: {mac: 'ENC[m]'}\n", /warnings/0/code: encrypted, /trace/0/status: skipped, /trace/0/code: encrypted}
