apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: copy}
trace: full
spec: [{fromFieldPath: a, policy: {fromFieldPath: Required}}]
---
apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: fixed}
target: {kind: Invoice}
environment: {key: kept-on-the-server}
spec:
- {type: ToEnvironmentFieldPath, fromFieldPath: kind, toFieldPath: last}
- {type: FromEnvironmentFieldPath, fromFieldPath: key, toFieldPath: size, when: has(source.fail), transforms: [{type: convert, convert: {toType: int}}]}
---
apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: private}
callers: [portal]
spec: []
---
apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: pods}
select: [{kind: Pod, namespace: shop}, {kind: Job}]
strict: true
spec:
- {type: Assert, expression: "!has(target.hostPID)", message: "no hostPID,\nplease"}
- {type: Set, toFieldPath: seen, value: true}
- {type: SearchReplace, byValue: nothing, putValue: x, when: has(target.warn)}
---
apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: by}
spec:
- {fromFieldPath: userInfo.username, toFieldPath: by}
- {fromFieldPath: operatio, toFieldPath: op}
---
apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: old}
trace: full
redact: [token]
spec: [{fromFieldPath: oldObject.token, toFieldPath: size, transforms: [{type: convert, convert: {toType: int}}]}]
