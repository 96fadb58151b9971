# A portal's own API. scale-web.yaml takes its source's schema from here.
openapi: 3.1.0
info: {title: Portal, version: "1"}
paths:
  /web/overrides:
    put:
      operationId: overrideWeb
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [team, overrides]
              properties:
                team: {type: string, pattern: "^[a-z]+$"}
                overrides: {type: object, additionalProperties: true}
      responses:
        "204": {description: The overrides are saved.}
