resources:
- resources.yaml
transformers:
- mirror-images.yaml
- copy-replicas.yaml
