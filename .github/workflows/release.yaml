# Publishes the images and the archives when a version's tag is pushed.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: write
  packages: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      TAG: ${{ github.ref_name }}
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
        cache: false
    - name: Test
      run: make test
    - name: Build the archives
      run: make dist VERSION="$TAG"
    - name: Build and push the images
      run: make images VERSION="$TAG" ARCHES="amd64 arm64" PUSH="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}"
      env:
        GITHUB_TOKEN: ${{ github.token }}
    - name: Publish the release
      working-directory: dist
      run: |
        sums=$(sha256sum -- *.tar.gz *.zip *.oci.tar)
        echo "$sums" >SHA256SUMS
        prerelease=false
        if [[ "${TAG%%+*}" == *-* ]]; then prerelease=true; fi
        gh release create "$TAG" --verify-tag --generate-notes --prerelease="$prerelease" -- *.tar.gz *.zip *.oci.tar SHA256SUMS
      env:
        GH_TOKEN: ${{ github.token }}
