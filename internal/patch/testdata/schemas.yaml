# A step cannot take a target away from its schema.

- name: a kind that nothing checks
  request: {target: {apiVersion: apps/v1, kind: Deployment}, schemas: {target: kubernetes}, spec: [{type: Set, toFieldPath: kind, value: Zzz}]}
  status: 422
  expect: {/code: schema_violation, /errors/0/pointer: /target/kind}

- name: another built-in kind
  request: {target: {apiVersion: apps/v1, kind: Deployment}, schemas: {target: kubernetes}, spec: [{type: Set, toFieldPath: kind, value: StatefulSet}]}
  absent: [/warnings]

- name: a List, whose other fields nothing checks
  request: {target: {apiVersion: v1, kind: Pod}, schemas: {target: kubernetes}, spec: [{type: Set, toFieldPath: kind, value: List}]}
  status: 422
