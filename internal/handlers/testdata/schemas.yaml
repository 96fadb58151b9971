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

- name: a JSON Schema names the step at fault, and quotes no value
  path: /v1/patch?trace=none
  request:
    target: {image: {tag: "1"}}
    spec: [{type: Set, toFieldPath: replicas, value: 2}, {type: Set, toFieldPath: image.pullPolicy, value: hunter2}]
    schemas:
      target:
        $schema: http://json-schema.org/draft-07/schema#
        definitions: {policy: {enum: [Always, Never, null]}}
        properties:
          replicas: {anyOf: [{type: integer, minimum: 1}, {type: string, pattern: "^[0-9]+$"}]}
          tags: {items: [{const: a}], uniqueItems: true}
          image: {properties: {pullPolicy: {$ref: "#/definitions/policy"}}, patternProperties: {^t: {type: [string]}}}
  status: 422
  expect:
    /errors/0/pointer: /target/image/pullPolicy
  contains: [the step at /spec/1]
  lacks: [hunter2]

- name: a JSON Schema with dynamic references and unevaluated keys
  request:
    target: {name: a, children: [{name: b, children: [{name: c}]}]}
    spec: []
    schemas:
      target:
        $schema: https://json-schema.org/draft/2020-12/schema
        $dynamicAnchor: node
        allOf: [{properties: {name: {type: string}}}, {properties: {children: {items: {$dynamicRef: "#node"}}}}]
        unevaluatedProperties: false
  expect: {/target/name: a}

- name: the schema false refuses everything
  request: {spec: [], schemas: {target: false}}
  status: 422
  expect: {/code: schema_violation}

- name: a built-in kind's types
  request:
    target: {apiVersion: apps/v1, kind: Deployment, spec: {replicas: 1}}
    spec: [{type: MergePatch, patch: {spec: {replicas: three}}}]
    schemas: {target: kubernetes}
  status: 422
  expect: {/errors/0/pointer: /target/spec/replicas}

- name: a built-in kind's field names
  request:
    target: {apiVersion: v1, kind: Service, spec: {port: 80}}
    spec: []
    schemas: {target: kubernetes}
  expect: {/warnings/0/code: unknown_field, /warnings/0/pointer: /target/spec/port}

- name: a misspelt built-in kind fails
  request: {target: {apiVersion: apps/v1, kind: Deploymnet}, spec: [], schemas: {target: kubernetes}}
  status: 422
  expect: {/code: schema_violation, /errors/0/pointer: /target/kind}

- name: a custom kind draws a note
  path: /v1/patch?strict=true
  request: {target: {apiVersion: example.org/v1, kind: Thing}, spec: [], schemas: {target: kubernetes}}
  expect: {/notes/0/code: schema_missing}

- name: lint knows the shapes of JSON Schema and of a built-in kind
  path: /v1/lint
  request:
    spec: [{fromFieldPath: prot, toFieldPath: spec.replicas}, {fromFieldPath: port, toFieldPath: spec.replica}]
    schemas:
      source: {properties: {port: {type: [integer, "null"]}}, additionalProperties: false}
      target: kubernetes:apps/v1/Deployment
  expect: {/findings/0/pointer: /spec/0/fromFieldPath, /findings/1/pointer: /spec/1/toFieldPath}

- name: lint knows the metadata of any built-in kind
  path: /v1/lint
  request:
    spec: [{fromFieldPath: a, toFieldPath: spec.anything}, {fromFieldPath: a, toFieldPath: metadata.lables.a}]
    schemas: {target: kubernetes}
  expect: {/findings/0/pointer: /spec/1/toFieldPath}

- name: transitions are checked when asked for
  path: /v1/patch?transitions=true
  request: &moveZone
    target: {apiVersion: example.org/v1, kind: Disk, spec: {zone: a, size: 1Gi, tags: [a1, b2]}}
    spec: [{type: Set, toFieldPath: spec.zone, value: b}]
    schemas:
      target:
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        spec:
          group: example.org
          names: {kind: Disk}
          versions:
          - name: v1
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    x-kubernetes-validations:
                    - rule: quantity(self.size).compareTo(quantity(oldSelf.size)) >= 0
                    - rule: self.tags.map(t, [t.replace('1', '')]).all(l, l[0].matches('^(?i)[a-z]{1,9}[0-9]?$'))
                    - {rule: "sets.contains(self.tags, self.zone.findAll('[0-9]+'))", messageExpression: "'%s'.format([self.zone])"}
                    properties:
                      zone: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: zone is immutable}]}
                      size: {type: string}
                      tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
  status: 422
  expect: {/errors/0/pointer: /target/spec/zone}
  contains: [zone is immutable, the step at /spec/0]

- name: transitions are not checked otherwise
  request: *moveZone
  expect: {/target/spec/zone: b}
