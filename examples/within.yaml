# Patch the file inside a ConfigMap
# within makes the JSON or YAML in a string the step's target. Every other byte of the string stays.
target:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: shop
  data:
    app.yaml: |
      # tuned in the last sale
      pool: 4 # for each pod

      log: {level: info}
spec:
- type: Set
  within:
    fieldPath: data[app.yaml]
  toFieldPath: pool
  value: 8
