package schema_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

func draft2020(members string) string {
	return `{"$schema": "https://json-schema.org/draft/2020-12/schema", ` + members + "}"
}

func TestCompileRefusesJSONSchemas(t *testing.T) {
	file := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(file, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []refusal{
		{"kubernets", "", `the string "kubernetes"`},
		{"{const: 1, properties: {a: {minLenght: 1}}}", "/properties/a/minLenght", `did you mean "minLength"?`},
		{"{const: 1, colour: red}", "/colour", "under $schema it would be ignored"},
		{"{$schema: 'urn:mine', const: 1}", "/$schema", "must name draft"},
		{draft2020("properties: {a: {minLength: -1}}"), "/properties/a/minLength", "minLength must be at least 0"},
		{draft2020("minimum: 1, exclusiveMinimum: true"), "/exclusiveMinimum", "must be a number"},
		{draft2020("properties: {a: {pattern: '(?=a)'}}"), "/properties/a/pattern", "invalid regexp"},
		{draft2020("items: {$ref: other.json}"), "/items/$ref", "nothing is loaded"},
		{draft2020("items: {$ref: 'file://" + filepath.ToSlash(file) + "'}"), "/items/$ref", "nothing is loaded"},
		{draft2020("items: {$ref: '#/$defs/a'}"), "/items/$ref", "points to nothing"},
		{draft2020("anyOf: [{type: string}, {$ref: '#'}]"), "", "form a circle"},
	} {
		assertRefused(t, documenttest.Parse(t, c.source), c.pointer, c.phrase)
	}
}

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestJSONSchemasStopAtLimits(t *testing.T) {
	doubling := numbered(40, "d%[1]d: {anyOf: [{$ref: '#/$defs/d%[2]d'}, {$ref: '#/$defs/d%[2]d'}]}, ")
	chain := numbered(100, "d%d: {$ref: '#/$defs/d%d'}, ")
	for name, c := range map[string]struct{ members, doc, phrase string }{
		"references that double": {"$ref: '#/$defs/d0', $defs: {" + doubling + "d40: false}", "1", "max-items"},
		"a long chain at each level": {
			"$ref: '#/$defs/d0', $defs: {" + chain + "d100: {items: {$ref: '#'}}}", nested("[", "", "]", 100), "max-nesting",
		},
		"a huge number in the document": {"minimum: 1", "1e999999999", "1000 digits"},
		"a huge number in the schema":   {`"multipleOf": 1e-999999999`, "1", "1000 digits"},
		"many subschemas":               {"properties: {" + numbered(50_000, "p%d_%d: true, ") + "}", "1", "max-duration"},
		"a slow regexp in the document": {"$ref: 'http://json-schema.org/draft-07/schema'", `{pattern: '(?i)` + strings.Repeat(`[B-\x{1e942}]`, 4000) + `'}`, "max-duration"},
	} {
		t.Run(name, func(t *testing.T) {
			budget := documenttest.Budget()
			s, err := schema.Compile(budget, documenttest.Parse(t, draft2020(c.members)))
			if err == nil {
				_, err = s.Check(budget, documenttest.Parse(t, c.doc))
			}
			if err == nil || fault.From(err).Code != fault.LimitExceeded || !strings.Contains(err.Error(), c.phrase) {
				t.Errorf("got %v, want a limit that says %s", err, c.phrase)
			}
		})
	}
}

func TestUniqueItemsTellsApartItemsThatDifferOnlyInSigns(t *testing.T) {
	const bits = 14
	items := make([]document.Value, 1<<bits)
	for i := range items {
		signs := make([]document.Value, bits)
		for bit := range signs {
			signs[bit] = document.NewInt(int64(i>>bit&1*2 - 1))
		}
		items[i] = document.NewArray(signs...)
	}
	s := compile(t, documenttest.Parse(t, draft2020("uniqueItems: true")))
	report := check(t, s, document.NewArray(append(items, items[5])...))
	if len(report.Violations) != 1 || report.Violations[0].Path[0].Index != len(items) {
		t.Errorf("got %v, want the last item", report.Violations)
	}
}

func TestAJSONSchemaReportsTheFirstOfManyViolations(t *testing.T) {
	s := compile(t, documenttest.Parse(t, "{items: {type: [string]}}"))
	report := check(t, s, document.NewArray(slices.Repeat([]document.Value{document.NewInt(1)}, 100_000)...))
	if count := len(report.Violations); count != fault.MaxFaults || report.Violations[count-1].Path.String() != "[49]" {
		t.Errorf("got %v", report.Violations)
	}
}

func TestEachCheckOfASharedJSONSchemaHasItsOwnBudget(t *testing.T) {
	s := compile(t, documenttest.Parse(t, "{items: {type: [string], pattern: ^a}}"))
	doc := document.NewArray(slices.Repeat([]document.Value{document.NewString("a")}, 5000)...).Freeze()
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			budget := documenttest.Budget()
			isShort := i%2 == 0
			if isShort {
				budget.Items = 900
			}
			if _, err := s.Check(budget, doc); (err != nil) != isShort {
				t.Errorf("with %d items allowed: %v", budget.Items, err)
			}
		})
	}
	group.Wait()
}
