apiVersion: rds.aws.upbound.io/v1beta1
kind: Instance
spec:
  forProvider:
    engine: postgres
    instanceClass: db.t3.micro # until the XR names a size
