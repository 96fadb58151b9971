apiVersion: test.patchbay.dev/v1
kind: PatchTest
spec:
- {fromFieldPath: size, toFieldPath: class, transforms: [{type: map, map: {small: micro}}]}
target: {kind: Instance}
tests:
- {name: a part, source: {size: small}, expect: {class: micro, zone: null}}
- {name: the whole, source: {}, equals: {kind: Instance}}
- {name: a failure, source: {size: huge}, error: step_failed}
