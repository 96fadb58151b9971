version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - errorlint
  - gocognit
  - gocritic
  - intrange
  - misspell
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  - usetesting
  - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    # Imports run upwards only. Each rule names the layers that a package may not reach.
    depguard:
      rules:
        foundation:
          files: ["**/internal/{fault,limit,spelling,document,fieldpath,pattern,bind,cache,search,yamledit}/*.go"]
          deny:
          - pkg: github.com/patchbay-dev/patchbay/internal/kube
          - pkg: github.com/patchbay-dev/patchbay/internal/schema
          - pkg: github.com/patchbay-dev/patchbay/internal/engine
          - pkg: github.com/patchbay-dev/patchbay/internal/apispec
        kubernetes:
          files: ["**/internal/{kube,schema}/**", "!$test"]
          deny:
          - pkg: github.com/patchbay-dev/patchbay/internal/engine
          - pkg: github.com/patchbay-dev/patchbay/internal/apispec
        below-the-engine's-clients:
          files: ["**/internal/{fault,limit,spelling,document,fieldpath,pattern,bind,cache,search,yamledit,kube,schema,apispec,engine}/**", "!$test"]
          deny:
          - pkg: github.com/patchbay-dev/patchbay/internal/compose
          - pkg: github.com/patchbay-dev/patchbay/internal/krm
          - pkg: github.com/patchbay-dev/patchbay/internal/lint
        below-the-service:
          files: ["**/internal/**", "!**/internal/{service,cli,handlers,playground}/**", "!$test"]
          deny:
          - pkg: github.com/patchbay-dev/patchbay/internal/service
        below-the-shells:
          files: ["**/internal/**", "!**/internal/{handlers,telemetry,playground}/**", "!$test"]
          deny:
          - pkg: github.com/patchbay-dev/patchbay/internal/handlers
          - pkg: github.com/patchbay-dev/patchbay/internal/telemetry
          - pkg: github.com/patchbay-dev/patchbay/internal/cli
          - pkg: net/http
            desc: only the handlers know HTTP
          - pkg: go.opentelemetry.io
            desc: spans are built from a finished trace
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/patchbay-dev/patchbay]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
