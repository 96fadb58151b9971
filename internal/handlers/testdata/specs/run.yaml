- name: a Spec that allows a full trace gives one
  path: /v1/specs/copy
  request: {source: {a: 1}, targetText: "b: 2 # kept\n"}
  expect: {/targetText: "b: 2 # kept\na: 1\n", /trace/0/reads/0/value: 1}
  contains: [revision]

- name: a caller may ask for less
  path: /v1/specs/copy?trace=none
  request: {source: {a: 1}}
  absent: [/trace]

- name: but not for more, in a failure either
  path: /v1/specs/fixed?trace=full
  request: {source: {fail: true}}
  status: 422
  lacks: [kept-on-the-server]

- name: nor for secrets
  path: /v1/specs/copy?secrets=show
  request: {source: {a: 1}}
  status: 400

- name: a fixed environment is not returned, though a step wrote to it
  path: /v1/specs/fixed
  request: {source: {}}
  expect: {/target: {kind: Invoice}}
  lacks: [kept-on-the-server]

- name: a fixed target cannot come as a text
  path: /v1/specs/fixed
  request: {source: {}, targetText: "a: 1"}
  status: 400

- name: nor can a fixed document be nulled
  path: /v1/specs/fixed
  request: {source: {}, environment: null}
  status: 400

- name: a caller cannot send rules
  path: /v1/specs/copy
  request: {source: {a: 1}, wholeLists: true, traget: {}}
  status: 400
  expect: {/errors/0/pointer: /wholeLists, /errors/1/pointer: /traget}
  contains: [did you mean]

- name: strict cannot be turned off
  path: /v1/specs/pods?strict=false
  request: {target: {kind: Job, warn: true}}
  status: 422
  expect: {/code: strict_warning}

- name: one selector that fits is enough
  path: /v1/specs/pods
  request: {target: {kind: Job}}
  expect: {/target/seen: true}

- name: a List stands for its items
  path: /v1/specs/copy
  request: {source: {a: 1}, target: {apiVersion: v1, kind: List, items: [{kind: A}]}}
  expect: {/target/items: [{kind: A, a: 1}]}

- name: an encrypted document is not passed over
  path: /v1/specs/copy
  request: {source: {a: 1}, targetText: "b: 1\n---\nsops: {mac: 'ENC[x]'}\n"}
  status: 422
  expect: {/code: encrypted}

- name: with no tokens, nobody is a listed caller
  path: /v1/specs/private
  request: {}
  status: 403
