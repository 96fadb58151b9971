request:
  composite: {apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: team}, spec: {crossplane: {}, engine: pg}}
  observed:
  - apiVersion: x/v1
    kind: A
    metadata: {name: a-1, namespace: team, annotations: {crossplane.io/composition-resource-name: a}}
    status: {host: h, options: {b: "<", a: 1}}
  observedConnectionDetails: {a: {password: cA==, unlisted: cQ==}}
  input:
    resources:
    - {name: a, base: {apiVersion: x/v1, kind: A}, connectionDetails: [{name: mode, type: FromValue, value: rw}]}
---
- name: each type of detail, and only from an observed resource
  request:
    composite: {apiVersion: example.org/v1, kind: XApp, metadata: {name: shop}}
    input:
      resources:
      - name: a
        base: {apiVersion: x/v1, kind: A}
        connectionDetails:
        - {name: password, type: FromConnectionSecretKey, fromConnectionSecretKey: password}
        - {name: token, type: FromConnectionSecretKey, fromConnectionSecretKey: token}
        - {name: host, type: FromFieldPath, fromFieldPath: status.host}
        - {name: options, type: FromFieldPath, fromFieldPath: status.options}
        - {name: inAScalar, type: FromFieldPath, fromFieldPath: status.host.name}
      - {name: b, base: {apiVersion: x/v1, kind: A}, connectionDetails: [{name: mode, type: FromValue, value: rw}]}
  expect: {/composite/connectionDetails: {password: cA==, host: aA==, options: eyJhIjoxLCJiIjoiXHUwMDNjIn0=}}
  absent: [/resources/2]

- name: a v2 XR gets a Secret
  expect:
    /resources/name=shop-connection-secret/ready: true
    /resources/name=shop-connection-secret/desired:
      {apiVersion: v1, kind: Secret, metadata: {name: shop-connection, namespace: team}, type: connection.crossplane.io/v1alpha1, data: {mode: cnc=}}
    /composite/object/spec/crossplane/resourceRefs: [{apiVersion: v1, kind: Secret, name: shop-connection}, {apiVersion: x/v1, kind: A, name: a-1}]

- name: with no details there is no Secret
  request:
    observed: []
  absent: [/resources/1]

- name: the XR's own reference outranks the input's, and patches outrank both
  request:
    composite:
      apiVersion: example.org/v1
      kind: App
      metadata: {name: shop}
      spec: {crossplane: {}, engine: pg, writeConnectionSecretToRef: {name: own, namespace: ours}}
    input:
      resources: [{name: a, base: {apiVersion: x/v1, kind: A}, connectionDetails: [{name: mode, type: FromValue, value: rw}]}]
      writeConnectionSecretToRef:
        name: given
        namespace: theirs
        patches:
        - {fromFieldPath: spec.engine, toFieldPath: name}
        - {fromFieldPath: spec.engine.failing, toFieldPath: namespace}
  expect: {/resources/1/desired/metadata: {name: pg, namespace: ours}}

- name: a Combine that names the Secret is never skipped
  request:
    input:
      resources: [{name: a, base: {apiVersion: x/v1, kind: A}, connectionDetails: [{name: mode, type: FromValue, value: rw}]}]
      writeConnectionSecretToRef:
        patches:
        - {type: CombineFromComposite, toFieldPath: name, combine: {strategy: string, string: {fmt: "%s"}, variables: [{fromFieldPath: spec.zone}]}}
  expect: {/code: blocked}

- name: observed details must be base64
  request:
    observedConnectionDetails: {a: {password: "not base64"}}
  expect: {/code: invalid_request, /errors/0/pointer: /observedConnectionDetails/a/password}

- name: a patch that gives the Secret no string leaves its name as it was
  request:
    input:
      resources: [{name: a, base: {apiVersion: x/v1, kind: A}, connectionDetails: [{name: mode, type: FromValue, value: rw}]}]
      writeConnectionSecretToRef: {patches: [{fromFieldPath: spec.crossplane, toFieldPath: name}]}
  expect: {/resources/name=shop-connection-secret/desired/metadata: {name: shop-connection, namespace: team}}
