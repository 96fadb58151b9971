- name: each item fails alone
  path: /v1/specs/copy/batch
  request: {items: [{source: {a: 1}}, {source: {}}, {spec: []}, 7, {source: {a: 2}}]}
  expect:
    /results/0: {target: {a: 1}}
    /results/1/error/code: blocked
    /results/2/error/status: 400
    /results/3/error/status: 400
    /results/4: {target: {a: 2}}
  absent: [/results/1/error/trace]

- name: the Spec bounds the trace, and keeps its documents
  path: /v1/specs/fixed/batch?trace=full
  request: {items: [{source: {}}, {source: {fail: true}}, {source: {}, target: {}}]}
  expect: {/results/0/trace/0/status: applied, /results/1/error/trace/1/status: failed, /results/2/error/status: 400}
  absent: [/results/0/trace/2]
  lacks: [kept-on-the-server]

- name: the batch of a Spec takes only items
  path: /v1/specs/copy/batch
  request: {items: [], source: {}}
  status: 400

- name: an item's documents stand in for the request's, and no write reaches the next
  path: /v1/patch/batch
  request:
    source: {count: 0}
    targetText: "a: 1 # kept\n"
    spec: [{fromFieldPath: count}, {type: ToCompositeFieldPath, fromFieldPath: a, toFieldPath: count}]
    items: [{}, {target: {a: 5}}, {source: {count: 3}}]
  expect:
    /results/0/targetText: "a: 1 # kept\ncount: 0\n"
    /results/1: {target: {a: 5, count: 0}, source: {count: 5}}
    /results/2/target/count: 3

- name: an item past a limit fails alone
  path: /v1/patch/batch
  request:
    spec: [{type: Set, toFieldPath: "l[3000000]", value: 1, when: source.large}]
    items: [{source: {large: true}}, {source: {large: false}}]
  expect: {/results/1: {target: {}}}
  contains: [error]

- name: a warning fails only its item
  path: /v1/patch/batch?strict=true
  request: {spec: [{type: Set, toFieldPath: b, value: 1, where: {a: 1}}], items: [{target: {a: 2}}, {target: {a: 1}}]}
  expect: {/results/0/error/code: strict_warning, /results/1: {target: {a: 1, b: 1}}}

- name: items are required
  path: /v1/patch/batch
  request: {spec: []}
  status: 400
