name: type lists and newer keywords need no $schema
schema:
  properties:
    port: {type: [integer, "null"], exclusiveMinimum: 0}
    tier: {const: gold}
    never: false
    pair: {prefixItems: [{type: string}], items: false}
    id: {type: string, format: uuid}
  patternProperties: {^x-: {type: string}}
  additionalProperties: false
cases:
  - doc: {port: null, tier: gold, x-a: b, pair: [a]}
  - doc: {port: 2.0}
  - doc: {port: hunter2, tier: hunter2, never: 1, x-a: 1, other: 1, pair: [1, 2], id: hunter2}
    violations:
      - id must have the format uuid
      - never is not allowed by the schema
      - other is not a field that the schema allows
      - pair[0] must be a string, not an integer
      - pair[1] is not allowed by the schema
      - port must be null or an integer, not a string
      - tier must be gold
      - x-a must be a string, not an integer
  - doc: {port: 0}
    violations: [port must be more than 0]
---
name: OpenAPI 3.0's keywords keep their meaning beside newer ones
schema:
  properties:
    a: {type: string, nullable: true, const: null}
    b: {type: number, minimum: 0.5, exclusiveMinimum: true}
    c: {x-kubernetes-int-or-string: true}
cases:
  - doc: {a: null, b: 1, c: http}
  - doc: {b: 0.5, c: true}
    violations: [b must be more than 0.5, "c must be an integer or a string, not a boolean"]
---
name: a declared draft holds, whatever else the schema has
schema:
  $schema: https://json-schema.org/draft/2020-12/schema
  $defs: {text: {type: string}}
  properties:
    a: {type: string, nullable: true}
    b: {$ref: "#/$defs/text", maxLength: 1}
cases:
  - doc: {a: null, b: hunter2}
    violations: ["a must be a string, not null", b must have a length of at most 1]
---
name: a nullable reference takes null beside newer keywords too
schema:
  $defs: {text: {type: string}}
  properties: {a: {nullable: true, allOf: [{$ref: "#/$defs/text"}]}, b: {const: 1}}
cases:
  - doc: {a: null}
  - doc: {a: 1}
    violations: ["a must be null or a string, not an integer"]
---
name: an older spelling turns no newer keyword off
schema:
  $defs: {text: {$id: "#text", type: string}}
  properties:
    pair: {items: [{type: integer}], additionalItems: {type: boolean}}
    first: {$ref: "#/properties/pair/items/0", minimum: 1}
    rest: {$ref: "#/properties/pair/additionalItems"}
    name: {$ref: "#text"}
  unevaluatedProperties: false
cases:
  - doc: {pair: [1, true], first: 1, rest: true, name: a}
  - doc: {pair: [true, 1], first: 0, rest: 1, name: 1, other: 1}
    violations:
      - first must be at least 1
      - name must be a string, not an integer
      - other is not allowed by the schema
      - pair[0] must be an integer, not a boolean
      - pair[1] must be a boolean, not an integer
      - rest must be a boolean, not an integer
---
name: draft 4
schema:
  $schema: http://json-schema.org/draft-04/schema#
  kind: any unknown keyword
  properties:
    size: {maximum: 3, exclusiveMaximum: true}
    pair: {items: [{type: string}], additionalItems: false}
  dependencies: {size: [unit]}
cases:
  - doc: {size: 3, pair: [a, b]}
    violations: [pair has more items than the schema allows, size must be less than 3, "unit is required, since size is there"]
---
name: draft 7 ignores what stands beside a reference, and checks formats
schema:
  $schema: http://json-schema.org/draft-07/schema
  definitions: {text: {type: string}}
  properties:
    a: {$ref: "#/definitions/text", maxLength: 1}
    at: {format: date-time}
    filter: {format: regex}
  if: {required: [tls]}
  then: {required: [secret]}
cases:
  - doc: {a: long, at: 2026-01-01t00:00:00z, filter: a+}
  - doc: {tls: true, at: hunter2}
    violations: [at must have the format date-time, secret is required]
---
name: 2020-12 reads what stands beside a reference, and only notes formats
schema:
  $schema: https://json-schema.org/draft/2020-12/schema
  $defs: {text: {type: string}}
  allOf: [{properties: {a: {$ref: "#/$defs/text", maxLength: 1}}}]
  properties:
    id: {format: uuid}
    labels: {propertyNames: {pattern: "^[a-z]+$"}}
    list: {contains: {const: 1}, minContains: 2, uniqueItems: true}
  unevaluatedProperties: false
cases:
  - doc: {a: x, id: x}
  - doc: {a: hunter2, b: 1, labels: {ok: 1, Bad: 2}, list: [1, {a: 2.50}, {a: 25e-1}]}
    violations:
      - a must have a length of at most 1
      - b is not allowed by the schema
      - labels.Bad is not a key that the schema under propertyNames allows
      - list must have at least 2 items that match the schema under contains
      - list[2] repeats an earlier item
---
name: the latest draft, with identifiers that only draft 7 takes
schema: {$schema: "http://json-schema.org/schema#", properties: {a: {$id: "#/properties/a", type: [string]}}}
cases:
  - doc: {a: 1}
    violations: ["a must be a string, not an integer"]
---
name: the one choice of the value's type is the one explained
schema:
  additionalProperties:
    anyOf: [{type: "null"}, {type: object, properties: {size: {enum: [1.5, small]}}}, {type: string, minLength: 9}, {type: string, maxLength: 1}]
cases:
  - doc: {a: {size: hunter2}, b: 1, c: hunter2}
    violations:
      - a.size must be one of [1.5,"small"]
      - b must be null or a string or an object, not an integer
      - c must match at least one schema of anyOf
---
name: numbers are exact
schema: {items: {type: [number], multipleOf: 0.01, maximum: 9007199254740992}}
cases:
  - doc: [19.99, 9007199254740992, 9007199254740993, 0.001]
    violations: ["[2] must be at most 9007199254740992", "[3] must be a multiple of 0.01"]
---
name: a dynamic reference finds an anchor that nothing else refers to
schema:
  $schema: https://json-schema.org/draft/2020-12/schema
  $ref: list
  $defs:
    item: {$dynamicAnchor: item, type: string}
    list: {$id: list, items: {$dynamicRef: "#item"}, $defs: {item: {$dynamicAnchor: item}}}
cases:
  - doc: [a, 1]
    violations: ["[1] must be a string, not an integer"]
---
name: an enum with no type takes the null that it lists
schema: {properties: {a: {enum: [6, null]}, b: {enum: [6]}}}
cases:
  - doc: {a: null, b: null}
    violations: ["b must be one of [6]"]
---
name: the formats of a plain schema
schema:
  properties:
    at: {type: string, format: date-time}
    id: {type: string, format: uuid}
    wait: {type: array, items: {type: string, format: duration}}
    other: {type: string, format: unheard-of}
    links: {items: {format: uri-template}}
cases:
  - {doc: {links: ["/users{/id}", "/users{"]}, violations: ["links[1] must have the format uri-template"]}
  - doc: {at: 2026-01-01t00:00:00z, id: 123e4567-e89b-12d3-a456-426614174000, wait: [5m, PT5M], other: x}
  - doc: {at: hunter2, id: hunter2, wait: [soon]}
    violations: [at must have the format date-time, id must have the format uuid, "wait[0] must have the format duration"]
---
name: the built-in kinds
schema: kubernetes
cases:
  - doc:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, creationTimestamp: null, labels: {app: web}}
      spec:
        replicas: 2.0
        strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 1}}
        template: {spec: {containers: [{name: web, resources: {limits: {cpu: 0.5, memory: 1Gi}}}]}}
  - doc:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {labels: {tier: 1}, deletionTimestamp: hunter2}
      spec:
        replicas: hunter2
        replicass: 1
        minReadySeconds: 3000000000
        template: {spec: {volumes: {}, containers: [{env: [{name: A, value: true}], resources: {limits: {cpu: hunter2}}}]}}
    unknown: [spec.replicass]
    violations:
      - metadata.deletionTimestamp must be a time such as 2026-01-31T12:00:00Z
      - metadata.labels.tier must be a string, not an integer
      - spec.minReadySeconds must fit in 32 bits
      - spec.replicas must be an integer, not a string
      - spec.template.spec.containers[0].env[0].value must be a string, not a boolean
      - spec.template.spec.containers[0].resources.limits.cpu must be a quantity such as 500m or 2Gi
      - spec.template.spec.volumes must be an array, not an object
  - doc: {apiVersion: v1, kind: Secret, data: {good: YQ==, bad: hunter2}, stringData: {plain: hunter2}}
    violations: [data.bad must be base64]
  - doc: {apiVersion: example.org/v1, kind: Thing, spec: anything}
  - doc: {spec: anything}
    violations: [kind must be a string that is not empty]
---
name: one built-in kind
schema: kubernetes:apps/v1/Deployment
cases:
  - doc: {apiVersion: apps/v1, kind: Deployment}
  - doc: {apiVersion: apps/v1, kind: StatefulSet}
    violations: [kind must be Deployment to match the schema]
