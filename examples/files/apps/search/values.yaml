web:
    image: {repository: shop/search, tag: 1.9.3}

# The index is rebuilt every night.
database:
    image: {repository: postgres, tag: "16"}
