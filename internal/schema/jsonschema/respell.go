package jsonschema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Modernize respells what 2020-12 would refuse of earlier drafts and of OpenAPI 3.0, so that one old keyword does not
// change the meaning of any other.
func Modernize(root document.Value) document.Value {
	return EditAll(root, func(schema document.Value) document.Value {
		schema = withNumericBound(schema, "exclusiveMinimum", "minimum")
		schema = withNumericBound(schema, "exclusiveMaximum", "maximum")
		schema = withAnchor(schema)
		if ref := schema.Get("$ref").Str(); strings.HasPrefix(ref, "#/") {
			schema = schema.With("$ref", document.NewString(throughPrefixItems(root, ref)))
		}
		if items := schema.Get("items"); items.Kind() == document.Array {
			schema = schema.With("prefixItems", items).With("items", schema.Get("additionalItems")).Without("additionalItems")
		}
		return schema
	})
}

func withNumericBound(schema document.Value, exclusive, bound string) document.Value {
	switch {
	case schema.Get(exclusive).IsTrue():
		return schema.With(exclusive, schema.Get(bound)).Without(bound)
	case schema.Get(exclusive).Kind() == document.Bool:
		return schema.Without(exclusive)
	default:
		return schema
	}
}

var anchorName = regexp.MustCompile(`^[A-Za-z_][-A-Za-z0-9._]*$`)

// withAnchor takes the fragment out of an $id. One that is no name only repeats the schema's pointer.
func withAnchor(schema document.Value) document.Value {
	id, fragment, _ := strings.Cut(schema.Get("$id").Str(), "#")
	if fragment == "" {
		return schema
	}
	if anchorName.MatchString(fragment) {
		schema = schema.With("$anchor", document.NewString(fragment))
	}
	return schema.With("$id", document.NonEmptyString(id))
}

// throughPrefixItems returns a reference as it must read once the lists under items have moved.
func throughPrefixItems(root document.Value, ref string) string {
	if !strings.Contains(ref, "/items/") && !strings.Contains(ref, "/additionalItems") {
		return ref
	}
	tokens, _ := document.SplitPointer(pointerIn(ref))
	written := strings.Split(ref, "/")
	if len(written) != 1+len(tokens) {
		return ref
	}
	moved := map[string]string{"items": "prefixItems", "additionalItems": "items"}
	parent := root
	for i, segment := range root.PathOf(tokens) {
		if name, moves := moved[segment.Key]; moves && parent.Get("items").Kind() == document.Array {
			written[1+i] = name
		}
		parent = parent.Child(segment)
	}
	return strings.Join(written, "/")
}

// WidenTypes gives nullable and x-kubernetes-int-or-string the meaning that they have in OpenAPI 3.0.
func WidenTypes(root document.Value) document.Value {
	return EditAll(root, func(schema document.Value) document.Value {
		if !schema.Get("type").Exists() && schema.Get("x-kubernetes-int-or-string").IsTrue() {
			schema = schema.With("type", document.NewTextList([]string{"integer", "string"}))
		}
		if !schema.Get("nullable").IsTrue() {
			return schema
		}
		return withNullPastBranches(withNullType(schema)).Without("nullable")
	})
}

func withNullType(schema document.Value) document.Value {
	types := schema.Get("type").Items()
	if schema.Get("type").Kind() == document.String {
		types = []document.Value{schema.Get("type")}
	}
	if len(types) == 0 || slices.ContainsFunc(types, func(name document.Value) bool { return name.Str() == "null" }) {
		return schema
	}
	return schema.With("type", document.NewArray(append(slices.Clone(types), document.NewString("null"))...))
}

// withNullPastBranches is for {nullable: true, allOf: [{$ref: ...}]}, which is how OpenAPI 3.0 makes a reference nullable.
func withNullPastBranches(schema document.Value) document.Value {
	keywords := []string{"allOf", "anyOf", "oneOf", "not"}
	var branches []document.Member
	for _, keyword := range keywords {
		branches = append(branches, document.Field(keyword, schema.Get(keyword)))
	}
	otherwise := document.NewObject(branches...)
	if otherwise.Len() == 0 {
		return schema
	}
	null := document.NewObject(document.TextField("type", "null"))
	return schema.Without(keywords...).With("anyOf", document.NewArray(null, otherwise))
}
