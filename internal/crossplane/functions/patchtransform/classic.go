package patchtransform

import (
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// convertClassic returns the function input that Crossplane's converter makes of a classic spec. Everything
// keeps its place, so a pointer into the result is a pointer into the spec. What has the wrong shape is left
// for validation to find.
func convertClassic(spec document.Value) document.Value {
	input := document.NewObject(
		document.Field("patchSets", convertObjects(spec.Get("patchSets"), convertPatchesOf)),
		document.Field("resources", convertObjects(spec.Get("resources"), convertTemplate)),
	)
	if environment := object.Only(spec.Get("environment"), "patches"); environment.Len() > 0 {
		return input.With("environment", convertPatchesOf(0, environment))
	}
	return input
}

func convertTemplate(position int, template document.Value) document.Value {
	if !template.Get("name").IsSet() {
		template = template.With("name", document.NewString("resource-"+strconv.Itoa(position)))
	}
	if template.Dig("base", "metadata").Kind() == document.Null {
		// An API server stores it so, because a classic base is an embedded resource.
		template = template.With("base", template.Get("base").With("metadata", document.NewObject()).Freeze())
	}
	return convertPatchesOf(0, convertList(template, "connectionDetails", convertConnectionDetail))
}

func convertPatchesOf(_ int, holder document.Value) document.Value {
	return convertList(holder, "patches", func(_ int, patch document.Value) document.Value {
		return convertList(patch, "transforms", convertTransform)
	})
}

// inference is the type that the converter gives to an object with no type, if the object has this field.
type inference struct{ field, typeName string }

// In each list the first that fits counts.
var (
	transformTypes = []inference{
		{"string", "string"}, {"math", "math"}, {"map", "map"}, {"match", "match"}, {"convert", "convert"}, {"cel", "cel"},
	}
	settingsTypes = map[string][]inference{
		"math": {{"clampMin", "ClampMin"}, {"clampMax", "ClampMax"}},
		// Format is the engine's default, and is listed only to outrank the others.
		"string": {{"fmt", "Format"}, {"convert", "Convert"}, {"regexp", "Regexp"}, {"join", "Join"}, {"replace", "Replace"}},
	}
	detailTypes = []inference{{"value", fromValue}, {"fromFieldPath", fromFieldPath}, {"fromConnectionSecretKey", fromSecretKey}}
)

// settingsFields are all that is left of a transform's settings once the converter has read them.
var settingsFields = map[string][]string{
	"math":    {"type", "multiply", "clampMin", "clampMax"},
	"string":  {"type", "fmt", "convert", "trim", "regexp", "join", "replace"},
	"match":   {"patterns", "fallbackValue", "fallbackTo"},
	"convert": {"toType", "format"},
}

func convertTransform(_ int, transform document.Value) document.Value {
	transform = withType(transform, transformTypes)
	name := transform.Get("type").Str()
	settings := transform.Get(name)
	if settings.Kind() != document.Object {
		return transform
	}
	if fields, known := settingsFields[name]; known {
		settings = withType(withoutUnknownInnerFields(object.Only(settings, fields...)), settingsTypes[name])
	}
	return document.NewObject(document.Field("type", transform.Get("type")), document.Field(name, settings))
}

func withoutUnknownInnerFields(settings document.Value) document.Value {
	if regexp := settings.Get("regexp"); regexp.Kind() == document.Object {
		settings = settings.With("regexp", object.Only(regexp, "match", "group"))
	}
	return convertList(settings, "patterns", func(_ int, pattern document.Value) document.Value {
		return object.Only(pattern, "type", "literal", "regexp", "result")
	})
}

// convertConnectionDetail lets the fields outrank a type that is spelt out, as the converter does.
func convertConnectionDetail(_ int, detail document.Value) document.Value {
	converted := withType(object.Only(detail, "name", "value", "fromFieldPath", "fromConnectionSecretKey"), detailTypes)
	switch {
	case !converted.Get("type").Exists():
		return detail
	case converted.Get("type").Str() == fromSecretKey && !converted.Get("name").IsSet():
		return converted.With("name", converted.Get("fromConnectionSecretKey"))
	default:
		return converted
	}
}

func withType(object document.Value, inferences []inference) document.Value {
	i := slices.IndexFunc(inferences, func(i inference) bool { return object.Get(i.field).IsSet() })
	if i < 0 || object.Get("type").IsSet() {
		return object
	}
	return object.With("type", document.NewString(inferences[i].typeName))
}

func convertList(holder document.Value, key string, convert func(int, document.Value) document.Value) document.Value {
	if holder.Get(key).Len() == 0 {
		return holder
	}
	return holder.With(key, convertObjects(holder.Get(key), convert))
}

func convertObjects(list document.Value, convert func(int, document.Value) document.Value) document.Value {
	return list.EditItems(func(i int, item document.Value) document.Value {
		if item.Kind() != document.Object {
			return item
		}
		return convert(i, item)
	})
}
