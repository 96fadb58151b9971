package schema_test

import (
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

func TestChoicesFromDocuments(t *testing.T) {
	for _, entry := range documenttest.ParseFile(t, "testdata/documents.yaml") {
		versions := entry.Get("versions").Items()
		if versions == nil {
			versions = []document.Value{{}}
		}
		for _, version := range versions {
			for _, c := range entry.Get("choices").Items() {
				source := c.Get("choice").With("document", entry.Get("document").With("openapi", version))
				t.Run(entry.Get("name").Str()+" "+version.Str()+" "+c.Get("choice").String(), func(t *testing.T) {
					assertChoice(t, source, c)
				})
			}
		}
	}
}

func assertChoice(t *testing.T, source, want document.Value) {
	t.Helper()
	if phrase := want.Get("refused").Str(); phrase != "" {
		assertRefused(t, source, want.Get("at").Str(), phrase)
		return
	}
	s := compile(t, source)
	for _, c := range want.Get("cases").Items() {
		assertReport(t, check(t, s, c.Get("doc")), c)
	}
}

func TestAWholeOpenAPIDocumentIsRefused(t *testing.T) {
	assertRefused(t, documenttest.Parse(t, "{openapi: 3.1, paths: {/pets: {post: {operationId: addPet}}}}"), "", "Its operations: addPet")
}

func TestOnlyTheChosenPartOfADocumentCounts(t *testing.T) {
	source := documenttest.Parse(t, "{pointer: /$defs/d0_1, document: {$defs: {"+numbered(1000, "d%d_%d: {type: string}, ")+"}}}")
	budget := documenttest.Budget()
	budget.Items = 800
	if _, err := schema.Compile(budget, source); err != nil {
		t.Error(err)
	}
}

func TestExemptionsThatMultiplyStopAtALimit(t *testing.T) {
	const level = "d%[1]d: {anyOf: [{$ref: '#/x/d%[2]d'}, {properties: {p%[1]d: {readOnly: true}}, anyOf: [{$ref: '#/x/d%[2]d'}]}]}, "
	source := documenttest.Parse(t, `{operation: POST /, document: {openapi: 3.0.3, x: {`+numbered(40, level)+`d40: {}},
		paths: {/: {post: {requestBody: {content: {application/json: {schema: {$ref: '#/x/d0'}}}}}}}}}`)
	budget := documenttest.Budget()
	budget.Items = 80_000
	if _, err := schema.Compile(budget, source); err == nil || fault.From(err).Code != fault.LimitExceeded {
		t.Errorf("got %v, want a limit", err)
	}
}

func TestSecrets(t *testing.T) {
	const properties = `definitions: {text: {type: string}}, properties: {
		name: {type: string}, pin: {writeOnly: true}, key: {$ref: '#/definitions/text', format: password},
		logins: {items: {anyOf: [{properties: {token: {format: password}}}]}}, more: {additionalProperties: {$ref: '#'}}}`
	for _, source := range []string{
		"{" + properties + "}",
		draft2020(properties),
		"{$schema: 'http://json-schema.org/draft-04/schema#', " + properties + "}",
		"{pointer: '', document: {$schema: 'http://json-schema.org/draft-07/schema#', " + properties + "}}",
	} {
		root := compile(t, documenttest.Parse(t, source)).SecretRule(document.NewObject())
		for path, want := range map[string]bool{
			"name": false, "pin": true, "key": true, "logins": false, "logins 0 token": true, "logins 0 user": false, "more x pin": true,
		} {
			secrets := root
			for key := range strings.FieldsSeq(path) {
				segment := document.Key(key)
				if key == "0" {
					segment = document.Index(0)
				}
				if secrets != nil {
					secrets = secrets.Below(segment, document.Value{})
				}
			}
			if isSecret := secrets != nil && secrets.IsSecret(); isSecret != want {
				t.Errorf("%.60s: %s is secret: %t", source, path, !want)
			}
		}
	}
	if compile(t, documenttest.Parse(t, "properties: {a: {type: string}}")).SecretRule(document.NewObject()) != nil {
		t.Error("a schema with no mark has secrets")
	}
}
