package apispec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// explain turns the validator's errors into faults. Their own text prints the value, which may be a secret.
func explain(faults *fault.List, err error) {
	switch err := err.(type) { //nolint:errorlint // a SchemaError may wrap the errors of a oneOf's alternatives
	case nil:
	case openapi3.MultiError:
		for _, one := range err {
			explain(faults, one)
		}
	case *openapi3.SchemaError:
		faults.Add(describe(err))
	default:
		faults.Add(fault.Invalid("", "the request does not fit the API's description"))
	}
}

func describe(e *openapi3.SchemaError) error {
	path := document.Keys(e.JSONPointer()...)
	subject := subjectOf(path)
	switch e.SchemaField {
	case "properties":
		return unknownField(path, e)
	case "required":
		return fault.Invalid(path.Pointer(), "%s is required", subject)
	case "type", "nullable", "oneOf":
		return fault.Invalid(path.Pointer(), "%s must be %s, not %s%s", subject, expected(e.Schema), kindOf(e.Value), quotingHint(e))
	case "enum":
		return fault.Invalid(path.Pointer(), "%s %s", subject, notInEnum(e))
	case "minLength", "minItems", "minProperties":
		return fault.Invalid(path.Pointer(), "%s must not be empty", subject)
	default:
		return fault.Invalid(path.Pointer(), "%s: %s", subject, e.Reason)
	}
}

func subjectOf(path document.Path) string {
	if len(path) == 0 {
		return "this"
	}
	last := path[len(path)-1].Key
	if _, err := strconv.Atoi(last); err == nil {
		return "item " + last
	}
	return fmt.Sprintf("%.80s", last)
}

func unknownField(parent document.Path, e *openapi3.SchemaError) error {
	key, _ := strconv.Unquote(strings.TrimSuffix(strings.TrimPrefix(e.Reason, "property "), " is unsupported"))
	known := slices.Sorted(maps.Keys(e.Schema.Properties))
	hint := cmp.Or(spelling.Hint(key, slices.Values(known)), "; the fields here are "+strings.Join(known, ", "))
	return fault.Invalid(append(parent, document.Key(key)).Pointer(), "unknown field %.80q%s", key, hint)
}

func notInEnum(e *openapi3.SchemaError) string {
	allowed := make([]string, len(e.Schema.Enum))
	for i, value := range e.Schema.Enum {
		allowed[i] = fmt.Sprint(value)
	}
	choices := "one of " + strings.Join(allowed, ", ")
	given, isString := e.Value.(string)
	if !isString {
		return "must be " + choices
	}
	return fmt.Sprintf("cannot be %.80q%s", given, cmp.Or(spelling.Hint(given, slices.Values(allowed)), "; it must be "+choices))
}

func expected(schema *openapi3.Schema) string {
	var names []string
	for _, alternative := range schema.OneOf {
		names = append(names, expected(alternative.Value))
	}
	for _, name := range schema.Type.Slice() {
		article := "a "
		if strings.ContainsAny(name[:1], "aeiou") {
			article = "an "
		}
		names = append(names, article+name)
	}
	return strings.Join(names, " or ")
}

func kindOf(skeleton any) document.Kind {
	switch skeleton.(type) {
	case map[string]any:
		return document.Object
	case []any:
		return document.Array
	default:
		v, _ := document.FromAny(skeleton)
		return v.Kind()
	}
}

func quotingHint(e *openapi3.SchemaError) string {
	if kind := kindOf(e.Value); e.Schema.Type.Is(openapi3.TypeString) && document.Bool <= kind && kind <= document.Float {
		return "; put it in quotes"
	}
	return ""
}
