# Rename a key, and move a field
# A renamed key keeps its place and its comments. Move refuses to overwrite a field.
targetText: |
  db: # shared with billing
    version: 1.10
    size: large
  storage: {}
spec:
- type: Move
  fromFieldPath: db
  toFieldPath: database
- type: Move
  fromFieldPath: database.size
  toFieldPath: storage.size
