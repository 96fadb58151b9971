apiVersion: patchbay.dev/v1
kind: Spec
metadata: {name: invoice}
description: Turn an order into an invoice.
schemas:
  source:
    type: object
    required: [id, cents]
    properties: {id: {type: integer}, cents: {type: integer, minimum: 0}}
  target:
    type: object
    required: [currency, number, tax]
    properties: {currency: {type: string}, number: {type: integer}, tax: {type: integer}}
target: {currency: EUR}
environment: {percent: 19}
spec:
- {fromFieldPath: id, toFieldPath: number}
- {type: Set, toFieldPath: tax, expression: source.cents * environment.percent / 100}
example:
  source: {id: 7, cents: 1000}
