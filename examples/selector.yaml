# Pick a list item by its key
# A write appends the item when nothing matches.
source:
  image: shop:1.4.3
  region: eu-west-1
target:
  containers:
  - name: proxy
    image: proxy:2
  - name: app
    image: shop:1.4.2
spec:
  patches:
  - fromFieldPath: image
    toFieldPath: containers.[name=app].image
  - fromFieldPath: region
    toFieldPath: containers.[name=app].env.[name=REGION].value
