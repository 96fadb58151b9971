# Inputs that have gone wrong in other tools. Each is model-written after the public report named above it.

# function-patch-and-transform#101
- name: append skips repeats
  request:
    source: {l: [pear, fig]}
    target: {l: [plum, pear]}
    spec: [{fromFieldPath: l, policy: {toFieldPath: ForceMergeObjectsAppendArrays}}]
  expect: {/target/l: [plum, pear, fig]}

# crossplane#5572
- name: combine to object keeps keys
  request:
    source: {a: red, b: blue}
    target: {tags: {owner: ops}}
    spec:
    - type: CombineFromComposite
      toFieldPath: tags
      combine: {strategy: string, variables: [{fromFieldPath: a}, {fromFieldPath: b}], string: {fmt: "{\"%s\":\"%s\"}"}}
      transforms: [{type: convert, convert: {toType: object, format: json}}]
      policy: {mergeOptions: {keepMapValues: true}}
  expect: {/target/tags: {owner: ops, red: blue}}

# crossplane#2201
- name: integer to string
  request: {source: {c: 80417}, spec: [{fromFieldPath: c, transforms: [{type: convert, convert: {toType: string}}]}]}
  expect: {/target/c: "80417"}

# crossplane-runtime#1095
- name: wildcard over star key
  request: {source: {v: 9}, target: {spec: {"*": 1, b: 2}}, spec: [{fromFieldPath: v, toFieldPath: "spec[*]"}]}
  expect: {/target/spec: {"*": 9, b: 9}}

# kustomize#5029
- name: selector is exact
  request:
    source: {v: new}
    target: {env: [{name: HOST, value: a}, {name: HOST_2, value: b}]}
    spec: [{fromFieldPath: v, toFieldPath: "env.[name=HOST].value"}]
  expect: {/target/env: [{name: HOST, value: new}, {name: HOST_2, value: b}]}

# kpt#3685
- name: regex matches whole value
  path: /v1/krm
  request:
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items: [{apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {a: my-shop-dev, b: shop-dev}}]
    functionConfig:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: c}
      data: {by-value-regex: "shop(.*)", put-value: "mart${1}"}
  expect: {/items/0/data: {a: my-shop-dev, b: mart-dev}}

# evanphx/json-patch#119
- name: replace absent member
  request: {target: {a: 1}, spec: [{type: JSONPatch, patch: [{op: replace, path: /b, value: 2}]}]}
  status: 422
  expect: {/code: step_failed}

# crossplane-lint#5
- name: lint metadata uid
  path: /v1/lint
  request:
    composition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: queue}
      spec:
        compositeTypeRef: {apiVersion: shop.example.org/v1, kind: XQueue}
        mode: Pipeline
        pipeline:
        - step: pt
          functionRef: {name: function-patch-and-transform}
          input:
            apiVersion: pt.fn.crossplane.io/v1beta1
            kind: Resources
            resources:
            - name: topic
              base: {apiVersion: mq.example.org/v1, kind: Topic}
              patches: [{fromFieldPath: metadata.uid, toFieldPath: spec.id}]
    definition:
      apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      metadata: {name: xqueues.shop.example.org}
      spec:
        group: shop.example.org
        names: {kind: XQueue, plural: xqueues}
        claimNames: {kind: Queue, plural: queues}
        versions:
        - name: v1
          served: true
          referenceable: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec: {type: object, properties: {zone: {type: string}, note: {type: string}, depth: {type: integer, default: 7}}}
                status: {type: object, properties: {url: {type: string}}}
  expect: {/findings: []}

# function-patch-and-transform#103
- name: wildcard honours merge policy
  request:
    source: {t: {b: "2"}}
    target: {r: [{t: {a: "1"}}, {t: {c: "3"}}]}
    spec: [{fromFieldPath: t, toFieldPath: "r[*].t", policy: {toFieldPath: MergeObjects}}]
  expect: {/target/r: [{t: {a: "1", b: "2"}}, {t: {c: "3", b: "2"}}]}

# crossplane#2588
- name: invert a boolean
  request:
    source: {p: true}
    spec:
    - fromFieldPath: p
      transforms: [{type: convert, convert: {toType: string}}, {type: map, map: {"true": false, "false": true}}]
  expect: {/target/p: false}

# kustomize#5482
- name: created env var stays string
  path: /v1/krm
  request:
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {k: "25"}}
    - {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c}]}}
    functionConfig:
      apiVersion: fn.patchbay.dev/v1
      kind: Patch
      metadata: {name: x}
      source: {kind: ConfigMap}
      targets: [{kind: Pod}]
      spec: [{fromFieldPath: data.k, toFieldPath: "spec.containers.[name=c].env.[name=K].value"}]
  expect: {/items/1/spec/containers/0/env: [{name: K, value: "25"}]}

# kustomize#4845
- name: placeholder keeps quotes
  path: /v1/krm
  contentType: application/yaml
  text: |
    apiVersion: config.kubernetes.io/v1
    kind: ResourceList
    items:
    - apiVersion: v1
      kind: ConfigMap
      metadata:
        name: m
      data:
        a: "${REV}"
        b: x
    functionConfig:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: c
      data: {"by-path": "data.b", "put-value": "z"}
  contains: ["a: \"${REV}\""]

# kustomize#2734
- name: strategic keeps empty values
  request:
    target:
      apiVersion: v1
      kind: Pod
      metadata: {name: p, creationTimestamp: null}
      spec: {imagePullSecrets: [], volumes: [{name: s, emptyDir: {}}]}
    spec: [{type: StrategicMergePatch, patch: {spec: {volumes: [{name: s}], hostname: h}}}]
  expect:
    /target/spec: {imagePullSecrets: [], volumes: [{name: s, emptyDir: {}}], hostname: h}
    /target/metadata/creationTimestamp: null

# kustomize#5554
- name: strategic onto null list
  request:
    target: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {initContainers: null}}
    spec: [{type: StrategicMergePatch, patch: {spec: {initContainers: [{name: i, image: x}]}}}]
  expect: {/target/spec/initContainers: [{name: i, image: x}]}

# kubernetes#131147
- name: apply changes own port
  request:
    spec:
    - type: ServerSideApply
      manager: ci
      patch: {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{name: web, port: 8000}]}}
    - type: ServerSideApply
      manager: ci
      patch: {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {ports: [{name: web, port: 8001}]}}
  expect: {/target/spec/ports: [{name: web, port: 8001}]}

# kubernetes#113482
- name: apply beside repeated env
  request:
    target:
      apiVersion: v1
      kind: Pod
      metadata: {name: p}
      spec: {containers: [{name: c, env: [{name: A, value: "1"}, {name: A, value: "2"}]}]}
    spec: [{type: ServerSideApply, patch: {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {a: b}}}}]
  expect: {/target/spec/containers/0/env: [{name: A, value: "1"}, {name: A, value: "2"}], /target/metadata/labels/a: b}

# json-everything#825
- name: move to end of same list
  request: {target: {l: [a, b, c]}, spec: [{type: JSONPatch, patch: [{op: move, from: /l/0, path: /l/-}]}]}
  expect: {/target/l: [b, c, a]}

# JSON-Patch#331
- name: index with leading zero
  request: {target: {l: [a, b]}, spec: [{type: JSONPatch, patch: [{op: add, path: /l/01, value: x}]}]}
  status: 422
  expect: {/code: step_failed}

# kubernetes#117470, kustomize#3463
- name: delete where list is absent
  request:
    target: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app}]}}
    spec:
    - type: StrategicMergePatch
      patch: {spec: {containers: [{name: app, env: [{name: OLD, $patch: delete}, {name: NEW, value: "1"}]}]}}
  expect: {/target/spec/containers/0/env: [{name: NEW, value: "1"}]}

# kubernetes#110407
- name: delete from args
  request:
    target: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, args: ["-a", "-b", "-c"]}]}}
    spec: [{type: StrategicMergePatch, patch: {spec: {containers: [{name: app, $deleteFromPrimitiveList/args: ["-b"]}]}}}]
  expect: {/target/spec/containers/0/args: ["-a", "-c"]}

# argo-cd#11136
- name: manager of a beta version
  request:
    target:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
      metadata:
        name: web
        labels: {a: b}
        managedFields:
        - manager: kubectl
          operation: Update
          apiVersion: networking.k8s.io/v1beta1
          fieldsType: FieldsV1
          fieldsV1: {"f:spec": {"f:backend": {".": {}, "f:serviceName": {}, "f:servicePort": {}}}}
        - manager: helm
          operation: Update
          apiVersion: extensions/v1beta1
          fieldsType: FieldsV1
          fieldsV1: {"f:metadata": {"f:labels": {"f:a": {}}}}
    source:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
      metadata: {name: web, labels: {x: "y"}}
    spec: [{type: ServerSideApply, manager: sync}]
  expect: {/target/metadata/labels: {a: b, x: "y"}}

# kubernetes#132524
- name: optional list key
  request:
    source:
      apiVersion: resource.k8s.io/v1
      kind: ResourceClaim
      metadata: {name: a}
      status: {devices: [{driver: d, pool: p, device: x}, {driver: d, pool: p, device: x, shareID: s}]}
    spec: [{type: ServerSideApply}]
  expect: {/target/status/devices: [{driver: d, pool: p, device: x}, {driver: d, pool: p, device: x, shareID: s}]}

# evanphx/json-patch#132
- name: nulls inside an array
  request: {spec: [{type: MergePatch, patch: {a: [1, null, {b: null}]}}]}
  expect: {/target: {a: [1, null, {b: null}]}}
