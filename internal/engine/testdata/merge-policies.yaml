# The requests are model-written; the outcomes were recorded from function-patch-and-transform.

- name: merge/replace/flat-maps
  request:
    source: {v: {b: s, c: s}}
    target: {spec: {o: {a: t, b: t}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: Replace}}
  expect:
    /target: {spec: {o: {b: s, c: s}}}

- name: merge/keep/flat-maps
  request:
    source: {v: {b: s, c: s}}
    target: {spec: {o: {a: t, b: t}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: {a: t, b: t, c: s}}}

- name: merge/keep-append/flat-maps
  request:
    source: {v: {b: s, c: s}}
    target: {spec: {o: {a: t, b: t}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {a: t, b: t, c: s}}}

- name: merge/force/flat-maps
  request:
    source: {v: {b: s, c: s}}
    target: {spec: {o: {a: t, b: t}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: {a: t, b: s, c: s}}}

- name: merge/force-append/flat-maps
  request:
    source: {v: {b: s, c: s}}
    target: {spec: {o: {a: t, b: t}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {a: t, b: s, c: s}}}

- name: merge/old-merge-object/flat-maps
  request:
    source: {v: {b: s, c: s}}
    target: {spec: {o: {a: t, b: t}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: {a: t, b: t, c: s}}}

- name: merge/old-append-array/flat-maps
  request:
    source: {v: {b: s, c: s}}
    target: {spec: {o: {a: t, b: t}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: AppendArray}}
  expect:
    /target: {spec: {o: {a: t, b: s, c: s}}}

- name: merge/old-merge-object/nested-maps
  request:
    source: {v: {x: {"y": {c: 30, d: 40}, e: 50}}}
    target: {spec: {o: {x: {a: 1, "y": {b: 2, c: 3}}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: {x: {a: 1, e: 50, "y": {b: 2, c: 3, d: 40}}}}}

- name: merge/keep-append/nested-maps
  request:
    source: {v: {x: {"y": {c: 30, d: 40}, e: 50}}}
    target: {spec: {o: {x: {a: 1, "y": {b: 2, c: 3}}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {x: {a: 1, e: 50, "y": {b: 2, c: 3, d: 40}}}}}

- name: merge/force-append/nested-maps
  request:
    source: {v: {x: {"y": {c: 30, d: 40}, e: 50}}}
    target: {spec: {o: {x: {a: 1, "y": {b: 2, c: 3}}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {x: {a: 1, e: 50, "y": {b: 2, c: 30, d: 40}}}}}

- name: merge/old-append-array/nested-maps
  request:
    source: {v: {x: {"y": {c: 30, d: 40}, e: 50}}}
    target: {spec: {o: {x: {a: 1, "y": {b: 2, c: 3}}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: AppendArray}}
  expect:
    /target: {spec: {o: {x: {a: 1, e: 50, "y": {b: 2, c: 30, d: 40}}}}}

- name: merge/keep/arrays
  request:
    source: {v: [c]}
    target: {spec: {o: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: [a, b]}}

- name: merge/force-append/arrays
  request:
    source: {v: [c]}
    target: {spec: {o: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: [a, b, c]}}

- name: merge/old-append-array/arrays
  request:
    source: {v: [c]}
    target: {spec: {o: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: AppendArray}}
  expect:
    /target: {spec: {o: [a, b, c]}}

- name: merge/force/arrays
  request:
    source: {v: [c]}
    target: {spec: {o: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: [c]}}

- name: merge/keep/duplicates
  request:
    source: {v: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}
    target: {spec: {o: [a, a, {k: 1}, 2]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: [a, a, {k: 1}, 2]}}

- name: merge/old-merge-object/duplicates
  request:
    source: {v: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}
    target: {spec: {o: [a, a, {k: 1}, 2]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: [a, a, {k: 1}, 2]}}

- name: merge/old-append-array/duplicates
  request:
    source: {v: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}
    target: {spec: {o: [a, a, {k: 1}, 2]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: AppendArray}}
  expect:
    /target: {spec: {o: [a, a, {k: 1}, 2, "n", "n", {k: 2}, "2"]}}

- name: merge/keep-append/duplicates
  request:
    source: {v: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}
    target: {spec: {o: [a, a, {k: 1}, 2]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: [a, a, {k: 1}, 2, "n", "n", {k: 2}, "2"]}}

- name: merge/force/duplicates
  request:
    source: {v: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}
    target: {spec: {o: [a, a, {k: 1}, 2]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}}

- name: merge/replace/nested-duplicates
  request:
    source: {v: {l: [b, c], e: [1], x: {l: [{k: 1}]}}}
    target: {spec: {o: {l: [a, b], e: [], x: {l: [{k: 1}]}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: Replace}}
  expect:
    /target: {spec: {o: {e: [1], l: [b, c], x: {l: [{k: 1}]}}}}

- name: merge/keep/nested-duplicates
  request:
    source: {v: {l: [b, c], e: [1], x: {l: [{k: 1}]}}}
    target: {spec: {o: {l: [a, b], e: [], x: {l: [{k: 1}]}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: {e: [1], l: [a, b], x: {l: [{k: 1}]}}}}

- name: merge/keep-append/nested-duplicates
  request:
    source: {v: {l: [b, c], e: [1], x: {l: [{k: 1}]}}}
    target: {spec: {o: {l: [a, b], e: [], x: {l: [{k: 1}]}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {e: [1], l: [a, b, b, c], x: {l: [{k: 1}, {k: 1}]}}}}

- name: merge/force/nested-duplicates
  request:
    source: {v: {l: [b, c], e: [1], x: {l: [{k: 1}]}}}
    target: {spec: {o: {l: [a, b], e: [], x: {l: [{k: 1}]}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: {e: [1], l: [b, c], x: {l: [{k: 1}]}}}}

- name: merge/force-append/nested-duplicates
  request:
    source: {v: {l: [b, c], e: [1], x: {l: [{k: 1}]}}}
    target: {spec: {o: {l: [a, b], e: [], x: {l: [{k: 1}]}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {e: [1], l: [a, b, b, c], x: {l: [{k: 1}, {k: 1}]}}}}

- name: merge/old-merge-object/nested-duplicates
  request:
    source: {v: {l: [b, c], e: [1], x: {l: [{k: 1}]}}}
    target: {spec: {o: {l: [a, b], e: [], x: {l: [{k: 1}]}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: {e: [1], l: [a, b], x: {l: [{k: 1}]}}}}

- name: merge/old-append-array/nested-duplicates
  request:
    source: {v: {l: [b, c], e: [1], x: {l: [{k: 1}]}}}
    target: {spec: {o: {l: [a, b], e: [], x: {l: [{k: 1}]}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: AppendArray}}
  expect:
    /target: {spec: {o: {e: [1], l: [a, b, b, c], x: {l: [{k: 1}, {k: 1}]}}}}

- name: merge/keep/zero-values-in-target
  request:
    source: {v: {s: v, "n": 5, b: true, z: v, m: {k: 1}, l: [1]}}
    target: {spec: {o: {s: "", "n": 0, b: false, z: null, m: {}, l: []}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: {b: true, l: [1], m: {k: 1}, "n": 5, s: v, z: v}}}

- name: merge/keep-append/zero-values-in-target
  request:
    source: {v: {s: v, "n": 5, b: true, z: v, m: {k: 1}, l: [1]}}
    target: {spec: {o: {s: "", "n": 0, b: false, z: null, m: {}, l: []}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {b: true, l: [1], m: {k: 1}, "n": 5, s: v, z: v}}}

- name: merge/force/zero-values-in-target
  request:
    source: {v: {s: v, "n": 5, b: true, z: v, m: {k: 1}, l: [1]}}
    target: {spec: {o: {s: "", "n": 0, b: false, z: null, m: {}, l: []}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: {b: true, l: [1], m: {k: 1}, "n": 5, s: v, z: v}}}

- name: merge/force-append/zero-values-in-target
  request:
    source: {v: {s: v, "n": 5, b: true, z: v, m: {k: 1}, l: [1]}}
    target: {spec: {o: {s: "", "n": 0, b: false, z: null, m: {}, l: []}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {b: true, l: [1], m: {k: 1}, "n": 5, s: v, z: v}}}

- name: merge/old-merge-object/zero-values-in-source
  request:
    source: {v: {s: "", "n": 0, b: false, m: {}, l: [], fresh: 0}}
    target: {spec: {o: {s: v, "n": 5, b: true, m: {k: 1}, l: [1]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: {b: true, fresh: 0, l: [1], m: {k: 1}, "n": 5, s: v}}}

- name: merge/force-append/zero-values-in-source
  request:
    source: {v: {s: "", "n": 0, b: false, m: {}, l: [], fresh: 0}}
    target: {spec: {o: {s: v, "n": 5, b: true, m: {k: 1}, l: [1]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {b: false, fresh: 0, l: [1], m: {k: 1}, "n": 0, s: ""}}}

- name: merge/keep-append/zero-values-in-source
  request:
    source: {v: {s: "", "n": 0, b: false, m: {}, l: [], fresh: 0}}
    target: {spec: {o: {s: v, "n": 5, b: true, m: {k: 1}, l: [1]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {b: true, fresh: 0, l: [1], m: {k: 1}, "n": 5, s: v}}}

- name: merge/force/zero-values-in-source
  request:
    source: {v: {s: "", "n": 0, b: false, m: {}, l: [], fresh: 0}}
    target: {spec: {o: {s: v, "n": 5, b: true, m: {k: 1}, l: [1]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: {b: false, fresh: 0, l: [], m: {k: 1}, "n": 0, s: ""}}}

- name: merge/old-merge-object/nulls-in-source
  request:
    source: {v: {a: null, m: null, e: null, fresh: null, sub: {z: null}}}
    target: {spec: {o: {a: 1, m: {k: 1}, e: ""}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: {a: 1, e: "", m: {k: 1}, sub: {z: null}}}}

- name: merge/keep-append/nulls-in-source
  request:
    source: {v: {a: null, m: null, e: null, fresh: null, sub: {z: null}}}
    target: {spec: {o: {a: 1, m: {k: 1}, e: ""}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {a: 1, e: "", m: {k: 1}, sub: {z: null}}}}

- name: merge/force/nulls-in-source
  request:
    source: {v: {a: null, m: null, e: null, fresh: null, sub: {z: null}}}
    target: {spec: {o: {a: 1, m: {k: 1}, e: ""}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: {a: null, e: null, fresh: null, m: null, sub: {z: null}}}}

- name: merge/force-append/nulls-in-source
  request:
    source: {v: {a: null, m: null, e: null, fresh: null, sub: {z: null}}}
    target: {spec: {o: {a: 1, m: {k: 1}, e: ""}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {a: null, e: null, fresh: null, m: null, sub: {z: null}}}}

- name: merge/old-append-array/nulls-in-source
  request:
    source: {v: {a: null, m: null, e: null, fresh: null, sub: {z: null}}}
    target: {spec: {o: {a: 1, m: {k: 1}, e: ""}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: AppendArray}}
  expect:
    /target: {spec: {o: {a: null, e: null, fresh: null, m: null, sub: {z: null}}}}

- name: merge/keep/scalars
  request:
    source: {v: new}
    target: {spec: {o: old}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: old}}

- name: merge/old-merge-object/scalars
  request:
    source: {v: new}
    target: {spec: {o: old}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: old}}

- name: merge/keep-append/scalars
  request:
    source: {v: new}
    target: {spec: {o: old}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: old}}

- name: merge/force/scalars
  request:
    source: {v: new}
    target: {spec: {o: old}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: new}}

- name: merge/force-append/scalars
  request:
    source: {v: new}
    target: {spec: {o: old}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: new}}

- name: merge/keep/map-meets-scalar
  request:
    source: {v: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}
    target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}

- name: merge/old-merge-object/map-meets-scalar
  request:
    source: {v: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}
    target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}

- name: merge/keep-append/map-meets-scalar
  request:
    source: {v: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}
    target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}

- name: merge/force/map-meets-scalar
  request:
    source: {v: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}
    target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}}

- name: merge/force-append/map-meets-scalar
  request:
    source: {v: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}
    target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}}

- name: merge/old-append-array/map-meets-scalar
  request:
    source: {v: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}
    target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: AppendArray}}
  expect:
    /target: {spec: {o: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}}

- name: merge/keep/array-onto-other-type
  request:
    source: {v: {a: [1], b: [2]}}
    target: {spec: {o: {a: text, b: {k: 1}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: {a: text, b: {k: 1}}}}

- name: merge/old-merge-object/array-onto-other-type
  request:
    source: {v: {a: [1], b: [2]}}
    target: {spec: {o: {a: text, b: {k: 1}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObject}}
  expect:
    /target: {spec: {o: {a: text, b: {k: 1}}}}

- name: merge/force-append/array-onto-other-type
  request:
    source: {v: {a: [1], b: [2]}}
    target: {spec: {o: {a: text, b: {k: 1}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: merge/keep-append/array-onto-other-type
  request:
    source: {v: {a: [1], b: [2]}}
    target: {spec: {o: {a: text, b: {k: 1}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: merge/force/array-onto-other-type
  request:
    source: {v: {a: [1], b: [2]}}
    target: {spec: {o: {a: text, b: {k: 1}}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: {a: [1], b: [2]}}}

- name: merge/replace/arrays
  request:
    source: {v: [c]}
    target: {spec: {o: [a, b]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: Replace}}
  expect:
    /target: {spec: {o: [c]}}

- name: merge/replace/duplicates
  request:
    source: {v: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}
    target: {spec: {o: [a, a, {k: 1}, 2]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: Replace}}
  expect:
    /target: {spec: {o: [a, "n", "n", {k: 1}, {k: 2}, "2", 2]}}

- name: merge/replace/zero-values-in-source
  request:
    source: {v: {s: "", "n": 0, b: false, m: {}, l: [], fresh: 0}}
    target: {spec: {o: {s: v, "n": 5, b: true, m: {k: 1}, l: [1]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: Replace}}
  expect:
    /target: {spec: {o: {b: false, fresh: 0, l: [], m: {}, "n": 0, s: ""}}}

- name: merge/replace/nulls-in-source
  request:
    source: {v: {a: null, m: null, e: null, fresh: null, sub: {z: null}}}
    target: {spec: {o: {a: 1, m: {k: 1}, e: ""}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: Replace}}
  expect:
    /target: {spec: {o: {a: null, e: null, fresh: null, m: null, sub: {z: null}}}}

- name: merge/replace/map-meets-scalar
  request:
    source: {v: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}
    target: {spec: {o: {a: text, b: {k: 1}, c: [1], d: [2]}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: Replace}}
  expect:
    /target: {spec: {o: {a: {k: 2}, b: text, c: {k: 3}, d: 7}}}

- name: merge/keep/absent-destination
  request:
    source: {v: {a: [1, 1], z: null}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {spec: {o: {a: [1, 1], z: null}}}

- name: merge/keep-append/absent-destination
  request:
    source: {v: {a: [1, 1], z: null}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: {a: [1, 1], z: null}}}

- name: merge/keep-append/null-source-replaces
  request:
    source: {v: null}
    target: {spec: {o: {a: 1}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: null}}

- name: merge/force-append/null-destination
  request:
    source: {v: [1]}
    target: {spec: {o: null}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: [1]}}

- name: merge/keep-append/false-destination
  request:
    source: {v: true}
    target: {spec: {o: false}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {spec: {o: true}}

- name: merge/keep-append/array-onto-empty-map
  request:
    source: {v: [1]}
    target: {spec: {o: {}}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: merge/keep-append/twice-is-once
  request:
    source: {v: [b]}
    target: {o: [a]}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {toFieldPath: MergeObjectsAppendArrays}}
      - {fromFieldPath: v, toFieldPath: o, policy: {toFieldPath: MergeObjectsAppendArrays}}
  expect:
    /target: {o: [a, b]}

- name: merge/force/array-items-are-not-merged
  request:
    source: {v: [{c: 3}]}
    target: {spec: {o: [{a: 1}, {b: 2}]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: ForceMergeObjects}}
  expect:
    /target: {spec: {o: [{c: 3}]}}

- name: merge/keep/scalar-in-the-way
  request:
    source: {v: {a: 1}}
    target: {spec: s}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: spec.o, policy: {toFieldPath: MergeObjects}}
  status: 422
  expect:
    /code: step_failed
    /trace/0/status: failed

- name: merge/keep/to-composite
  request:
    source: {status: {t: {a: 1}}}
    target: {t: {a: 2, b: 2}}
    spec:
      patches:
      - {type: ToCompositeFieldPath, fromFieldPath: t, toFieldPath: status.t, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {t: {a: 2, b: 2}}
    /source: {status: {t: {a: 1, b: 2}}}

- name: merge/keep/combine
  request:
    source: {a: x}
    target: {o: old, p: ""}
    spec:
      patches:
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}], strategy: string, string: {fmt: "%s!"}}, toFieldPath: o, policy: {toFieldPath: MergeObjects}}
      - {type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}], strategy: string, string: {fmt: "%s!"}}, toFieldPath: p, policy: {toFieldPath: MergeObjects}}
  expect:
    /target: {o: old, p: "x!"}

- name: legacy/merge-options/keep
  request:
    source: {v: {a: s, c: s, l: [2]}}
    target: {o: {a: t, b: t, l: [1]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {mergeOptions: {keepMapValues: true}}}
  expect:
    /target: {o: {a: t, b: t, c: s, l: [1]}}

- name: legacy/merge-options/append
  request:
    source: {v: {a: s, c: s, l: [2]}}
    target: {o: {a: t, b: t, l: [1]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {mergeOptions: {appendSlice: true}}}
  expect:
    /target: {o: {a: s, b: t, c: s, l: [1, 2]}}

- name: legacy/merge-options/append-no-keep
  request:
    source: {v: {a: s, c: s, l: [2]}}
    target: {o: {a: t, b: t, l: [1]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {mergeOptions: {appendSlice: true, keepMapValues: false}}}
  expect:
    /target: {o: {a: s, b: t, c: s, l: [1, 2]}}

- name: legacy/merge-options/both
  request:
    source: {v: {a: s, c: s, l: [2]}}
    target: {o: {a: t, b: t, l: [1]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {mergeOptions: {keepMapValues: true, appendSlice: true}}}
  expect:
    /target: {o: {a: t, b: t, c: s, l: [1, 2]}}

- name: legacy/merge-options/empty
  request:
    source: {v: {a: s, c: s, l: [2]}}
    target: {o: {a: t, b: t, l: [1]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {mergeOptions: {}}}
  expect:
    /target: {o: {a: s, b: t, c: s, l: [2]}}

- name: legacy/merge-options/both-false
  request:
    source: {v: {a: s, c: s, l: [2]}}
    target: {o: {a: t, b: t, l: [1]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {mergeOptions: {keepMapValues: false, appendSlice: false}}}
  expect:
    /target: {o: {a: s, b: t, c: s, l: [2]}}

- name: legacy/merge-options/outranks-to-field-path
  request:
    source: {v: {a: s, c: s, l: [2]}}
    target: {o: {a: t, b: t, l: [1]}}
    spec:
      patches:
      - {fromFieldPath: v, toFieldPath: o, policy: {mergeOptions: {keepMapValues: true}, toFieldPath: Replace}}
  expect:
    /target: {o: {a: t, b: t, c: s, l: [1]}}

- name: legacy/string-without-type
  request:
    source: {spec: {in: db}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: string, string: {fmt: "%s-secret"}}]}
  expect:
    /target: {out: db-secret}

- name: legacy/math-without-type
  request:
    source: {spec: {in: 20}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: math, math: {multiply: 1024}}]}
  expect:
    /target: {out: 20480}

- name: legacy/pattern-without-type
  request:
    source: {spec: {in: eu}}
    spec:
      patches:
      - {fromFieldPath: spec.in, toFieldPath: out, transforms: [{type: match, match: {patterns: [{literal: us, result: 1}, {literal: eu, result: 2}]}}]}
  expect:
    /target: {out: 2}

- name: merge/keep/only-nulls-onto-an-empty-object
  request: {source: {o: {a: null}}, target: {o: {}}, spec: [{fromFieldPath: o, policy: {toFieldPath: MergeObjects}}]}
  expect: {/target: {o: {a: null}}}
