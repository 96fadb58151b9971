package apispec

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// CheckQuery checks the parameters that the API has. It lets others pass, since proxies add their own,
// unless they look like a misspelling of ours, or name a field of a body: a guard that was ignored would allow all.
func CheckQuery(query url.Values) error {
	parameters := parameters()
	var faults fault.List
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if parameter, known := parameters[name]; known {
			faults.Add(fault.About("query parameter "+name, checkParameter(parameter, query[name])))
		} else if field, isOfBody := bodyFields()[fold(name)]; isOfBody {
			faults.Add(fault.Invalid("", "%s belongs in the body of the request, and not in its query", field))
		} else if hint := spelling.Hint(name, slices.Values(slices.Sorted(maps.Keys(parameters)))); hint != "" {
			faults.Add(fault.Invalid("", "unknown query parameter %q%s", name, hint))
		}
	}
	return faults.Err()
}

// bodyFields are the fields of every request, by their folded names.
var bodyFields = sync.OnceValue(func() map[string]string {
	fields := map[string]string{}
	for name, schema := range Description().Dig("components", "schemas").Members() {
		if !strings.HasSuffix(name, "Request") {
			continue
		}
		for field := range schema.Get("properties").Keys() {
			fields[fold(field)] = field
		}
	}
	return fields
})

// fold gives one name to denyWrites[0], deny-write and deny_writes, and one to schemas and schemas.target.
func fold(name string) string {
	name, _, _ = strings.Cut(name, ".")
	name, _, _ = strings.Cut(name, "[")
	return strings.TrimSuffix(separators.Replace(strings.ToLower(name)), "s")
}

var separators = strings.NewReplacer("-", "", "_", "")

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
