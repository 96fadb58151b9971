# A List stands for its items, whatever the spec names.

- name: an object of some domain is no List
  request:
    targetText: "apiVersion: shop/v1\nkind: ShoppingList\nowner: a\nitems: [{sku: 1}]\n"
    spec: &owner [{type: Set, toFieldPath: owner, value: b}]
  expect: {/target/owner: b, /target/items: [{sku: 1}]}

- name: nor is one with no apiVersion
  request: {targetText: "kind: List\nitems: [{kind: A}]\n", spec: *owner}
  expect: {/target/owner: b}

- name: items with no kind, as an API server lists them
  request: {targetText: "apiVersion: v1\nkind: PodList\nmetadata: {}\nitems: [{a: 1}]\n", spec: *owner}
  expect: {/target/items: [{a: 1, owner: b}]}

- name: a List in a List hides nothing from an Assert
  request:
    targetText: "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: List, items: [{kind: Pod, hostPID: true}]}\n"
    spec: [{type: Assert, expression: "!has(target.hostPID)"}]
  status: 422
  expect: {/code: assertion_failed}

- name: a path that starts at items is refused
  request:
    targetText: &pods "apiVersion: v1\nkind: List\nitems:\n- {kind: Pod, v: 1}\n"
    spec: &first [{type: Set, toFieldPath: "items[0].v", value: 2}]
  status: 400
  contains: [wholeLists]

- name: unless the List is patched whole
  request: {targetText: *pods, spec: *first, wholeLists: true}
  expect: {/target/items: [{kind: Pod, v: 2}]}

- name: or the item has items of its own
  request: {targetText: "apiVersion: v1\nkind: List\nitems:\n- {kind: Cart, items: [{v: 1}]}\n", spec: *first}
  expect: {/target/items/0/items: [{v: 2}]}

- name: a value with no selector is patched whole
  request: {target: {apiVersion: v1, kind: List, items: [{kind: Pod, v: 1}]}, spec: *first}
  expect: {/target/items: [{kind: Pod, v: 2}]}
