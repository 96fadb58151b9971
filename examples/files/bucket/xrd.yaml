apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xbuckets.example.org
spec:
  group: example.org
  names: {kind: XBucket, plural: xbuckets}
  claimNames: {kind: BucketClaim, plural: bucketclaims}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              location: {type: string, enum: [EU, US, AP]}
          status:
            type: object
            properties:
              arn: {type: string}
