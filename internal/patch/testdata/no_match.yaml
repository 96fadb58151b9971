# no_match is for what found nothing in any document.

- name: a step that never matches
  request: {targetText: "a: 1\n---\na: 2\n", spec: [{type: Set, toFieldPath: b, value: 1, where: {a: 3}}]}
  expect: {/warnings/0/code: no_match}
  absent: [/warnings/1]

- name: one that matches first
  request: {targetText: "a: 1\n---\na: 2\n", spec: [{type: Set, toFieldPath: b, value: 1, where: {a: 1}}]}
  absent: [/warnings]

- name: one that matches last
  request: {targetText: "a: 1\n---\na: 2\n", spec: [{type: Set, toFieldPath: b, value: 1, where: {a: 2}}]}
  absent: [/warnings]

- name: a false condition is no find
  request: {targetText: "a: 1\n---\na: 2\n", spec: [{type: SearchReplace, byValue: x, putValue: z, when: target.a == 2}]}
  expect: {/warnings/0/code: no_match}

- name: only the search that found nothing anywhere warns
  request: {targetText: "a: 1\n---\na: 2\n", spec: [{type: SearchReplace, byValue: x, putValue: z, where: {a: 2}}]}
  expect: {/warnings/0/message: "no field matches, so nothing was put"}
  absent: [/warnings/1]

- name: a selector that fits nothing fails a strict request, with no trace too
  path: /v1/patch?strict=true&trace=none
  request: {target: {kind: A}, select: [{kind: A}, {kind: B}], spec: []}
  status: 422
  expect: {/code: strict_warning, /errors/0/pointer: /select/1}
