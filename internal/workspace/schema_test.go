package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

var schemaFiles = map[string]string{
	"outside.json":   "true",
	"api/empty.yaml": "# to be written\n",
	"api/null.yaml":  "null",
	"api/main.yaml": `openapi: 3.0.3
paths:
  /pets: {$ref: paths/pets.yaml}
  /lost: {$ref: paths/lost.yaml}
components: {schemas: {Name: {type: string, nullable: true}, Point: {required: [y], properties: {y: {enum: [NO]}}}}}`,
	"api/paths/pets.yaml": `post:
  operationId: "pets:add"
  requestBody: {content: {application/json: {schema: {$ref: "../parts/my%20pet.yaml"}}}}
  responses: {201: {content: {application/json: {schema: {$ref: "../parts/my pet.yaml#"}}}}}`,
	"api/parts/my pet.yaml": `required: [id]
properties:
  id: {readOnly: true}
  name: {$ref: "../main.yaml#/components/schemas/Name"}
  friend: {$ref: "#"}`,
	"api/c#/values.json": `{"$schema": "http://json-schema.org/draft-07/schema#", "$id": "https://example.org/values.json",
		"properties": {"size": {"$ref": "./size.json", "minimum": 5}, "tag": {"$ref": "tag.json"}}}`,
	"api/c#/size.json": `{"$schema": "http://json-schema.org/draft-04/schema#", "maximum": 3, "exclusiveMaximum": true}`,
	"api/c#/tag.json":  `{"$schema": "https://json-schema.org/draft/2020-12/schema", "$ref": "#/$defs/a", "maxLength": 1, "$defs": {"a": {}}}`,
	"api/faults.yaml": `up: {$ref: ../outside.json}
link: {$ref: link.json}
url: {$ref: "https://example.org/a.json"}
absolute: {$ref: /a.json}
folder: {$ref: parts}
typo: {$ref: typo.yaml}
syntax: {$ref: syntax.yaml}
empty: {$ref: null.yaml}`,
	"api/typo.yaml":   "type: string\nminLenght: 1",
	"api/syntax.yaml": "a: 1\n b: 2",
	"api/dynamic.yaml": `{$ref: list, $defs: {item: {$dynamicAnchor: item, type: string},
		list: {$id: list, items: {$dynamicRef: "#item"}, $defs: {item: {$dynamicAnchor: item}}}}}`,
}

// verdict is the first thing that is wrong with a schema or a document.
func verdict(t *testing.T, name, doc string) string {
	t.Helper()
	budget := documenttest.Budget()
	source, err := (&workspace.Reader{Limits: budget.Limits}).SchemaIn("api", name)
	if broken, is := errors.AsType[*workspace.FileError](err); is {
		return broken.Diagnostics()[0].Place.String() + ": " + broken.Diagnostics()[0].Message
	}
	if err != nil {
		return err.Error()
	}
	compiled, err := schema.Compile(budget, source.Value)
	if err != nil {
		first := fault.From(err).Faults[0]
		return workspace.Origins{"/schema": source}.Locate("/schema"+first.Pointer).String() + ": " + first.Message
	}
	report, err := compiled.Check(budget, documenttest.Parse(t, doc))
	if err != nil || len(report.Violations) == 0 {
		return "valid"
	}
	return report.Violations[0].Path.String() + " " + report.Violations[0].Message
}

func TestSchemasInSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range schemaFiles {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../outside.json", "api/link.json"); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, doc, want string }{
		{"main.yaml#pets:add", "{name: null, friend: {}}", "valid"},
		{"main.yaml#pets:add", "{friend: {name: 1}}", "friend.name must be a string"},
		{"main.yaml#pets:add:201", "{}", "id is required"},
		{"main.yaml#/components/schemas/Name", "1", " must be a string"},
		{"main.yaml#/components/schemas/Point", `{"y": 1}`, `y must be one of ["NO"]`},
		{"main.yaml#other", "", `api/main.yaml:4: cannot read "paths/lost.yaml"`},
		{"main.yaml", "", "api/main.yaml:1: this is a whole OpenAPI document"},
		{"c#/values.json", "{size: 1, tag: a}", "valid"},
		{"c#/values.json", "{size: 3}", "size must be less than 3"},
		{"c#/values.json#/properties/tag", "ab", " must have a length of at most 1"},
		{"dynamic.yaml", "[1]", "[0] must be a string"},
		{"kubernetes", "{}", "kind must be a string"},
		{"nothing.yaml#/a", "", "cannot read api/nothing.yaml:"},
		{"empty.yaml", "", "api/empty.yaml:1: "},
		{"null.yaml", "", "api/null.yaml:1: the schema is empty"},
		{"faults.yaml#/empty", "", `api/faults.yaml:8: cannot read "null.yaml": it is empty`},
		{"faults.yaml#/up", "", "api/faults.yaml:1: $ref may name only a file at or below"},
		{"faults.yaml#/link", "", `api/faults.yaml:2: cannot read "link.json": path escapes`},
		{"faults.yaml#/url", "", "api/faults.yaml:3: nothing is loaded from a URL"},
		{"faults.yaml#/absolute", "", "api/faults.yaml:4: $ref may name only a file at or below"},
		{"faults.yaml#/folder", "", `api/faults.yaml:5: cannot read "parts": it is not a file`},
		{"faults.yaml#/typo", "", `api/typo.yaml:2: "minLenght" is not a keyword`},
		{"faults.yaml#/syntax", "", "api/syntax.yaml:2: "},
	} {
		if got := verdict(t, c.name, c.doc); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s on %s:\ngot  %s\nwant %s", c.name, c.doc, got, c.want)
		}
	}
}
