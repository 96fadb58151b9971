// Package format knows the values of the keyword format that plain schemas and JSON Schemas share.
package format

import (
	"errors"
	"math"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// OpenAPI holds the formats that OpenAPI adds to JSON Schema's, and one that the library gets wrong.
var OpenAPI = []*jsonschema.Format{
	uriTemplate,
	{Name: "byte", Validate: func(v any) error {
		if text, isText := v.(string); isText {
			return openapi3.SchemaStringFormats["byte"].Validate(text)
		}
		return nil
	}},
	{Name: "int32", Validate: func(v any) error {
		if number, isInteger := v.(int64); isInteger && (number < math.MinInt32 || number > math.MaxInt32) {
			return errors.New("out of range")
		}
		return nil
	}},
}

var wholeExpressions = regexp.MustCompile(`^[^{}]*(\{[^{}]+\}[^{}]*)*$`)

// The library refuses an expression that holds a slash, as /users{/id} does.
var uriTemplate = &jsonschema.Format{Name: "uri-template", Validate: func(v any) error {
	if text, isText := v.(string); isText && !wholeExpressions.MatchString(text) {
		return errors.New("the braces do not pair")
	}
	return nil
}}

// ForPlainSchemas returns the check of a string against a format of a plain schema, or nil for one that kin-openapi
// checks by itself or that nothing knows.
func ForPlainSchemas(name string) func(text string) error {
	if name == "date-time" { // RFC 3339 allows a lower-case t and z
		return func(text string) error { return openapi3.SchemaStringFormats[name].Validate(strings.ToUpper(text)) }
	}
	standard := standardFormats()[name]
	if standard == nil {
		return nil
	}
	return func(text string) error {
		if name == "duration" && isGoDuration(text) { // as Kubernetes means it
			return nil
		}
		return standard.Validate(text)
	}
}

func isGoDuration(text string) bool {
	_, err := time.ParseDuration(text)
	return err == nil
}

// The library gives out its formats only as parts of a compiled schema.
var standardFormats = sync.OnceValue(func() map[string]*jsonschema.Format {
	names := []string{
		"duration", "email", "hostname", "ipv4", "ipv6", "iri", "iri-reference", "json-pointer", "relative-json-pointer",
		"time", "uri", "uri-reference", "uuid",
	}
	formats := map[string]*jsonschema.Format{uriTemplate.Name: uriTemplate}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	for _, name := range names {
		url := "urn:format:" + name
		if err := compiler.AddResource(url, map[string]any{"format": name}); err != nil {
			panic(err)
		}
		formats[name] = compiler.MustCompile(url).Format
	}
	return formats
})
