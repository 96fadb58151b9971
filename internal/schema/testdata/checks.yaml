# Each entry has a plain `schema`, a CRD's `spec` schema, or a whole `definition`. Each of its cases has a
# document (or its `spec`), with the violations and unknown fields that it should draw.
name: keywords of a plain schema
schema:
  type: object
  required: [name]
  additionalProperties: false
  properties:
    name: {type: string, minLength: 2, pattern: '^[a-z\u00e9]+$'}
    size: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 10, multipleOf: 2}
    day: {type: string, format: date, nullable: true}
    tier: {enum: [gold, silver]}
    tags: {type: array, maxItems: 2, uniqueItems: true, items: {}}
    "a.b/c": {type: boolean, description: A key that needs escaping., x-order: 1}
cases:
- doc: {name: "é-", size: 0, day: hunter2, tier: hunter2}
  violations:
  - "day must have the format date"
  - 'name must match the pattern ^[a-z\u00e9]+$'
  - size must be more than 0
  - tier must be one of ["gold","silver"]
- doc: {name: éa, size: 4.0, day: null, tags: [null, 1]}
- doc: {size: 11, other: 1, a.b/c: null, tags: [{a: 1, b: 2}, 3, {b: 2, a: 1.0}]}
  violations:
  - "[a.b/c] must not be null"
  - name is required
  - other is not a field that the schema allows
  - size must be a multiple of 2
  - size must be at most 10
  - tags must have an item count of at most 2
  - tags[2] repeats an earlier item
- {doc: [], violations: [" must be an object, not an array"]}
---
name: references and branches
schema:
  $ref: "#/definitions/tree"
  definitions:
    tree:
      allOf: [{required: [id]}]
      properties:
        id: {oneOf: [{type: integer}, {type: number, minimum: 5}], not: {enum: [3]}}
        children: {type: array, items: {anyOf: [{type: string}, {$ref: "#/definitions/tree"}]}}
        next: {$ref: "#"}
cases:
- doc: {id: 1, children: [leaf, {id: 5.5, children: []}]}
- doc: {id: 7, children: [{}], next: {next: {id: 3}}}
  violations:
  - children[0] must match at least one schema of anyOf
  - id must match exactly one schema of oneOf
  - next.id is required
  - next.next.id must not match the schema under not
---
name: a CRD fills in defaults and drops unknown fields before it validates
spec:
  type: object
  required: [tier]
  maxProperties: 2
  properties:
    tier: {type: string, default: gold}
    free: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {fixed: {type: object}}}
cases:
- {spec: {tier: null}}
- {spec: {teir: a, free: {any: {thing: 1}, fixed: {x: 1}}, more: 1}, unknown: [spec.teir, spec.free.fixed.x, spec.more]}
- doc: {apiVersion: example.org/v1, kind: Thing, metadata: {creationTimestamp: null, lables: {}, labels: {a: 1}}}
  violations: ["metadata.labels.a must be a string, not an integer"]
  unknown: [metadata.lables]
- {doc: {apiVersion: example.org/v2, kind: Thing}, violations: [apiVersion must be example.org/v1 to match the schema]}
- {doc: 1, violations: [kind must be Thing to match the schema]}
---
name: Kubernetes' extensions
spec:
  type: object
  properties:
    port: {x-kubernetes-int-or-string: true}
    id: {type: string, format: uuid}
    zones: {type: array, x-kubernetes-list-type: set, items: {type: string}}
    ports:
      type: array
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [port, protocol]
      items: {type: object, properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}
    template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
cases:
- spec: {port: http, zones: [a, b], ports: [{port: 1}, {port: 1, protocol: UDP}], template: {apiVersion: v1, kind: Pod}}
- spec: {port: true, id: hunter2, zones: [hunter2, hunter2, null], ports: [{port: 1}, {port: 1, protocol: TCP}], template: {kind: Pod}}
  violations:
  - spec.id must have the format uuid
  - spec.port must be an integer or a string, not a boolean
  - spec.ports[1] has the same ["port","protocol"] as an earlier item
  - spec.template.apiVersion is required
  - spec.zones[1] repeats an earlier item
  - spec.zones[2] must be a string, not null
---
name: rules in CEL
spec:
  type: object
  x-kubernetes-validations:
  - {rule: "!has(self.min) || self.min <= self.max", message: min is above max, fieldPath: .min}
  - {rule: self == oldSelf}
  properties:
    min: {type: integer}
    max: {type: integer}
    hosts:
      type: object
      additionalProperties:
        type: array
        items: {type: string, x-kubernetes-validations: [{rule: size(self) < 5}, {rule: self != 'hunter2', messageExpression: "'not ' + self"}]}
cases:
- spec: {min: 1, max: 2}
- {spec: {min: 3, max: 2}, violations: ["spec.min breaks a rule: min is above max"]}
- {spec: {min: "3", max: 2}, violations: ["spec.min must be an integer, not a string"]}
- spec: {hosts: {a: [], "a.b[0]": [ok, hunter2]}}
  violations:
  - "spec.hosts[a.b[0]][1] breaks a rule of x-kubernetes-validations: not hunter2"
  - "spec.hosts[a.b[0]][1] breaks a rule: size(self) < 5"
---
name: a v1 XRD describes the composite and the claim
definition:
  apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  spec:
    group: example.org
    names: {kind: XThing}
    claimNames: {kind: Thing}
    versions:
    - name: v1
      schema: {openAPIV3Schema: {properties: {spec: {required: [size], properties: {size: {type: integer, unheardOf: 1}}}}}}
cases:
- doc:
    apiVersion: example.org/v1
    kind: XThing
    spec: {size: 1, claimRef: {name: a}, resourceRefs: [{kind: B}], compositionRef: {name: c}}
    status: {conditions: [{type: Ready, status: "True"}], connectionDetails: {}}
- {spec: {resourceRef: {name: a}, resourceRefs: []}, violations: [spec.size is required], unknown: [spec.resourceRefs]}
- {doc: {kind: Other}, violations: [kind must be XThing or Thing to match the schema]}
---
name: a v2 XRD keeps Crossplane's fields under spec.crossplane
definition:
  apiVersion: apiextensions.crossplane.io/v2
  kind: CompositeResourceDefinition
  spec: {group: example.org, names: {kind: Thing}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}
cases:
- {spec: {crossplane: {compositionRef: {name: a}, resourceRefs: []}, compositionRef: {}}, unknown: [spec.compositionRef]}
