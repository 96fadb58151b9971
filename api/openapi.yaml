openapi: 3.0.3
info:
  title: Patchbay
  version: v1
  description: |
    Patches JSON and YAML documents, and explains every step. To try it with editors, go to [the playground](/).

    Every POST takes JSON or YAML. A body with no content type, `text/plain`, `application/octet-stream` or
    curl's default form type is read by its content. YAML is read as kubectl reads it, except that no integer
    loses a digit. Replies are JSON, or YAML where `Accept` asks for it; errors are `application/problem+json`.
    A body may have `Content-Encoding: gzip`, and is held to the body limit once inflated. An empty multipart part is left out.

    The same request gets the same reply body, unless it asks for timings, calls an outside function, or has a template
    that uses random values with no `seed` or the clock with no `now`. `X-Request-Id` and `X-Trace-Id` travel in headers.
    Codes and other enums in replies are open sets: expect new values.
servers:
- url: /
security:
- {}
- bearerToken: []
tags:
- name: documents
  description: Patch, render and check documents.
- name: specs
  description: Run the Specs that the server holds. `/v1/specs/openapi.json` describes each with its own types.
- name: service
  description: Health, metrics and this description.

paths:
  /v1/patch:
    post:
      operationId: patch
      tags: [documents]
      summary: Run a patch spec on a target
      description: Steps run in order, and each sees what earlier ones wrote. The request succeeds whole or not at all.
      parameters:
      - $ref: "#/components/parameters/traceLevel"
      - $ref: "#/components/parameters/strict"
      - $ref: "#/components/parameters/secrets"
      - $ref: "#/components/parameters/withDiff"
      - $ref: "#/components/parameters/withChanges"
      - $ref: "#/components/parameters/transitions"
      - $ref: "#/components/parameters/timings"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PatchRequest"}
            examples:
              region: {$ref: "#/components/examples/region"}
              accountId: {$ref: "#/components/examples/accountId"}
              rfcPatches: {$ref: "#/components/examples/rfcPatches"}
              apply: {$ref: "#/components/examples/apply"}
              when: {$ref: "#/components/examples/when"}
              default: {$ref: "#/components/examples/default"}
              cel: {$ref: "#/components/examples/cel"}
              selector: {$ref: "#/components/examples/selector"}
          application/yaml:
            schema: {$ref: "#/components/schemas/PatchRequest"}
            examples:
              region: {$ref: "#/components/examples/region"}
              accountId: {$ref: "#/components/examples/accountId"}
              rfcPatches: {$ref: "#/components/examples/rfcPatches"}
              apply: {$ref: "#/components/examples/apply"}
              when: {$ref: "#/components/examples/when"}
              default: {$ref: "#/components/examples/default"}
              cel: {$ref: "#/components/examples/cel"}
              selector: {$ref: "#/components/examples/selector"}
          multipart/form-data:
            schema:
              type: object
              description: One JSON or YAML file for each field of the request.
              required: [spec]
              properties:
                source: {$ref: "#/components/schemas/File"}
                target: {$ref: "#/components/schemas/File"}
                targetText: {$ref: "#/components/schemas/File"}
                select: {$ref: "#/components/schemas/File"}
                aliases: {type: string, enum: [keep, follow]}
                environment: {$ref: "#/components/schemas/File"}
                spec: {$ref: "#/components/schemas/File"}
                allowWrites: {$ref: "#/components/schemas/File"}
                denyWrites: {$ref: "#/components/schemas/File"}
                redact: {$ref: "#/components/schemas/File"}
                schemas: {$ref: "#/components/schemas/File"}
                schemas.source: {$ref: "#/components/schemas/File"}
                schemas.target: {$ref: "#/components/schemas/File"}
      responses:
        "200":
          description: The patched target, with a trace.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PatchReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/PatchReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/compare:
    post:
      operationId: compare
      tags: [documents]
      summary: List how two documents differ, or derive a patch
      description: List items are paired by their schema's keys, else by `name`, else by a longest common subsequence.
      parameters:
      - $ref: "#/components/parameters/format"
      - $ref: "#/components/parameters/secrets"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompareRequest"}
            examples:
              env: {$ref: "#/components/examples/compare"}
          application/yaml:
            schema: {$ref: "#/components/schemas/CompareRequest"}
            examples:
              env: {$ref: "#/components/examples/compare"}
          multipart/form-data:
            schema:
              type: object
              description: One JSON or YAML file for each field of the request.
              required: [before, after]
              properties:
                before: {$ref: "#/components/schemas/File"}
                after: {$ref: "#/components/schemas/File"}
                schema: {$ref: "#/components/schemas/File"}
                redact: {$ref: "#/components/schemas/File"}
      responses:
        "200":
          description: The changes, or the patch.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CompareReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/CompareReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/patch/batch:
    post:
      operationId: patchBatch
      tags: [documents]
      summary: Run a patch spec on many sets of documents
      description: An item that fails touches no other. A fault in the spec, or a limit on the body, the reply or the time, fails them all.
      parameters:
      - $ref: "#/components/parameters/batchTraceLevel"
      - $ref: "#/components/parameters/strict"
      - $ref: "#/components/parameters/withDiff"
      - $ref: "#/components/parameters/withChanges"
      - $ref: "#/components/parameters/transitions"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PatchBatchRequest"}
          application/yaml:
            schema: {$ref: "#/components/schemas/PatchBatchRequest"}
      responses:
        "200":
          description: A result for each item.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/BatchReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/render:
    post:
      operationId: render
      tags: [documents]
      summary: Reconcile a Composition once, with no cluster
      description: Sending each `object` of the reply back as `claim`, `composite` or `observed` is the next reconcile.
      parameters:
      - $ref: "#/components/parameters/traceLevel"
      - $ref: "#/components/parameters/strict"
      - $ref: "#/components/parameters/secrets"
      - $ref: "#/components/parameters/withDiff"
      - $ref: "#/components/parameters/timings"
      - $ref: "#/components/parameters/withObjects"
      - $ref: "#/components/parameters/settle"
      - $ref: "#/components/parameters/simulate"
      - $ref: "#/components/parameters/withOrigins"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RenderRequest"}
            examples:
              bucket: {$ref: "#/components/examples/render"}
          application/yaml:
            schema: {$ref: "#/components/schemas/RenderRequest"}
            examples:
              bucket: {$ref: "#/components/examples/render"}
          multipart/form-data:
            schema:
              type: object
              description: One JSON or YAML file for each field of the request. A field that is a list may be repeated.
              required: [composition]
              properties:
                composition: {$ref: "#/components/schemas/File"}
                composite: {$ref: "#/components/schemas/File"}
                claim: {$ref: "#/components/schemas/File"}
                definition: {$ref: "#/components/schemas/File"}
                observed: {$ref: "#/components/schemas/Files"}
                observedConnectionDetails: {$ref: "#/components/schemas/File"}
                environment: {$ref: "#/components/schemas/File"}
                crds: {$ref: "#/components/schemas/Files"}
                functions: {$ref: "#/components/schemas/Files"}
                requiredResources: {$ref: "#/components/schemas/Files"}
                credentials: {$ref: "#/components/schemas/Files"}
                context: {$ref: "#/components/schemas/File"}
                redact: {$ref: "#/components/schemas/File"}
                seed: {type: string, example: ""}
                now: {type: string, example: ""}
                compositions: {$ref: "#/components/schemas/Files"}
                definitions: {$ref: "#/components/schemas/Files"}
      responses:
        "200":
          description: The outcome of the reconcile. Blocked and invalid resources are normal outcomes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RenderReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/RenderReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/lint:
    post:
      operationId: lint
      tags: [documents]
      summary: Check a spec or a Composition against schemas, with no documents
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LintRequest"}
            examples:
              typo: {$ref: "#/components/examples/lint"}
          application/yaml:
            schema: {$ref: "#/components/schemas/LintRequest"}
            examples:
              typo: {$ref: "#/components/examples/lint"}
          multipart/form-data:
            schema:
              type: object
              description: One JSON or YAML file for each field of the request. `crds` may be repeated.
              properties:
                spec: {$ref: "#/components/schemas/File"}
                schemas: {$ref: "#/components/schemas/File"}
                schemas.source: {$ref: "#/components/schemas/File"}
                schemas.target: {$ref: "#/components/schemas/File"}
                composition: {$ref: "#/components/schemas/File"}
                definition: {$ref: "#/components/schemas/File"}
                crds: {$ref: "#/components/schemas/Files"}
      responses:
        "200":
          description: The findings; an empty list when all is well.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LintReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/LintReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/krm:
    post:
      operationId: krm
      tags: [documents]
      summary: Run as a KRM function
      description: A ResourceList in and a ResourceList out, by the KRM Functions Specification. The reply has the format of the request.
      parameters:
      - $ref: "#/components/parameters/strict"
      - $ref: "#/components/parameters/secrets"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResourceList"}
            examples:
              namespace: {$ref: "#/components/examples/krm"}
          application/yaml:
            schema: {$ref: "#/components/schemas/ResourceList"}
            examples:
              namespace: {$ref: "#/components/examples/krm"}
      responses:
        "200":
          description: The items as changed, with a result for each match or write.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceList"}
            application/yaml:
              schema: {$ref: "#/components/schemas/ResourceList"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422":
          description: The function failed, and `results` says why; the items are unchanged. A list that is past a limit gets a problem.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResourceList"}
            application/yaml:
              schema: {$ref: "#/components/schemas/ResourceList"}
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/specs:
    get:
      operationId: listSpecs
      tags: [specs]
      summary: List the Specs that the caller may run
      responses:
        "200":
          description: The Specs, by name.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SpecList"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/specs/openapi.json:
    get:
      operationId: describeSpecs
      tags: [specs]
      summary: Describe the Specs that the caller may run
      description: An OpenAPI 3.1 document with an operation for each Spec and its batch, typed by the Spec's schemas.
      responses:
        "200":
          description: The description.
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
        "401": {$ref: "#/components/responses/Unauthorized"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/specs/{name}:
    post:
      operationId: runSpec
      tags: [specs]
      summary: Run a Spec
      description: No parameter loosens the Spec. `trace` is at most the Spec's own, which is also its default.
      parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - $ref: "#/components/parameters/traceLevel"
      - $ref: "#/components/parameters/strict"
      - $ref: "#/components/parameters/withDiff"
      - $ref: "#/components/parameters/withChanges"
      - $ref: "#/components/parameters/transitions"
      - $ref: "#/components/parameters/timings"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SpecRequest"}
          application/yaml:
            schema: {$ref: "#/components/schemas/SpecRequest"}
      responses:
        "200":
          description: The patched target.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PatchReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/PatchReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/UnknownSpec"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/specs/{name}/batch:
    post:
      operationId: runSpecBatch
      tags: [specs]
      summary: Run a Spec on many sets of documents
      description: As `/v1/patch/batch`.
      parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - $ref: "#/components/parameters/batchTraceLevel"
      - $ref: "#/components/parameters/strict"
      - $ref: "#/components/parameters/withDiff"
      - $ref: "#/components/parameters/withChanges"
      - $ref: "#/components/parameters/transitions"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SpecBatchRequest"}
          application/yaml:
            schema: {$ref: "#/components/schemas/SpecBatchRequest"}
      responses:
        "200":
          description: A result for each item.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/BatchReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/UnknownSpec"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /v1/specs/{name}/admit:
    post:
      operationId: admit
      tags: [specs]
      summary: Run a Spec as a mutating admission webhook
      description: The target is `request.object`, and the source is the rest of `request`. A run that fails denies, with status 200.
      parameters:
      - {name: name, in: path, required: true, schema: {type: string}}
      - $ref: "#/components/parameters/enforce"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AdmissionRequest"}
          application/yaml:
            schema: {$ref: "#/components/schemas/AdmissionRequest"}
      responses:
        "200":
          description: The verdict.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AdmissionReply"}
            application/yaml:
              schema: {$ref: "#/components/schemas/AdmissionReply"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/UnknownSpec"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "503": {$ref: "#/components/responses/Overloaded"}
        default: {$ref: "#/components/responses/OtherProblem"}

  /healthz:
    get:
      operationId: health
      tags: [service]
      summary: Whether the process is alive
      security: []
      responses:
        "200": {$ref: "#/components/responses/Text"}
  /readyz:
    get:
      operationId: readiness
      tags: [service]
      summary: Whether the server wants requests
      description: It fails from the moment that the server is told to stop.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Text"}
        "503": {$ref: "#/components/responses/Overloaded"}
  /metrics:
    get:
      operationId: metrics
      tags: [service]
      summary: Metrics, in Prometheus's format
      security: []
      responses:
        "200": {$ref: "#/components/responses/Text"}
  /openapi.yaml:
    get:
      operationId: descriptionYAML
      tags: [service]
      summary: This description
      security: []
      responses:
        "200":
          description: The description.
          content:
            application/yaml:
              schema: {type: object}
  /openapi.json:
    get:
      operationId: descriptionJSON
      tags: [service]
      summary: This description, as JSON
      security: []
      responses:
        "200":
          description: The description.
          content:
            application/json:
              schema: {type: object}

components:
  securitySchemes:
    bearerToken:
      type: http
      scheme: bearer
      description: Needed only when the server was started with `--token-file`.

  parameters:
    traceLevel:
      name: trace
      in: query
      description: How much of the trace to return. `summary` holds no document value, in messages either.
      schema: {type: string, enum: [full, summary, none], default: full}
    batchTraceLevel:
      name: trace
      in: query
      description: How much of each item's trace to return.
      schema: {type: string, enum: [full, summary, none], default: none}
    enforce:
      name: enforce
      in: query
      description: With `false`, allow every object unchanged, and say in `warnings` what would have been done.
      schema: {type: boolean, default: true}
    strict:
      name: strict
      in: query
      description: Fail on any warning.
      schema: {type: boolean, default: false}
    secrets:
      name: secrets
      in: query
      description: With `show`, the trace, changes and messages hold the values of secrets, and not `(secret)`.
      schema: {type: string, enum: [hide, show], default: hide}
    withDiff:
      name: diff
      in: query
      description: Add `diff`, the RFC 6902 patch from what was sent to what is returned. A stream has none.
      schema: {type: boolean, default: false}
    withChanges:
      name: changes
      in: query
      description: Add `changes`, the net difference in the target, with the step that made each.
      schema: {type: boolean, default: false}
    format:
      name: format
      in: query
      description: Give `patch` in the place of `changes`. A JSON Patch tests what it touches, and so fails on a document that has moved on.
      schema: {type: string, enum: [changes, json-patch, merge-patch], default: changes}
    timings:
      name: timings
      in: query
      description: Add `durationNanos` to each trace entry.
      schema: {type: boolean, default: false}
    withObjects:
      name: objects
      in: query
      description: With `false`, stop at `desired`, and return no `object`, `action` or `diff`.
      schema: {type: boolean, default: true}
    settle:
      name: settle
      in: query
      description: Repeat the reconcile until nothing changes, 10 times at most.
      schema: {type: boolean, default: false}
    simulate:
      name: simulate
      in: query
      description: Settle, and play the provider. Each resource comes back ready, with a made-up status and connection details.
      schema: {type: boolean, default: false}
    transitions:
      name: transitions
      in: query
      description: Also run a CRD's `oldSelf` rules, with the target as sent for the old object.
      schema: {type: boolean, default: false}
    withOrigins:
      name: origins
      in: query
      description: Say which patch, base or line of a template wrote each field of each desired resource.
      schema: {type: boolean, default: false}

  responses:
    Text:
      description: Plain text.
      content:
        text/plain:
          schema: {type: string}
    BadRequest:
      description: "`malformed_body`: not JSON or YAML, or a duplicate key. `invalid_request`: it breaks this description, or holds a spec or schema that can never work."
      content: &problem
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthorized:
      description: "`unauthorized`: the bearer token or client certificate is missing or wrong."
      content: *problem
    Forbidden:
      description: "`forbidden`: a browser sent the request from a site, or to a host, that `--cors-origins` does not list; or the Spec does not list this caller."
      content: *problem
    UnknownSpec:
      description: "`not_found`: the server holds no Spec of this name."
      content: *problem
    Conflict:
      description: "`conflict`: an apply met another manager's fields, or the sides of a merge disagree."
      content: *problem
    TooLarge:
      description: "`too_large`: the body is past its limit."
      content: *problem
    UnsupportedMediaType:
      description: "`unsupported_media_type`: the content type or encoding is not one that the route takes."
      content: *problem
    Unprocessable:
      description: |
        - `blocked`: a `Required` field is missing; try again when it is there.
        - `step_failed`: a step could not run on these documents.
        - `encrypted`: a step would change a document that SOPS has encrypted.
        - `forbidden_write`: a step changed what `allowWrites` or `denyWrites` forbids.
        - `assertion_failed`: an `Assert` step is false.
        - `schema_violation`: a document breaks its schema.
        - `strict_warning`: there was a warning under `strict=true`.
        - `unsupported_function`: a pipeline names a function that Patchbay cannot run.
        - `function_failed`: a function gave a fatal result.
        - `limit_exceeded`: the message names the limit and its setting.
      content: *problem
    Overloaded:
      description: "`overloaded`: the server is full or stopping; try again."
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content: *problem
    OtherProblem:
      description: "`not_found` (404), `method_not_allowed` (405), `request_timeout` (408) for a body that came too slowly, or `internal` (500) for a defect."
      content: *problem

  schemas:
    Document:
      description: Any JSON value.
      nullable: true
    Object:
      description: Any JSON object.
      type: object
      nullable: true
      additionalProperties: true
    Objects:
      description: A list of objects. It may also be sent as a `kind` `List`, a single object, or a `---` stream.
      type: array
      nullable: true
      items: {type: object, additionalProperties: true}
    File:
      type: string
      format: binary
      example: ""
    Files:
      type: array
      example: [""]
      items: {$ref: "#/components/schemas/File"}

    PatchRequest:
      type: object
      required: [spec]
      additionalProperties: false
      properties: &patchFields
        source:
          description: Any JSON value. It plays Crossplane's composite, and may be left out unless a step needs it.
          nullable: true
        target:
          description: Any JSON value; `{}` if left out. It plays the composed resource, or the live object.
          nullable: true
        targetText:
          description: |
            In the place of `target`, the text of a YAML or JSON file. Each document of a stream or a `List` is patched
            alone, and the reply has the same text with only the changed values moved.
          type: string
          nullable: true
        select:
          description: Only the documents that one of these fits are patched; all if it is left out.
          type: array
          nullable: true
          minItems: 1
          items: {$ref: "#/components/schemas/KrmSelector"}
        aliases:
          description: Whether the aliases in `targetText` keep their value when their anchor changes, or follow it. `keep` if left out.
          type: string
          enum: [keep, follow]
        wholeLists:
          description: Patch a `List` itself. Otherwise, in `targetText` or with `select`, its items are patched one by one.
          type: boolean
        environment: {$ref: "#/components/schemas/Object"}
        spec: {$ref: "#/components/schemas/Spec"}
        allowWrites: {$ref: "#/components/schemas/AllowWrites"}
        denyWrites: {$ref: "#/components/schemas/DenyWrites"}
        redact: {$ref: "#/components/schemas/Redact"}
        schemas: {$ref: "#/components/schemas/Schemas"}
    PatchBatchRequest:
      type: object
      required: [spec, items]
      additionalProperties: false
      properties:
        <<: *patchFields
        items: {$ref: "#/components/schemas/BatchItems"}
    SpecBatchRequest:
      type: object
      required: [items]
      additionalProperties: false
      properties:
        items: {$ref: "#/components/schemas/BatchItems"}
    BatchItems:
      description: Each gives documents in the place of the request's.
      type: array
      items: {$ref: "#/components/schemas/SpecRequest"}
    SpecRequest:
      description: Documents, as in a patch request. One that the Spec fixes cannot be sent.
      type: object
      additionalProperties: false
      properties:
        source: {$ref: "#/components/schemas/Document"}
        target: {$ref: "#/components/schemas/Document"}
        targetText: {type: string, nullable: true}
        environment: {$ref: "#/components/schemas/Object"}
    SpecFile:
      description: A file of `--spec-dir`.
      type: object
      required: [apiVersion, kind, metadata, spec]
      additionalProperties: false
      properties:
        apiVersion: {type: string, enum: [patchbay.dev/v1]}
        kind: {type: string, enum: [Spec]}
        metadata:
          type: object
          required: [name]
          additionalProperties: true
          properties:
            name: {type: string, pattern: "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"}
        description: {type: string}
        spec: {$ref: "#/components/schemas/Spec"}
        schemas: {$ref: "#/components/schemas/Schemas"}
        allowWrites: {$ref: "#/components/schemas/AllowWrites"}
        denyWrites: {$ref: "#/components/schemas/DenyWrites"}
        select: {type: array, minItems: 1, items: {$ref: "#/components/schemas/KrmSelector"}}
        redact: {$ref: "#/components/schemas/Redact"}
        strict: {type: boolean}
        source: {$ref: "#/components/schemas/Document"}
        target: {$ref: "#/components/schemas/Document"}
        environment: {$ref: "#/components/schemas/Object"}
        trace: {type: string, enum: [full, summary, none]}
        callers: {type: array, minItems: 1, items: {type: string, minLength: 1}}
        example: {$ref: "#/components/schemas/SpecRequest"}
    AdmissionRequest:
      description: An AdmissionReview, as an API server sends it.
      type: object
      required: [apiVersion, kind, request]
      additionalProperties: true
      properties:
        apiVersion: {type: string, enum: [admission.k8s.io/v1]}
        kind: {type: string, enum: [AdmissionReview]}
        request:
          type: object
          required: [uid]
          additionalProperties: true
          properties:
            uid: {type: string}
            object: {$ref: "#/components/schemas/Object"}
    Schemas:
      description: The source is checked as sent, and the target as patched.
      type: object
      nullable: true
      additionalProperties: false
      properties:
        source: {$ref: "#/components/schemas/Schema"}
        target: {$ref: "#/components/schemas/Schema"}
    Schema:
      description: |
        A JSON Schema (draft 4 to 2020-12), an OpenAPI 3.0 schema object, a CRD or an XRD. Or the string `kubernetes`,
        for the field names and types of the built-in kinds; `kubernetes:apps/v1/Deployment` names one of them.
        Or a part of an OpenAPI 3.0 or 3.1 document: `{document, operation}` for that `operationId`'s request body,
        `{document, operation, response}` for its reply of that status, or `{document, pointer}`, in a JSON Schema too.
      nullable: true
    Spec:
      description: The steps to run. A bare list stands for `{patches}`.
      oneOf:
      - $ref: "#/components/schemas/SpecObject"
      - $ref: "#/components/schemas/StepList"
    SpecObject:
      type: object
      required: [patches]
      additionalProperties: false
      properties:
        patches: {$ref: "#/components/schemas/Steps"}
        patchSets: {$ref: "#/components/schemas/PatchSets"}
    StepList:
      type: array
      items: {$ref: "#/components/schemas/TypedStep"}
    Steps:
      type: array
      nullable: true
      items: {$ref: "#/components/schemas/TypedStep"}
    PatchSets:
      description: Of two sets with one name, the later counts.
      type: array
      nullable: true
      items: {$ref: "#/components/schemas/PatchSet"}
    PatchSet:
      description: Steps that a step of type `PatchSet` runs in its place. A set cannot hold a set.
      type: object
      required: [name]
      additionalProperties: false
      properties:
        name: {type: string, minLength: 1}
        patches: {$ref: "#/components/schemas/Steps"}

    Step:
      description: One step. Its `type` decides which of the other fields it takes.
      type: object
      additionalProperties: false
      properties:
        type:
          description: "`FromCompositeFieldPath` if left out. The composite is the source; a `To...` step reads the target."
          type: string
          enum:
          - FromCompositeFieldPath
          - ToCompositeFieldPath
          - FromEnvironmentFieldPath
          - ToEnvironmentFieldPath
          - CombineFromComposite
          - CombineToComposite
          - CombineFromEnvironment
          - CombineToEnvironment
          - PatchSet
          - JSONPatch
          - MergePatch
          - StrategicMergePatch
          - ServerSideApply
          - ThreeWayMerge
          - SearchReplace
          - Set
          - Remove
          - Move
          - Assert
        name: &name
          description: Repeated in the step's trace entry.
          type: string
        when: &when
          description: A CEL condition over `source`, `target` and `environment`. False skips the step.
          type: string
        forEach: &forEach
          description: A field path, which may have wildcards and selectors. The step's target is each value that it names.
          type: string
          example: "spec.containers[*]"
        where: &where
          description: Field paths with their values. The step's target is each object, at any depth, that has them all.
          type: object
          minProperties: 1
          additionalProperties: true
          example: {repository: example/shop}
        within: &within {$ref: "#/components/schemas/Within"}
        allowWrites: &allowWrites {$ref: "#/components/schemas/AllowWrites"}
        denyWrites: &denyWrites {$ref: "#/components/schemas/DenyWrites"}
        fromFieldPath: &fromFieldPath
          description: The field to read, such as `spec.ports[0].name`, `metadata.labels[example.org/tier]` or `env.[name=REGION].value`.
          type: string
          nullable: true
        default: &default
          description: Stands in for an absent `fromFieldPath`, before the transforms. `""` and null are not absent.
          nullable: true
        toFieldPath: &toFieldPath
          description: The field to write; `fromFieldPath` if left out. `[*]` covers every item or key; a copy writes only where the whole path exists.
          type: string
          nullable: true
          minLength: 1
        combine: &combine {$ref: "#/components/schemas/Combine"}
        transforms: &transforms
          type: array
          nullable: true
          items: {$ref: "#/components/schemas/Transform"}
        policy: &policy {$ref: "#/components/schemas/Policy"}
        value: &value
          description: For `Set`. What to write at `toFieldPath`; null is a value too.
          nullable: true
        expression: &expression
          description: CEL over `source`, `target` and `environment`. For `Set`, the value. For `Assert`, a condition, which may also name `original`, the target as sent.
          type: string
        ifAbsent: &ifAbsent
          description: For `Set`. Write only where the field is missing or null.
          type: boolean
        fieldPath: &fieldPath
          description: For `Remove`. A field path, which may have wildcards and selectors.
          type: string
        message: &message
          description: For `Assert`. The error's message if the expression is false.
          type: string
        patchSetName: &patchSetName
          description: For `PatchSet`.
          type: string
          nullable: true
        patch: &patch
          description: For `JSONPatch`, `MergePatch`, `StrategicMergePatch` and `ServerSideApply`, and the edited document of a `ThreeWayMerge`. If left out, it is the source, or the part of it at `fromFieldPath`.
          nullable: true
        base: &base
          description: For `ThreeWayMerge`. The document that both the edited one and the target started from.
          nullable: true
        baseFieldPath: &baseFieldPath
          description: For `ThreeWayMerge`, in the place of `base`. Where that stands in the source.
          type: string
        manager: &manager
          description: For `ServerSideApply`; `patchbay` if left out.
          type: string
          minLength: 1
          maxLength: 128
        force: &force
          description: Have a `ServerSideApply` take the fields that another manager owns, or the edited document of a `ThreeWayMerge` win a conflict.
          type: boolean
        byPath: &byPath
          description: For `SearchReplace`. A path in which `*` is one element and `**` any number.
          type: string
        byValue: &byValue
          description: For `SearchReplace`. A scalar's whole text.
          type: string
        byValueRegex: &byValueRegex
          description: For `SearchReplace`. A regexp that must match a scalar's whole text.
          type: string
        putValue: &putValue
          description: For `SearchReplace`. The new value; `${1}` is a group of `byValueRegex`.
          type: string
        match: &match
          description: For `SearchReplace`. `all`, the default, joins the matchers with AND, and `any` with OR.
          type: string
          enum: [all, any]
    TypedStep:
      description: A `Step` with only the fields that its `type` takes.
      # Go has no unions, so its clients get the Step, which this reference keeps in their code. The server checks by it too.
      x-go-type: Step
      not: {not: {$ref: "#/components/schemas/Step"}}
      oneOf:
      - title: Copy
        <<: &closed {type: object, additionalProperties: false}
        required: [fromFieldPath]
        properties:
          type: {type: string, enum: [FromCompositeFieldPath, ToCompositeFieldPath, FromEnvironmentFieldPath, ToEnvironmentFieldPath]}
          <<: &everyStep {name: *name, when: *when, forEach: *forEach, where: *where, within: *within, allowWrites: *allowWrites, denyWrites: *denyWrites}
          fromFieldPath: *fromFieldPath
          default: *default
          toFieldPath: *toFieldPath
          transforms: *transforms
          policy: *policy
      - title: Combine
        <<: *closed
        required: [type, combine, toFieldPath]
        properties:
          type: {type: string, enum: [CombineFromComposite, CombineToComposite, CombineFromEnvironment, CombineToEnvironment]}
          <<: *everyStep
          combine: *combine
          toFieldPath: *toFieldPath
          transforms: *transforms
          policy: *policy
      - title: PatchSet
        <<: *closed
        required: [type, patchSetName]
        properties:
          type: {type: string, enum: [PatchSet]}
          <<: *everyStep
          patchSetName: *patchSetName
      - title: Patch
        <<: *closed
        required: [type]
        properties:
          type: {type: string, enum: [JSONPatch, MergePatch, StrategicMergePatch]}
          <<: *everyStep
          patch: *patch
          fromFieldPath: *fromFieldPath
          default: *default
          policy: *policy
      - title: ServerSideApply
        <<: *closed
        required: [type]
        properties:
          type: {type: string, enum: [ServerSideApply]}
          <<: *everyStep
          patch: *patch
          fromFieldPath: *fromFieldPath
          default: *default
          policy: *policy
          manager: *manager
          force: *force
      - title: ThreeWayMerge
        <<: *closed
        required: [type]
        properties:
          type: {type: string, enum: [ThreeWayMerge]}
          <<: *everyStep
          patch: *patch
          fromFieldPath: *fromFieldPath
          default: *default
          policy: *policy
          base: *base
          baseFieldPath: *baseFieldPath
          force: *force
      - title: SearchReplace
        <<: *closed
        required: [type]
        properties:
          type: {type: string, enum: [SearchReplace]}
          <<: *everyStep
          byPath: *byPath
          byValue: *byValue
          byValueRegex: *byValueRegex
          putValue: *putValue
          match: *match
      - title: Set
        <<: *closed
        required: [type, toFieldPath]
        properties:
          type: {type: string, enum: [Set]}
          <<: *everyStep
          toFieldPath: *toFieldPath
          value: *value
          expression: *expression
          ifAbsent: *ifAbsent
          policy: *policy
      - title: Remove
        <<: *closed
        required: [type, fieldPath]
        properties:
          type: {type: string, enum: [Remove]}
          <<: *everyStep
          fieldPath: *fieldPath
          policy: *policy
      - title: Move
        <<: *closed
        required: [type, fromFieldPath, toFieldPath]
        properties:
          type: {type: string, enum: [Move]}
          <<: *everyStep
          fromFieldPath: *fromFieldPath
          default: *default
          toFieldPath: *toFieldPath
          policy: *policy
      - title: Assert
        <<: *closed
        required: [type, expression]
        properties:
          type: {type: string, enum: [Assert]}
          <<: *everyStep
          expression: *expression
          message: *message
          policy: *policy
    Within:
      description: The step's target is the JSON or YAML document inside this string, which is edited as text.
      type: object
      required: [fieldPath]
      additionalProperties: false
      properties:
        fieldPath: {type: string, example: "data[config.json]"}
        encoding: {type: string, enum: [base64], description: For the data of a Secret.}
    AllowWrites:
      description: Field paths. A step may change the target only at or below one of them; an empty list allows nothing.
      type: array
      items: {type: string}
      example: [spec.replicas, "spec.containers.[name=app].env"]
    DenyWrites:
      description: Field paths. A step may change nothing at or below one of them.
      type: array
      items: {type: string}
      example: ["spec.containers[*].securityContext"]
    Redact:
      description: Field paths, in any document, of more values to treat as secrets.
      type: array
      nullable: true
      items: {type: string}
      example: ["env.[name=TOKEN].value"]
    Policy:
      type: object
      nullable: true
      additionalProperties: false
      properties:
        fromFieldPath:
          description: A missing field skips an `Optional` step, the default, and blocks a `Required` one.
          type: string
          enum: [Optional, Required]
        toFieldPath:
          description: How the value joins the one that is there; `Replace` if left out. `MergeObject` and `AppendArray` are older spellings.
          type: string
          enum: [Replace, MergeObjects, MergeObjectsAppendArrays, ForceMergeObjects, ForceMergeObjectsAppendArrays, MergeObject, AppendArray]
        mergeOptions:
          description: The merge policy of classic Compositions. It outranks `toFieldPath`.
          type: object
          nullable: true
          additionalProperties: false
          properties:
            keepMapValues: {type: boolean}
            appendSlice: {type: boolean}
    Combine:
      description: Formats several fields into one string. One missing variable skips or blocks the step.
      type: object
      nullable: true
      required: [variables, strategy]
      additionalProperties: false
      properties:
        variables:
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/CombineVariable"}
        strategy: {type: string, enum: [string]}
        string:
          type: object
          required: [fmt]
          additionalProperties: false
          properties:
            fmt: {type: string, description: A Go format with a verb for each variable.}
    CombineVariable:
      type: object
      required: [fromFieldPath]
      additionalProperties: false
      properties:
        fromFieldPath: {type: string}
        default: {$ref: "#/components/schemas/Document"}

    Transform:
      description: The settings stand in the field that `type` names.
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [map, match, math, string, convert, cel]}
        map:
          description: The output for each input string. Any other input fails.
          type: object
          nullable: true
          minProperties: 1
          additionalProperties: true
        match: {$ref: "#/components/schemas/MatchTransform"}
        math: {$ref: "#/components/schemas/MathTransform"}
        string: {$ref: "#/components/schemas/StringTransform"}
        convert: {$ref: "#/components/schemas/ConvertTransform"}
        cel: {$ref: "#/components/schemas/CELTransform"}
    MatchTransform:
      description: The result of the first pattern that fits a string.
      type: object
      nullable: true
      required: [patterns]
      additionalProperties: false
      properties:
        patterns:
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/MatchPattern"}
        fallbackValue:
          description: The output when nothing fits; null if left out.
          nullable: true
        fallbackTo: {type: string, enum: [Value, Input]}
    MatchPattern:
      type: object
      additionalProperties: false
      properties:
        type: {type: string, enum: [literal, regexp], description: "`literal` if left out."}
        literal: {type: string}
        regexp: {type: string, description: "In Go's syntax, not anchored."}
        result: {$ref: "#/components/schemas/Document"}
    MathTransform:
      type: object
      nullable: true
      additionalProperties: false
      properties:
        type: {type: string, enum: [Multiply, ClampMin, ClampMax], description: "`Multiply` if left out."}
        multiply: {type: integer}
        clampMin: {type: integer}
        clampMax: {type: integer}
    StringTransform:
      type: object
      nullable: true
      additionalProperties: false
      properties:
        type:
          description: "`Format` if left out."
          type: string
          enum: [Format, Convert, TrimPrefix, TrimSuffix, Regexp, Join, Replace]
        fmt: {type: string, description: A Go format with one verb.}
        convert:
          type: string
          enum: [ToUpper, ToLower, ToBase64, FromBase64, ToJson, ToSha1, ToSha256, ToSha512, ToAdler32]
        trim: {type: string, description: The prefix or suffix to remove once.}
        regexp:
          type: object
          required: [match]
          additionalProperties: false
          properties:
            match: {type: string, minLength: 1}
            group: {type: integer, minimum: 0, description: The whole match if left out.}
        join:
          type: object
          additionalProperties: false
          properties:
            separator: {type: string}
        replace:
          type: object
          required: [search]
          additionalProperties: false
          properties:
            search: {type: string, minLength: 1}
            replace: {type: string}
    ConvertTransform:
      type: object
      nullable: true
      required: [toType]
      additionalProperties: false
      properties:
        toType: {type: string, enum: [string, int, int64, float64, bool, object, array]}
        format:
          description: "`quantity` reads a string such as `500m` as a float64, and `json` one as an object or array."
          type: string
          enum: [none, quantity, json]
    CELTransform:
      type: object
      nullable: true
      required: [expression]
      additionalProperties: false
      properties:
        expression:
          description: Over `value`, `source`, `target` and `environment`. It has `fromJSON`, `toJSON`, `fromYAML` and `toYAML`.
          type: string

    PatchReply:
      description: It always has `target`, unless `targetText` held several documents or none.
      type: object
      example:
        target: {region: eu-west-1}
        trace:
        - step: 0
          pointer: /spec/patches/0
          type: FromCompositeFieldPath
          status: applied
          reads: [{document: source, path: spec.region, found: true, value: eu-west-1}]
          writes: [{document: target, path: region, op: add, after: eu-west-1}]
      additionalProperties: false
      properties: &replyFields
        revision: {type: string, description: "From a Spec: a hash of it and its schemas."}
        target: {$ref: "#/components/schemas/Document"}
        targetText: {type: string, description: Present when the request had it.}
        source:
          description: Present only when a step wrote to it, and one document was patched.
          nullable: true
        environment:
          description: Present only when a step wrote to it.
          type: object
          additionalProperties: true
        diff: {$ref: "#/components/schemas/Diff"}
        changes: {$ref: "#/components/schemas/Changes"}
        trace: {$ref: "#/components/schemas/Trace"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        notes: {$ref: "#/components/schemas/Notes"}
    BatchReply:
      type: object
      required: [results]
      additionalProperties: false
      properties:
        revision: {type: string, description: "From a Spec: a hash of it and its schemas."}
        results: {type: array, items: {$ref: "#/components/schemas/BatchResult"}}
    BatchResult:
      description: A patch reply, or only `error`.
      type: object
      additionalProperties: false
      properties:
        <<: *replyFields
        error: {$ref: "#/components/schemas/Problem"}
    SpecList:
      type: object
      required: [specs]
      additionalProperties: false
      properties:
        specs:
          type: array
          items:
            type: object
            required: [name, description, revision]
            additionalProperties: false
            properties: {name: {type: string}, description: {type: string}, revision: {type: string}}
    AdmissionReply:
      description: An AdmissionReview, as an API server reads it.
      type: object
      required: [apiVersion, kind, response]
      additionalProperties: false
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        response:
          type: object
          required: [uid, allowed]
          additionalProperties: false
          properties:
            uid: {type: string}
            allowed: {type: boolean}
            status:
              type: object
              properties: {code: {type: integer}, reason: {type: string}, message: {type: string}}
            patchType: {type: string}
            patch: {type: string, format: byte}
            warnings: {type: array, items: {type: string}}
    Diff:
      description: An RFC 6902 patch.
      type: array
      items: {$ref: "#/components/schemas/DiffOperation"}
    DiffOperation:
      type: object
      required: [op, path]
      additionalProperties: false
      properties:
        op: {type: string, description: "`add`, `replace`, `remove` or `move`."}
        from: {type: string}
        path: {type: string}
        value: {$ref: "#/components/schemas/Document"}
    Changes:
      description: In the order of the old document, with the additions to an object or a list after its other changes.
      type: array
      items: {$ref: "#/components/schemas/Change"}
    Change:
      type: object
      required: [op, path]
      additionalProperties: false
      properties:
        op: {type: string, description: "`add`, `replace`, `remove`, or `move` for an item that changed its place among the others."}
        path: {type: string, description: "A field path, such as `env.[name=LOG].value`. An index is the old one, unless the item is new."}
        before: {$ref: "#/components/schemas/Document"}
        after: {$ref: "#/components/schemas/Document"}
        beforeText: {type: string, description: "With `afterText`, where only a YAML spelling or tag differs, which JSON cannot show."}
        afterText: {type: string}
        step: {type: integer, description: "In a patch, the position of the last step that wrote there, from 0, with patch sets expanded."}
        targetIndex: {type: integer, description: As in the trace.}
    CompareRequest:
      type: object
      required: [before, after]
      additionalProperties: false
      properties:
        before: {$ref: "#/components/schemas/Document"}
        after: {$ref: "#/components/schemas/Document"}
        schema: {$ref: "#/components/schemas/Schema"}
        redact: {$ref: "#/components/schemas/Redact"}
    CompareReply:
      type: object
      required: [equal]
      additionalProperties: false
      properties:
        equal: {type: boolean}
        changes: {$ref: "#/components/schemas/Changes"}
        patch:
          description: With `format`. It holds the true values of secrets.
          nullable: true
    Trace:
      description: One entry for each step, with patch sets expanded. In a render, each call of another function has one of type `Function`.
      type: array
      items: {$ref: "#/components/schemas/TraceEntry"}
    TraceEntry:
      type: object
      required: [step, pointer, type, status]
      additionalProperties: false
      properties:
        step: {type: integer, description: The position in the trace.}
        name: {type: string}
        targetIndex: {type: integer, description: "With `targetText` or `select`, which document or item of a `List`, from 0."}
        pipelineStep: {type: string, description: In a render.}
        resource: {type: string, description: In a render.}
        nestedIn:
          description: For a step of a nested XR, the names of the resources that lead to that XR.
          type: array
          items: {type: string}
        pointer: {type: string, description: Where the step is written in the request.}
        type: {type: string}
        status: {type: string, description: "`applied`, `skipped`, `blocked` or `failed`."}
        code:
          description: Why the step was not applied; `source_missing`, `condition_false`, `not_observed`, `wildcard_on_null`, `no_match`, `already_set`, `encrypted`, or the code of the error.
          type: string
        message: {type: string}
        reads:
          type: array
          items: {$ref: "#/components/schemas/TraceRead"}
        transforms:
          type: array
          items: {$ref: "#/components/schemas/TraceTransform"}
        writes:
          type: array
          items: {$ref: "#/components/schemas/TraceWrite"}
        durationNanos: {type: integer, format: int64}
    TraceRead:
      type: object
      required: [document, path, found]
      additionalProperties: false
      properties:
        document: {type: string, description: "`source`, `target` or `environment`; for a function `observed`, `desired`, `context`, `requiredResources` or `credentials`."}
        path: {type: string, description: Empty for the whole document.}
        within: {type: string, description: The path of the string that holds the document which `path` is in.}
        found: {type: boolean}
        missingAt: {type: string, description: The shortest part of the path that is absent.}
        value: {$ref: "#/components/schemas/Document"}
        default:
          description: What stood in for the missing field.
          nullable: true
    TraceTransform:
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string}
        output: {$ref: "#/components/schemas/Document"}
    TraceWrite:
      description: "`before` and `after` are present exactly when there was, or is, a value, null included."
      type: object
      required: [document, path, op]
      additionalProperties: false
      properties:
        document: {type: string}
        path: {type: string, description: A concrete field path; empty for the whole document.}
        within: {type: string, description: The path of the string that holds the document which `path` is in.}
        op: {type: string, description: "`add`, `replace`, `remove`, or `none` if the value was there already."}
        before: {$ref: "#/components/schemas/Document"}
        after: {$ref: "#/components/schemas/Document"}
    Warnings:
      description: Present only when there are any.
      type: array
      items: {$ref: "#/components/schemas/Warning"}
    Notes:
      description: Advice that never fails a request, even a strict one. Present only when there is any.
      type: array
      items: {$ref: "#/components/schemas/Warning"}
    Warning:
      type: object
      required: [code, message, pointer]
      additionalProperties: false
      properties:
        code:
          description: |
            `near_miss`, `overwritten`, `empty_value_replaced`, `no_match`, `lossy_merge`, `unknown_field`, `schema_missing`,
            `managed_fields_missing`, `required_ignored`, `ignored_write`, `readiness_unknown`, `trace_truncated`,
            `no_value`, `function_defect`, `duplicate_name`, `overridden`, `metadata_dropped` or `encrypted`.
            The note of a patch is `anchor_changed`. The notes of a render are
            `not_portable`, `not_repeatable`, `retyped`, `observed_ignored` and `not_composed`.
          type: string
        message: {type: string}
        pointer: {type: string}
        line: {type: integer, description: "From 1, inside the text at the pointer."}
        column: {type: integer}
        related: {$ref: "#/components/schemas/RelatedPlaces"}

    Problem:
      description: An RFC 9457 problem. It never carries a target.
      type: object
      required: [type, title, status, detail, code, errors]
      example:
        {type: "about:blank", title: Bad Request, status: 400, detail: "/spec: spec is required", code: invalid_request,
          errors: [{pointer: /spec, message: spec is required}]}
      additionalProperties: false
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: "The first fault, and how many more there are."}
        code: {type: string}
        errors:
          description: Every fault that was found, up to 50.
          type: array
          items: {$ref: "#/components/schemas/Fault"}
        conflicts:
          type: array
          items: {$ref: "#/components/schemas/FieldConflict"}
        trace: {$ref: "#/components/schemas/Trace"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        notes: {$ref: "#/components/schemas/Notes"}
    Fault:
      type: object
      required: [pointer, message]
      additionalProperties: false
      properties:
        pointer: {type: string, description: A JSON Pointer into the request.}
        message: {type: string}
        path: {type: string, description: "For `forbidden_write`, the field that the step would change."}
        line: {type: integer, description: "For a fault in the syntax, from 1."}
        column: {type: integer}
        related: {$ref: "#/components/schemas/RelatedPlaces"}
    RelatedPlaces:
      description: Other places in the request that bear on a fault.
      type: array
      items: {$ref: "#/components/schemas/RelatedPlace"}
    RelatedPlace:
      type: object
      required: [relation, pointer]
      additionalProperties: false
      properties:
        relation:
          description: "`field` for the field at fault, `writer` for the step that wrote the value, or `other`."
          type: string
        pointer: {type: string}
    FieldConflict:
      type: object
      required: [path]
      additionalProperties: false
      properties:
        manager: {type: string, description: In an apply.}
        path: {type: string, description: "In an apply, as the API server prints it. In a merge, as a change has it."}

    RenderRequest:
      type: object
      required: [composition]
      additionalProperties: false
      properties:
        composition: {$ref: "#/components/schemas/Composition"}
        composite:
          description: The XR as observed. It may be left out when there is a claim.
          type: object
          nullable: true
          additionalProperties: true
        claim:
          description: A claim needs `definition`.
          type: object
          nullable: true
          additionalProperties: true
        definition:
          description: The XRD. Its defaults are filled in and its schema is checked.
          type: object
          nullable: true
          additionalProperties: true
        redact: {$ref: "#/components/schemas/Redact"}
        observed: {$ref: "#/components/schemas/Objects"}
        observedConnectionDetails:
          description: By resource name, each key's value in base64.
          type: object
          nullable: true
          additionalProperties:
            type: object
            additionalProperties: {type: string}
        environment: {$ref: "#/components/schemas/Object"}
        crds: {$ref: "#/components/schemas/Objects"}
        functions:
          description: "`Function` objects. A step's function is known by its package, else by the `apiVersion` of its input, else by its name."
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
        requiredResources:
          description: What else the cluster holds, such as EnvironmentConfigs and connection Secrets. If it is left out, `environment` stands for the EnvironmentConfigs.
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
        credentials:
          description: The Secrets that the steps' `credentials` name.
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
        context:
          description: The pipeline's first context. `environment` is short for its key `apiextensions.crossplane.io/environment`.
          type: object
          nullable: true
          additionalProperties: true
        seed:
          description: Makes the random values of templates repeat.
          type: string
          nullable: true
        now:
          description: The clock of templates, in RFC 3339.
          type: string
          nullable: true
        compositions:
          description: Further Compositions. A rendered resource that one of them composes is rendered in turn.
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
        definitions:
          description: Further XRDs, for nested XRs.
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
    Composition:
      description: A Crossplane Composition, with a pipeline or with classic `spec.resources`. Fields that are not listed have no effect.
      type: object
      required: [spec]
      additionalProperties: true
      properties:
        kind: {type: string, enum: [Composition, CompositionRevision]}
        spec: {$ref: "#/components/schemas/CompositionSpec"}
    CompositionSpec:
      type: object
      additionalProperties: true
      properties:
        compositeTypeRef:
          description: The XR must be of this group and kind.
          type: object
          required: [apiVersion, kind]
          additionalProperties: true
          properties:
            apiVersion: {type: string}
            kind: {type: string}
        mode:
          description: If left out, `Pipeline` when there is a pipeline and there are no `resources`.
          type: string
          enum: [Pipeline, Resources]
        pipeline:
          type: array
          nullable: true
          items: {$ref: "#/components/schemas/CompositionStep"}
        resources:
          description: Classic. Each is a `CompositionTemplate`, but names and the types of transforms and connection details may be left out.
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
        patchSets:
          description: Classic. Each is a `PatchSet`.
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
        environment:
          description: Classic. It has `patches`, as in `CompositionResources`, `defaultData`, `environmentConfigs` and `policy`.
          type: object
          nullable: true
          additionalProperties: true
          properties:
            defaultData: {$ref: "#/components/schemas/Object"}
        writeConnectionSecretsToNamespace: {type: string, nullable: true}
    CompositionStep:
      type: object
      required: [step, functionRef]
      additionalProperties: true
      properties:
        step: {type: string}
        functionRef:
          type: object
          required: [name]
          additionalProperties: true
          properties:
            name: {type: string}
        input:
          description: |
            What the function takes. For function-patch-and-transform it is a `CompositionResources`.
          type: object
          nullable: true
          additionalProperties: true
        credentials:
          type: array
          nullable: true
          items:
            type: object
            required: [name]
            additionalProperties: true
            properties:
              name: {type: string}
              source: {type: string, description: Only `Secret` has an effect.}
              secretRef:
                type: object
                nullable: true
                required: [name]
                additionalProperties: true
                properties:
                  namespace: {type: string}
                  name: {type: string}
        requirements:
          description: What the function is given from its first call on.
          type: object
          nullable: true
          additionalProperties: true
          properties:
            requiredResources:
              type: array
              nullable: true
              items: {$ref: "#/components/schemas/CompositionRequirement"}
            requiredSchemas:
              type: array
              nullable: true
              items: {$ref: "#/components/schemas/CompositionRequirement"}
    CompositionRequirement:
      type: object
      required: [requirementName, apiVersion, kind]
      additionalProperties: true
      properties:
        requirementName: {type: string}
        apiVersion: {type: string}
        kind: {type: string}
        namespace: {type: string, nullable: true}
        name: {type: string, nullable: true}
        matchLabels:
          type: object
          nullable: true
          additionalProperties: {type: string}
    CompositionResources:
      description: The input of function-patch-and-transform.
      type: object
      additionalProperties: false
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {$ref: "#/components/schemas/Object"}
        patchSets: {$ref: "#/components/schemas/PatchSets"}
        environment:
          type: object
          nullable: true
          additionalProperties: false
          properties:
            patches: {$ref: "#/components/schemas/Steps"}
        resources:
          type: array
          nullable: true
          items: {$ref: "#/components/schemas/CompositionTemplate"}
        writeConnectionSecretToRef:
          description: Where a v2 XR's connection Secret goes. The patches write `name` and `namespace`.
          type: object
          nullable: true
          additionalProperties: false
          properties:
            name: {type: string}
            namespace: {type: string}
            patches: {$ref: "#/components/schemas/Steps"}
    CompositionTemplate:
      type: object
      required: [name]
      additionalProperties: false
      properties:
        name: {type: string, minLength: 1}
        when:
          description: A CEL condition over `source` (the XR), `target` (the observed resource) and `environment`. False leaves the resource out.
          type: string
        base:
          description: If left out, the template patches what an earlier one of the same name rendered.
          type: object
          nullable: true
          required: [kind]
          additionalProperties: true
          properties:
            kind: {type: string, minLength: 1}
        patches: {$ref: "#/components/schemas/Steps"}
        readinessChecks:
          description: All must pass. With none, the `Ready` condition must be true.
          type: array
          nullable: true
          items: {$ref: "#/components/schemas/CompositionReadinessCheck"}
        connectionDetails:
          type: array
          nullable: true
          items: {$ref: "#/components/schemas/CompositionConnectionDetail"}
    CompositionReadinessCheck:
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [None, NonEmpty, MatchString, MatchInteger, MatchTrue, MatchFalse, MatchCondition]}
        fieldPath: {type: string}
        matchString: {type: string}
        matchInteger: {type: integer}
        matchCondition:
          type: object
          nullable: true
          additionalProperties: false
          properties:
            type: {type: string, description: "`Ready` if left out."}
            status: {type: string, description: "`True` if left out."}
    CompositionConnectionDetail:
      type: object
      required: [name, type]
      additionalProperties: false
      properties:
        name: {type: string, minLength: 1}
        type: {type: string, enum: [FromConnectionSecretKey, FromFieldPath, FromValue]}
        fromConnectionSecretKey: {type: string}
        fromFieldPath: {type: string}
        value: {type: string}

    RenderReply:
      type: object
      required: [composite, resources, environment]
      additionalProperties: false
      properties:
        composite: {$ref: "#/components/schemas/RenderedComposite"}
        claim:
          description: When a claim was sent, unless `objects=false`.
          type: object
          required: [object]
          additionalProperties: false
          properties:
            object: {$ref: "#/components/schemas/Object"}
        resources:
          description: In the order of their templates, and then those that no template names.
          type: array
          items: {$ref: "#/components/schemas/RenderedResource"}
        environment: {$ref: "#/components/schemas/Object"}
        context:
          description: The context as the last function left it.
          type: object
          additionalProperties: true
        results:
          description: What the functions had to say, if anything.
          type: array
          items:
            type: object
            required: [pipelineStep, severity, message]
            additionalProperties: false
            properties:
              pipelineStep: {type: string}
              severity: {type: string, description: "`Normal` or `Warning`."}
              reason: {type: string}
              message: {type: string}
        passes:
          description: With `settle` or `simulate`, how many reconciles ran. The trace is of the last.
          type: integer
        settled:
          description: With `settle` or `simulate`, whether the last reconcile changed nothing.
          type: boolean
        trace: {$ref: "#/components/schemas/Trace"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        notes: {$ref: "#/components/schemas/Notes"}
    RenderedComposite:
      type: object
      required: [desired, ready, connectionDetails]
      additionalProperties: false
      properties:
        desired: {$ref: "#/components/schemas/Object"}
        object: {$ref: "#/components/schemas/Object"}
        ready:
          description: What a function said of the XR. If none did, whether every desired resource is ready.
          type: boolean
        whyNotReady: {type: string}
        unchecked: {type: boolean, description: "No XRD was given, so a cluster may yet refuse the XR."}
        connectionDetails:
          description: Each value is in base64.
          type: object
          additionalProperties: {type: string}
        origins: {$ref: "#/components/schemas/Origins"}
    Origins:
      description: With `origins=true`, what wrote each leaf of `desired`, by its field path. Metadata that Crossplane sets or keeps has none.
      type: object
      additionalProperties:
        type: object
        required: [pointer]
        additionalProperties: false
        properties:
          pointer: {type: string, description: "The patch, base, template or step."}
          line: {type: integer, description: "From 1, inside the text of a template."}
    RenderedResource:
      type: object
      required: [name, status, ready]
      additionalProperties: false
      properties:
        name: {type: string}
        status: {type: string, description: "`rendered`, `blocked`, `invalid`, `skipped` or `deleted`."}
        action: {type: string, description: "`create`, `update`, `delete` or `none`."}
        ready: {type: boolean}
        desired:
          description: What the function returns.
          type: object
          additionalProperties: true
        object:
          description: What the cluster would hold afterwards. An invalid resource stays as it was observed.
          type: object
          additionalProperties: true
        diff: {$ref: "#/components/schemas/Diff"}
        waitingFor:
          description: The `Required` field that blocks the resource, the resource that the sequencer has it wait for, or the one whose refusal ends the reconcile.
          type: object
          additionalProperties: false
          properties:
            document: {type: string, description: "As in the trace: `source` is the XR."}
            path: {type: string}
            resource: {type: string}
        origins: {$ref: "#/components/schemas/Origins"}
        unchecked:
          description: The kind is not built in and no CRD for it was given, so a cluster may yet refuse the resource.
          type: boolean
        children:
          description: The render of a resource that one of `compositions` composes.
          type: object
          required: [composite, resources]
          additionalProperties: false
          properties:
            composite: {$ref: "#/components/schemas/RenderedComposite"}
            resources:
              type: array
              items: {$ref: "#/components/schemas/RenderedResource"}
        errors:
          description: Why the resource is invalid. The pointers lead into the resource.
          type: array
          items: {$ref: "#/components/schemas/Fault"}

    LintRequest:
      description: Either `spec` with `schemas`, or `composition` with `definition`, `crds` and `functions`.
      type: object
      additionalProperties: false
      properties:
        spec: {$ref: "#/components/schemas/Spec"}
        schemas: {$ref: "#/components/schemas/Schemas"}
        composition: {$ref: "#/components/schemas/Composition"}
        definition: {$ref: "#/components/schemas/Object"}
        crds: {$ref: "#/components/schemas/Objects"}
        functions:
          description: Crossplane's `Function` objects. With them, an input that the real function refuses is an error, unless the step runs `function-patchbay`.
          type: array
          nullable: true
          items: {$ref: "#/components/schemas/Object"}
    LintReply:
      type: object
      required: [findings]
      additionalProperties: false
      properties:
        findings:
          type: array
          items: {$ref: "#/components/schemas/Finding"}
    Finding:
      type: object
      required: [severity, code, pointer, message]
      additionalProperties: false
      properties:
        severity: {type: string, description: "`error`, `warning` or `info`."}
        code:
          description: |
            `invalid_request`, `unknown_path`, `unknown_kind`, `type_mismatch`, `schema_violation`, `dependency_cycle`,
            `unmapped_value`, `overwritten`, `unused_patch_set`, `ignored_write`, `not_portable` or `unsupported_function`.
          type: string
        pointer: {type: string}
        line: {type: integer, description: "From 1, inside the text at the pointer."}
        message: {type: string}
        related: {$ref: "#/components/schemas/RelatedPlaces"}

    ResourceList:
      type: object
      required: [items]
      additionalProperties: true
      properties:
        apiVersion: {type: string, description: "`config.kubernetes.io/v1` if left out."}
        kind: {type: string, enum: [ResourceList, List]}
        items:
          type: array
          nullable: true
          items: {type: object, additionalProperties: true}
        functionConfig:
          description: A KrmSearchReplace or a KrmPatch. A fault in it fails the function, and so is told in `results`.
          type: object
          nullable: true
          additionalProperties: true
        results:
          description: In a reply, a KrmResult for each match, write, warning or error. Those of a request are dropped.
          nullable: true

    KrmSearchReplace:
      description: The function config for kpt's search-replace. An empty setting counts as left out.
      type: object
      required: [kind]
      additionalProperties: true
      properties:
        kind: {type: string, enum: [ConfigMap]}
        data:
          description: Each setting is read as text, quoted or not.
          type: object
          nullable: true
          additionalProperties: false
          properties:
            by-value: {nullable: true, description: A scalar's whole text.}
            by-value-regex: {nullable: true, description: A regexp that must match a scalar's whole text.}
            by-path: {nullable: true, description: "A path with dots, in which `*` is one element and `**` any number."}
            by-file-path: {nullable: true, description: A glob that the item's path annotation must match.}
            put-value: {nullable: true, description: "The new value; `${1}` is a group of `by-value-regex`."}
            put-comment: {nullable: true, description: The new line comment.}
            match: {nullable: true, description: "`all`, the default, joins the value and path matchers with AND, and `any` with OR."}

    KrmPatch:
      description: The function config that runs a spec from one item into others.
      type: object
      required: [apiVersion, kind, spec]
      additionalProperties: false
      properties:
        apiVersion: {type: string, enum: [fn.patchbay.dev/v1]}
        kind: {type: string, enum: [Patch]}
        metadata: {$ref: "#/components/schemas/Object"}
        source: {$ref: "#/components/schemas/KrmSelector"}
        targets:
          description: An item that any of these selects is patched, once. Every item if left out.
          type: array
          items: {$ref: "#/components/schemas/KrmSelector"}
        spec: {$ref: "#/components/schemas/Spec"}
        allowWrites: {$ref: "#/components/schemas/AllowWrites"}
        denyWrites: {$ref: "#/components/schemas/DenyWrites"}
        redact: {$ref: "#/components/schemas/Redact"}

    KrmSelector:
      description: Selects the items that have all that it names. As `source`, it must select exactly one.
      type: object
      additionalProperties: false
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        name: {type: string}
        namespace: {type: string}
        labels:
          type: object
          additionalProperties: {type: string}

    KrmResult:
      type: object
      required: [message, severity]
      additionalProperties: false
      properties:
        message: {type: string}
        severity: {type: string, enum: [info, warning, error]}
        resourceRef:
          type: object
          additionalProperties: false
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            name: {type: string}
            namespace: {type: string}
        field:
          type: object
          required: [path]
          additionalProperties: false
          properties:
            path: {type: string}
            currentValue: {description: The scalar that was there.}
            proposedValue: {description: The scalar that was put there.}
        file:
          type: object
          required: [path]
          additionalProperties: false
          properties:
            path: {type: string}
            index: {type: integer}
        tags:
          description: For a warning or an error, its `code`.
          type: object
          additionalProperties: {type: string}

  examples:
    compare:
      summary: One variable added, and one changed
      value:
        before: {env: [{name: MODE, value: fast}, {name: LOG, value: info}]}
        after: {env: [{name: ZONE, value: a}, {name: MODE, value: fast}, {name: LOG, value: debug}]}
    region:
      summary: Copy a region from a composite to a bucket
      value:
        source: {spec: {region: eu-west-1}}
        target: {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket}
        spec:
          patches:
          - {type: FromCompositeFieldPath, fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}
    accountId:
      summary: Take an account id from an ARN, back to the composite
      value:
        source: {}
        target: {status: {atProvider: {arn: "arn:aws:iam::123456789012:policy/reader"}}}
        spec:
          patches:
          - type: ToCompositeFieldPath
            fromFieldPath: status.atProvider.arn
            toFieldPath: status.accountId
            transforms:
            - {type: string, string: {type: Regexp, regexp: {match: "^arn:aws:iam::([0-9]+):", group: 1}}}
    rfcPatches:
      summary: A merge patch, then a JSON Patch
      value:
        target: {replicas: 1, debug: true, args: [serve]}
        spec:
          patches:
          - {type: MergePatch, patch: {replicas: 3, debug: null}}
          - {type: JSONPatch, patch: [{op: add, path: /args/-, value: --verbose}]}
    apply:
      summary: Server-side apply by two managers
      value:
        spec:
          patches:
          - {type: ServerSideApply, manager: ci, patch: {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {tier: web}}}
          - {type: ServerSideApply, manager: ops, patch: {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {owner: ops}}}
    when:
      summary: "when: run a step only in production"
      value:
        source: {spec: {stage: dev, retentionDays: 30}}
        spec:
          patches:
          - {when: source.spec.stage == 'prod', fromFieldPath: spec.retentionDays, toFieldPath: spec.forProvider.backupRetentionPeriod}
    default:
      summary: "default: stand in for an absent field"
      value:
        source: {spec: {}}
        spec:
          patches:
          - {fromFieldPath: spec.storageGB, default: 20, toFieldPath: spec.forProvider.allocatedStorage}
    cel:
      summary: "cel: reshape a list"
      value:
        source: {spec: {subnets: [private-a, private-b]}}
        spec:
          patches:
          - fromFieldPath: spec.subnets
            toFieldPath: spec.forProvider.subnetIdRefs
            transforms:
            - {type: cel, cel: {expression: "value.map(s, {'name': s})"}}
    selector:
      summary: "selector: pick a list item by its key"
      value:
        source: {image: "shop:1.4.3"}
        target: {containers: [{name: proxy, image: "proxy:2"}, {name: app, image: "shop:1.4.2"}]}
        spec:
          patches:
          - {fromFieldPath: image, toFieldPath: "containers.[name=app].image"}
    render:
      summary: A bucket, and a policy that waits for its ARN
      value:
        composite: {apiVersion: example.org/v1, kind: XBucket, metadata: {name: logs}, spec: {region: eu-west-1}}
        composition:
          apiVersion: apiextensions.crossplane.io/v1
          kind: Composition
          metadata: {name: bucket}
          spec:
            compositeTypeRef: {apiVersion: example.org/v1, kind: XBucket}
            resources:
            - name: bucket
              base: {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket}
              patches:
              - {fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}
              - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: status.arn}
            - name: policy
              base: {apiVersion: iam.aws.upbound.io/v1beta1, kind: Policy}
              patches:
              - {fromFieldPath: status.arn, toFieldPath: spec.forProvider.resource, policy: {fromFieldPath: Required}}
    lint:
      summary: A misspelt path
      value:
        spec:
          patches:
          - {fromFieldPath: regoin, toFieldPath: location}
        schemas:
          source: {type: object, additionalProperties: false, properties: {region: {type: string}}}
    krm:
      summary: Set the namespace of every item
      value:
        apiVersion: config.kubernetes.io/v1
        kind: ResourceList
        items:
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: default}}
        functionConfig:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: set-namespace}
          data: {by-path: metadata.namespace, put-value: dev}
