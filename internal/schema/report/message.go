package report

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// The libraries' own messages quote the document. These are built from the schema alone: %s is the keyword's value.
var messages = map[string]string{
	"const":            "must be %s",
	"enum":             "must be one of %s",
	"format":           "must have the format %s",
	"pattern":          "must match the pattern %s",
	"multipleOf":       "must be a multiple of %s",
	"minimum":          "must be at least %s",
	"maximum":          "must be at most %s",
	"exclusiveMinimum": "must be more than %s",
	"exclusiveMaximum": "must be less than %s",
	"minLength":        "must have a length of at least %s",
	"maxLength":        "must have a length of at most %s",
	"minItems":         "must have an item count of at least %s",
	"maxItems":         "must have an item count of at most %s",
	"minProperties":    "must have a key count of at least %s",
	"maxProperties":    "must have a key count of at most %s",
	"minContains":      "must have at least %s items that match the schema under contains",
	"maxContains":      "must have at most %s items that match the schema under contains",

	"required":             "is required",
	"dependentRequired":    "is required, since %s is there",
	"nullable":             "must not be null",
	"additionalProperties": "is not a field that the schema allows",
	"additionalItems":      "has more items than the schema allows",
	"propertyNames":        "is not a key that the schema under propertyNames allows",
	"uniqueItems":          "repeats an earlier item",
	"contains":             "must have an item that matches the schema under contains",
	"anyOf":                "must match at least one schema of anyOf",
	"oneOf":                "must match exactly one schema of oneOf",
	"not":                  "must not match the schema under not",
	"false":                "is not allowed by the schema",

	"x-kubernetes-list-map-keys": "has the same %s as an earlier item",
}

// Message says what a keyword with this value asks for.
func Message(keyword string, value document.Value) string {
	message, known := messages[keyword]
	if !known {
		return "does not match the schema"
	}
	if !strings.Contains(message, "%s") {
		return message
	}
	return strings.Replace(message, "%s", brief(value), 1)
}

// WrongType says that a value is not of the type wanted, which is a phrase such as "an integer".
func WrongType(wanted string, got document.Kind) string {
	return "must be " + wanted + ", not " + got.String()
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
