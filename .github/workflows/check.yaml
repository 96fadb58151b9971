# Runs the tests and the linter on a pull request.
name: check

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
    - name: Test
      run: go test ./...
    - name: Lint
      uses: golangci/golangci-lint-action@v8
      with:
        version: v2.12.2
