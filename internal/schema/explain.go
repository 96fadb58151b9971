package schema

import (
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// The libraries' own messages quote the value. These are built from the schema alone.
var demands = map[string]string{
	"enum":          "must be one of %s",
	"format":        "must have the format %s",
	"pattern":       "must match the pattern %s",
	"multipleOf":    "must be a multiple of %s",
	"minLength":     "must have a length of at least %s",
	"maxLength":     "must have a length of at most %s",
	"minItems":      "must have an item count of at least %s",
	"maxItems":      "must have an item count of at most %s",
	"minProperties": "must have a key count of at least %s",
	"maxProperties": "must have a key count of at most %s",
	listMapKeys:     "has the same %s as an earlier item",
}

var refusals = map[string]string{
	"required":             "is required",
	"nullable":             "must not be null",
	"additionalProperties": "is not a field that the schema allows",
	"uniqueItems":          "repeats an earlier item",
	"anyOf":                "must match at least one schema of anyOf",
	"oneOf":                "must match exactly one schema of oneOf",
	"not":                  "must not match the schema under not",
}

// explain says what a keyword of n asks that v does not give.
func explain(keyword string, n *node, v document.Value) string {
	if demand, ok := demands[keyword]; ok {
		return fmt.Sprintf(demand, brief(n.keywords.Get(keyword)))
	}
	switch keyword {
	case "type":
		return fmt.Sprintf("must be %s, not %s", n.typePhrase(), v.Kind())
	case "minimum", "exclusiveMinimum":
		return n.bound("minimum", "exclusiveMinimum", "at least", "more than")
	case "maximum", "exclusiveMaximum":
		return n.bound("maximum", "exclusiveMaximum", "at most", "less than")
	}
	if refusal, ok := refusals[keyword]; ok {
		return refusal
	}
	return "does not match the schema"
}

func (n *node) typePhrase() string {
	if n.is(intOrString) {
		return "an integer or a string"
	}
	return typeKinds[n.keywords.Get("type").Str()].String()
}

func (n *node) bound(keyword, exclusive, inclusively, exclusively string) string {
	relation := inclusively
	if n.is(exclusive) {
		relation = exclusively
	}
	return "must be " + relation + " " + brief(n.keywords.Get(keyword))
}

func brief(v document.Value) string {
	const most = 200
	text := v.Text()
	if v.IsContainer() {
		text = v.SourceJSON()
	}
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}
