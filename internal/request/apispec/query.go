package apispec

import (
	"maps"
	"net/url"
	"slices"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// CheckQuery checks the parameters that the API has. It lets others pass, since proxies add their own,
// unless they look like a misspelling of ours.
func CheckQuery(query url.Values) error {
	parameters := parameters()
	var faults fault.List
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if parameter, known := parameters[name]; known {
			faults.Add(fault.About("query parameter "+name, checkParameter(parameter, query[name])))
		} else if hint := spelling.Hint(name, slices.Values(slices.Sorted(maps.Keys(parameters)))); hint != "" {
			faults.Add(fault.Invalid("", "unknown query parameter %q%s", name, hint))
		}
	}
	return faults.Err()
}

func checkParameter(schema *openapi3.Schema, texts []string) error {
	if len(texts) > 1 {
		return fault.Invalid("", "it is given more than once")
	}
	var value any = texts[0]
	if schema.Type.Is(openapi3.TypeBoolean) {
		if texts[0] != "true" && texts[0] != "false" {
			return fault.Invalid("", "it must be true or false")
		}
		value = texts[0] == "true"
	}
	var faults fault.List
	explain(&faults, schema.VisitJSON(value))
	return faults.Err()
}
