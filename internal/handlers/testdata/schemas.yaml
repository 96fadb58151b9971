# Documents checked against schemas.

- name: the target is checked after patching, not before
  request:
    spec:
      patches:
      - {fromFieldPath: r, toFieldPath: region}
    source: {r: eu}
    target: {}
    schemas: {target: {type: object, properties: {region: {type: string}}, required: [region]}}
  expect:
    /target: {region: eu}

- name: a written value of the wrong type
  request:
    spec:
      patches:
      - {fromFieldPath: r, toFieldPath: size}
    source: {r: big}
    schemas: {target: {type: object, properties: {size: {type: integer}}}}
  status: 422
  expect:
    /code: schema_violation
    /errors/0/pointer: /target/size
  contains: [/spec/patches/0]

- name: a source outside its enum
  request:
    spec:
      patches:
      - {fromFieldPath: r}
    source: {r: mars}
    schemas: {source: {type: object, properties: {r: {type: string, enum: [eu, us]}}}}
  status: 422
  expect:
    /code: schema_violation
    /errors/0/pointer: /source/r

- name: a CRD checks the target
  request:
    spec:
      patches:
      - {fromFieldPath: "n", toFieldPath: spec.size}
    source: {"n": 0}
    target: {apiVersion: example.org/v1, kind: Bucket, metadata: {name: b}, spec: {}}
    schemas: {target: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.example.org}, spec: {group: example.org, names: {kind: Bucket, plural: buckets}, scope: Cluster, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer, minimum: 1}}}}}}}]}}}
  status: 422
  expect:
    /code: schema_violation
    /errors/0/pointer: /target/spec/size

- name: a CRD rule in CEL
  request:
    spec:
      patches:
      - {fromFieldPath: "n", toFieldPath: spec.min}
    source: {"n": 9}
    target: {apiVersion: example.org/v1, kind: Bucket, metadata: {name: b}, spec: {max: 3}}
    schemas: {target: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.example.org}, spec: {group: example.org, names: {kind: Bucket, plural: buckets}, scope: Cluster, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {min: {type: integer}, max: {type: integer}}, x-kubernetes-validations: [{rule: "self.min <= self.max", message: "min is above max"}]}}}}}]}}}
  status: 422
  expect:
    /code: schema_violation
  contains: ["min is above max"]

- name: a field the CRD lacks is kept, with a warning
  request:
    spec:
      patches:
      - {fromFieldPath: "n", toFieldPath: spec.sise}
    source: {"n": 1}
    target: {apiVersion: example.org/v1, kind: Bucket, metadata: {name: b}, spec: {}}
    schemas: {target: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.example.org}, spec: {group: example.org, names: {kind: Bucket, plural: buckets}, scope: Cluster, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}]}}}
  expect:
    /target/spec: {sise: 1}
    "/warnings/code=unknown_field/code": unknown_field

- name: int-or-string
  request:
    spec:
      patches:
      - {fromFieldPath: "n", toFieldPath: spec.port}
    source: {"n": http}
    target: {apiVersion: example.org/v1, kind: Bucket, metadata: {name: b}, spec: {}}
    schemas: {target: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.example.org}, spec: {group: example.org, names: {kind: Bucket, plural: buckets}, scope: Cluster, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {port: {x-kubernetes-int-or-string: true}}}}}}}]}}}
  expect:
    /target/spec/port: http
  absent: [/warnings]

- name: an outside reference is refused
  request:
    spec:
      patches:
      - {fromFieldPath: a}
    source: {a: 1}
    schemas: {target: {type: object, properties: {a: {"$ref": "other.json#/a"}}}}
  status: 400
  expect:
    /code: invalid_request

- name: the patch is a part of the source
  request:
    spec:
      patches:
      - {type: MergePatch, fromFieldPath: overrides}
    source: {overrides: {a: null, b: 2}}
    target: {a: 1}
  expect:
    /target: {b: 2}
    "/trace/0/writes/path=a/op": remove
    "/trace/0/writes/path=b/op": add

- name: a strategic merge by the keys of a CRD
  request:
    spec:
      patches:
      - {type: StrategicMergePatch, patch: {spec: {rules: [{id: b, days: 9}]}}}
    target: {apiVersion: example.org/v1, kind: Bucket, metadata: {name: b}, spec: {rules: [{id: a, days: 1}, {id: b, days: 2}]}}
    schemas: {target: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: buckets.example.org}, spec: {group: example.org, names: {kind: Bucket, plural: buckets}, scope: Cluster, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {rules: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: {type: object, properties: {id: {type: string}, days: {type: integer}}, required: [id]}}}}}}}}]}}}
  expect:
    /target/spec/rules: [{id: a, days: 1}, {id: b, days: 9}]

- name: an apply with no schema replaces lists and says so
  request:
    spec:
      patches:
      - {type: ServerSideApply}
    source: {apiVersion: example.org/v1, kind: Bucket, metadata: {name: b}, spec: {l: [1]}}
  expect:
    /target/spec: {l: [1]}
    /target/metadata/managedFields/0/manager: patchbay
    "/warnings/code=schema_missing/code": schema_missing
  absent: [/target/metadata/managedFields/0/time]
