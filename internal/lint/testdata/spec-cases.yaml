request:
  schemas:
    source:
      type: object
      additionalProperties: false
      required: [id]
      properties:
        id: {type: string}
        region: {type: string, enum: [eu, us, ap]}
        size: {type: integer}
        ports: {type: array, items: {type: integer}}
        open: {type: object}
    target:
      type: object
      additionalProperties: false
      properties:
        location: {type: string}
        count: {type: integer}
        names: {type: array, items: {type: string}}
        labels: {type: object, additionalProperties: {type: string}}
        forProvider: {type: object, additionalProperties: false, properties: {zone: {type: string}}}
        containers: {type: array, items: {type: object, additionalProperties: false, properties: {name: {type: string}, image: {type: string}}}}
---
- name: sound steps
  request:
    spec:
    - {fromFieldPath: region, toFieldPath: "containers[*].image"}
    - {fromFieldPath: open.anything.at.all, toFieldPath: count}
    - {fromFieldPath: size, toFieldPath: "labels[example.org/size]", transforms: [{type: convert, convert: {toType: string}}]}
    - {fromFieldPath: region, toFieldPath: location, transforms: [{type: map, map: {eu: a, us: b, ap: c}}]}

- name: with no schemas nothing is said of paths or types
  request:
    schemas: null
    spec: [{fromFieldPath: a.b, toFieldPath: c, transforms: [{type: math, math: {multiply: 2}}]}]

- name: what a patch would refuse
  request:
    spec: [{fromFieldPath: "a..b"}, {type: PatchSet, patchSetName: none}]
  findings: [[invalid_request, /spec/0/fromFieldPath], [invalid_request, /spec/1/patchSetName]]

- name: a broken schema does not stop the rest
  request:
    schemas: {source: {type: strnig}}
    spec: [{fromFieldPath: a, default: 1}]
  findings: [[invalid_request, /schemas/source/type], [not_portable, /spec/0/default]]

- name: paths that cannot exist
  request:
    spec:
    - {fromFieldPath: regoin, toFieldPath: zone}
    - {fromFieldPath: size.gb, toFieldPath: "location[0]"}
    - {type: MergePatch, fromFieldPath: nothingLikeIt}
  findings:
  - [unknown_path, /0/fromFieldPath, "did you mean region?"]
  - [unknown_path, /0/toFieldPath, "did you mean forProvider.zone?"]
  - [unknown_path, /1/fromFieldPath, size is an integer]
  - [unknown_path, /1/toFieldPath, location is a string]
  - [unknown_path, /2/fromFieldPath, "has id, open, ports, region, size"]
  - [not_portable, /2/type, MergePatch]

- name: a selector's key is a path too
  request:
    spec: [{fromFieldPath: id, toFieldPath: "containers.[nmae=app].image"}]
  findings: [[unknown_path, /toFieldPath, 'did you mean "name"'], [not_portable, /toFieldPath, selector]]

- name: types that cannot fit
  request:
    spec:
    - {fromFieldPath: region, toFieldPath: count}
    - {fromFieldPath: size, toFieldPath: location, transforms: [{type: map, map: {"1": a}}]}
    - {fromFieldPath: open.x, toFieldPath: labels.a, transforms: [{type: convert, convert: {toType: bool}}]}
    - {fromFieldPath: ports, toFieldPath: names}
    - {fromFieldPath: id, toFieldPath: "labels[*]", transforms: [{type: convert, convert: {toType: int}}]}
    - {type: CombineFromComposite, toFieldPath: labels.b, combine: {strategy: string, string: {fmt: "%d"}, variables: [{fromFieldPath: id}]}}
  findings:
  - [type_mismatch, /0/toFieldPath, "region is a string, but count of the target takes an integer"]
  - [type_mismatch, /1/transforms/0, size is an integer]
  - [type_mismatch, /2/toFieldPath, the output of the convert transform is a boolean]
  - [type_mismatch, /3/toFieldPath, each item of ports is an integer]
  - [type_mismatch, /4/toFieldPath, takes a string]
  - [type_mismatch, /5/combine/string/fmt, "%d cannot format"]

- name: a default must fit too
  request:
    spec: [{fromFieldPath: size, default: big, toFieldPath: count}]
  findings: [[type_mismatch, /toFieldPath, the default is a string], [not_portable, /default]]

- name: an enum is carried through the transforms to a map
  request:
    spec:
    - {fromFieldPath: region, toFieldPath: location, transforms: [{type: string, string: {type: Convert, convert: ToUpper}}, {type: map, map: {EU: a, US: b, ap: c}}]}
  findings: [[unmapped_value, /transforms/1/map, '"AP"']]

- name: unless a condition guards the step
  request:
    spec: [{when: source.region == 'eu', fromFieldPath: region, toFieldPath: location, transforms: [{type: map, map: {eu: a}}]}]
  findings: [[not_portable, /when]]

- name: a patch is dead if a later one always replaces it
  request:
    spec:
    - {fromFieldPath: region, toFieldPath: location}
    - {fromFieldPath: region, toFieldPath: location, transforms: [{type: string, string: {fmt: "%s-1"}}]}
    - {fromFieldPath: region, toFieldPath: labels.a}
    - {fromFieldPath: open, toFieldPath: labels, policy: {fromFieldPath: Required}}
    - {fromFieldPath: region, toFieldPath: forProvider.zone}
    - {fromFieldPath: id, toFieldPath: forProvider.zone}
  findings: [[overwritten, /spec/1, /spec/0], [overwritten, /spec/3, /spec/2], [overwritten, /spec/5, /spec/4]]

- name: but not if it is a fallback, is merged with, is refined, or is read first
  request:
    spec:
    - {fromFieldPath: id, toFieldPath: location}
    - {fromFieldPath: region, toFieldPath: location}
    - {fromFieldPath: open, toFieldPath: labels}
    - {fromFieldPath: open, toFieldPath: labels, policy: {toFieldPath: MergeObjects}}
    - {fromFieldPath: id, toFieldPath: labels.id}
    - {fromFieldPath: size, toFieldPath: count}
    - {type: ToEnvironmentFieldPath, fromFieldPath: count}
    - {fromFieldPath: size, toFieldPath: count}

- name: unused patch sets, whose steps are examined all the same
  request:
    spec:
      patchSets:
      - {name: a, patches: []}
      - {name: a, patches: []}
      - {name: b, patches: [{fromFieldPath: regoin, toFieldPath: location}]}
      patches: [{type: PatchSet, patchSetName: a}]
  findings: [[unused_patch_set, /patchSets/0, has the same name], [unused_patch_set, /patchSets/2], [unknown_path, /patchSets/2/patches/0/fromFieldPath]]

- name: what Crossplane would refuse or get wrong
  request:
    spec:
    - {name: named, fromFieldPath: size, toFieldPath: count, transforms: [{type: cel, cel: {expression: value + 1}}]}
    - {fromFieldPath: size, toFieldPath: labels.a, transforms: [{type: string, string: {fmt: "%d"}}]}
    - {fromFieldPath: size, toFieldPath: labels.b, transforms: [{type: string, string: {fmt: "%s"}}]}
    - {fromFieldPath: ports, toFieldPath: labels.c, transforms: [{type: string, string: {type: Join, join: {separator: ", "}}}]}
    - {fromFieldPath: id, toFieldPath: labels.d, transforms: [{type: map, map: {a: null}}]}
    - {fromFieldPath: id, toFieldPath: labels.e, transforms: [{type: convert, convert: {toType: int}}, {type: string, string: {fmt: "%d"}}]}
  findings:
  - [not_portable, /0/name]
  - [not_portable, /0/transforms/0, cel]
  - [not_portable, /1/transforms/0, float64]
  - [not_portable, /2/transforms/0, "%!s"]
  - [not_portable, /3/transforms/0, separator]
  - [not_portable, /4/transforms/0, "null"]

- name: a Set is held to the schema
  request:
    spec:
    - {type: Set, toFieldPath: locaton, value: eu}
    - {type: Set, toFieldPath: count, value: "3"}
    - {type: Set, toFieldPath: count, value: null}
  findings:
  - [unknown_path, /0/toFieldPath, "did you mean location?"]
  - [not_portable, /0/type]
  - [type_mismatch, /1/value, "the value is a string, but count of the target takes an integer"]
  - [not_portable, /1/type]
  - [not_portable, /2/type]

- name: paths below where and within are not those of the whole target, and do not overwrite each other
  request:
    spec:
      patchSets: [{name: s, patches: [{fromFieldPath: id, toFieldPath: image, allowWrites: [image]}]}]
      patches:
      - {fromFieldPath: id, toFieldPath: image, where: {name: a}}
      - {fromFieldPath: id, toFieldPath: image, where: {name: b}}
      - {fromFieldPath: id, toFieldPath: location, within: {fieldPath: labels.config}}
      - {fromFieldPath: id, toFieldPath: location}
      - {type: PatchSet, patchSetName: s, where: {name: c}}
  findings:
  - [not_portable, /patches/4/where]
  - [not_portable, /patches/0/where]
  - [not_portable, /patches/1/where]
  - [not_portable, /patches/2/within]
  - [not_portable, /patchSets/0/patches/0/allowWrites]

- name: the paths of within and of a guard, and those of the source under where, are still checked
  request:
    spec:
    - {fromFieldPath: id, toFieldPath: a, within: {fieldPath: count}}
    - {fromFieldPath: id, toFieldPath: location, denyWrites: ["containers[*].imgae"]}
    - {fromFieldPath: regoin, where: {name: a}}
  findings:
  - [type_mismatch, /0/within/fieldPath, within needs a string]
  - [not_portable, /0/within]
  - [unknown_path, /1/denyWrites/0, "did you mean containers[*].image?"]
  - [not_portable, /1/denyWrites]
  - [unknown_path, /2/fromFieldPath]
  - [not_portable, /2/where]

- name: paths and types are followed through forEach, Remove, Move and an expression
  request:
    spec:
    - {fromFieldPath: id, toFieldPath: imgae, forEach: "containers[*]"}
    - {fromFieldPath: id, toFieldPath: image, forEach: "contianers[*]"}
    - {type: Remove, fieldPath: forProvider.znoe}
    - {type: Move, fromFieldPath: locaton, toFieldPath: location}
    - {type: Move, fromFieldPath: "containers[*].image", toFieldPath: "containers[*].picture"}
    - {type: Set, toFieldPath: count, expression: "'a' + 'b'"}
  findings:
  - [unknown_path, /0/toFieldPath, "containers[*] of the target has no imgae; did you mean image?"]
  - [not_portable, /0/forEach]
  - [unknown_path, /1/forEach]
  - [not_portable, /1/forEach]
  - [unknown_path, /2/fieldPath, "did you mean forProvider.zone?"]
  - [not_portable, /2/type]
  - [unknown_path, /3/fromFieldPath, only changes a document that does not fit]
  - [not_portable, /3/type]
  - [unknown_path, /4/toFieldPath]
  - [not_portable, /4/type]
  - [type_mismatch, /5/expression, the value is a string]
  - [not_portable, /5/type]
