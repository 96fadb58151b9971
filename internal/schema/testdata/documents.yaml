# Each entry has a document, and choices from it. A choice is either refused, or has cases as in checks.yaml.
name: operations
versions: [3.0.3, 3.1.0]
document:
  paths:
    /pets:
      post:
        operationId: addPet
        requestBody: {$ref: "#/components/requestBodies/Pet"}
        responses:
          201: {content: {application/json; charset=utf-8: {schema: {$ref: "#/components/schemas/Pet"}}}}
          204: {description: Nothing.}
          4XX: {content: {application/problem+json: {schema: {required: [title]}}}}
          default: {content: {"*/*": {schema: {required: [code]}}}}
      get: {operationId: listPets, responses: {200: {content: {text/csv: {schema: {type: string}}}}}}
    /pets/{id}:
      put: {requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Dog"}}}}}
      patch:
        operationId: "pets:tag"
        requestBody: {content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/Tagged"}, {properties: {tag: {readOnly: true}}}]}}}}
    /broken: {post: {operationId: broken, requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Broken"}}}}}}
    /far: {post: {operationId: far, requestBody: {content: {application/json: {schema: {items: {$ref: "names.yaml#/Name"}}}}}}}
    /twice: {get: {operationId: twice}, put: {operationId: twice}}
  components:
    requestBodies:
      Pet: {required: true, content: {application/xml: {schema: {type: string}}, application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
    schemas:
      ID: {type: integer, readOnly: true}
      Pet:
        type: object
        required: [id, name, pin]
        properties:
          id: {$ref: "#/components/schemas/ID"}
          pin: {type: string, writeOnly: true}
          name: {type: string, example: {$ref: nowhere}}
          friends: {type: array, items: {$ref: "#/components/schemas/Pet"}}
      Dog: {allOf: [{$ref: "#/components/schemas/Pet"}, {required: [id, breed]}]}
      Tagged: {required: [tag], properties: {parent: {$ref: "#/components/schemas/Tagged"}}}
      Broken: {properties: {a: {minLength: -1}}}
choices:
  - choice: {operation: addPet}
    cases:
      - doc: {name: rex, pin: "1", friends: [{name: max, pin: "2"}]}
      - doc: {id: hunter2, friends: [{name: 5, pin: "2"}]}
        violations: ["friends[0].name must be a string, not an integer", "id must be an integer, not a string", name is required, pin is required]
  - choice: {operation: addPet, response: 201}
    cases: [{doc: {name: rex}, violations: [id is required]}]
  - choice: {operation: addPet, response: "404"}
    cases: [{doc: {}, violations: [title is required]}]
  - choice: {operation: addPet, response: "500"}
    cases: [{doc: {}, violations: [code is required]}]
  - choice: {pointer: /components/schemas/Pet}
    cases: [{doc: {name: rex}, violations: [id is required, pin is required]}]
  - choice: {pointer: "#/paths/~1pets~1%7Bid%7D/put/requestBody/content/application~1json/schema"}
    cases: [{doc: {id: 1, name: rex, pin: "1"}, violations: [breed is required]}]
  - choice: {operation: "PUT /pets/{id}"}
    cases: [{doc: {name: rex, pin: "1"}, violations: [breed is required]}]
  - choice: {operation: "pets:tag"}
    cases: [{doc: {parent: {}}, violations: [parent.tag is required]}]
  - {choice: {}, at: /document, refused: "Its operations: addPet, listPets, PUT /pets/{id}"}
  - {choice: {operation: adPet}, at: /document, refused: 'did you mean "addPet"?'}
  - {choice: {operation: listPets}, at: /document/paths/~1pets/get, refused: "no request body; its responses: 200"}
  - {choice: {operation: listPets, response: 200}, at: /document/paths/~1pets/get/responses/200, refused: "media types: text/csv"}
  - {choice: {operation: listPets, response: 404}, at: /document/paths/~1pets/get, refused: has no response 404}
  - {choice: {operation: addPet, response: 204}, at: /document/paths/~1pets/post/responses/204, refused: no schema for JSON}
  - {choice: {operation: broken}, at: /document/components/schemas/Broken/properties/a/minLength, refused: minLength must be}
  - {choice: {operation: far}, at: /document/paths/~1far/post/requestBody/content/application~1json/schema/items/$ref, refused: nothing is loaded from "names.yaml"}
  - {choice: {operation: twice}, at: /document/paths/~1twice/put, refused: two operations}
  - {choice: {pointer: /components/schemas/Pets}, at: /document/components/schemas, refused: 'did you mean "Pet"?'}
  - {choice: {pointer: /components/requestBodies/Pet}, at: /document/components/requestBodies/Pet, refused: not a schema}
  - {choice: {pointer: /components/schemas}, at: /document/components/schemas, refused: not a schema}
  - {choice: {pointer: components}, at: /document, refused: must start with a slash}
  - {choice: {pointer: /components/schemas/Pet, operation: addPet}, at: /pointer, refused: either}
  - {choice: {response: 200}, at: /response, refused: needs an operation}
  - {choice: {operation: addPet, response: ok}, at: /response, refused: must be a status}
  - {choice: {operaton: addPet}, at: /operaton, refused: 'did you mean "operation"?'}
---
name: 3.0 has nullable, and ignores what stands beside a reference
versions: [3.0.3]
document:
  components:
    schemas:
      Text: {type: string}
      Thing:
        properties:
          a: {type: string, nullable: true}
          b: {$ref: "#/components/schemas/Text", maxLength: 1}
          c: {const: 1}
choices:
  - choice: {pointer: /components/schemas/Thing}
    cases: [{doc: {a: null, b: hunter2, c: 2}, violations: [c must be 1]}]
---
name: 3.1 is JSON Schema
versions: [3.1.0]
document:
  webhooks:
    changed: {post: {operationId: changed, requestBody: {content: {application/json: {schema: {$ref: "https://example.org/thing"}}}}}}
  components:
    schemas:
      Text: {$anchor: text, type: string}
      Thing:
        $id: https://example.org/thing
        $defs: {one: {const: 1}}
        properties:
          a: {type: string, nullable: true}
          b: {$ref: "#/components/schemas/Text", maxLength: 1}
          c: {$ref: "#/$defs/one"}
      Name: {$ref: "#text"}
      Loose: {$recursiveAnchor: true, required: [a, a], properties: {a: {minimum: 0, exclusiveMinimum: true}, b: {$recursiveRef: "#"}}}
      Whole: {$ref: "#"}
choices:
  - choice: {pointer: /components/schemas/Loose}
    cases: [{doc: {a: 0, b: {}}, violations: [a must be more than 0, b.a is required]}]
  - {choice: {pointer: /components/schemas/Whole}, at: /document/components/schemas/Whole/$ref, refused: not a schema}
  - choice: {operation: changed}
    cases: [{doc: {a: null, b: hunter2, c: 2}, violations: ["a must be a string, not null", b must have a length of at most 1, c must be 1]}]
  - choice: {pointer: /components/schemas/Name}
    cases: [{doc: 1, violations: [" must be a string, not an integer"]}]
---
name: a part of a JSON Schema keeps its draft
document:
  $schema: http://json-schema.org/draft-04/schema#
  definitions:
    size: {id: "#size", maximum: 3, exclusiveMaximum: true}
    box: {properties: {size: {$ref: "#size", minimum: 2}, inner: {$ref: "#", id: ignored}}}
  required: [name]
choices:
  - choice: {pointer: /definitions/box}
    cases:
      - doc: {size: 1}
      - {doc: {size: 3, inner: {}}, violations: [inner.name is required, size must be less than 3]}
  - {choice: {pointer: /definitions}, at: /document/definitions, refused: not a schema}
  - {choice: {operation: box}, at: /document, refused: only an OpenAPI 3.0 or 3.1 document}
---
name: a dynamic reference
document:
  $schema: https://json-schema.org/draft/2020-12/schema
  $defs:
    tree: {$dynamicAnchor: node, type: array, items: {$dynamicRef: "#node"}}
    item: {$dynamicAnchor: item, type: string}
    list: {$id: list, items: {$dynamicRef: "#item"}, $defs: {item: {$dynamicAnchor: item}}}
choices:
  - choice: {pointer: /$defs/tree}
    cases: [{doc: [[1]], violations: ["[0][0] must be an array, not an integer"]}]
  - {choice: {pointer: /$defs/list}, at: /document/$defs/list/items/$dynamicRef, refused: declared twice}
