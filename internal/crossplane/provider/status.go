package provider

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

var atProviderPath = document.Keys("status", "atProvider")

// status makes up a status but for its conditions. In order of rank, a field repeats the spec, suits its reader,
// fits its schema, or goes by its name.
func (r *report) status(known document.Value, observations []pipeline.Observation) document.Value {
	apiVersion, kind := object.TypeOf(r.object)
	declared := r.Definition.Definition().Kind(kind).OpenAPI(apiVersion).Dig("properties", "status")
	shape := cmp.Or(r.Definition, schema.BuiltIn(apiVersion, kind)).Shape(apiVersion, kind)

	made := document.NewDraft(document.NewObject().With("status", known))
	for key := range declared.Dig("properties", "atProvider", "properties").Keys() {
		r.mirror(&made, key)
	}
	for _, seen := range observations {
		if seen.Path.HasPrefix(atProviderPath) && len(seen.Path) > len(atProviderPath) {
			r.mirror(&made, seen.Path[len(atProviderPath)].Key)
		}
	}
	byDeclaration := r.bySchema("status", declared)
	for _, seen := range observations {
		if seen.Path == nil || seen.Path.HasPrefix(object.ConditionsPath) || !isFree(made.Peek(), seen.Path) {
			continue
		}
		leaf, allowed := shape.Follow(seen.Path)
		if allowed < len(seen.Path) {
			r.ruleOut(seen, allowed)
		} else if value := r.valueFor(seen, leaf, byDeclaration.At(seen.Path[1:])); value.Exists() {
			made.Set(seen.Path, value)
		}
	}
	return filled(made.Value().Get("status"), byDeclaration).Or(document.NewObject())
}

// mirror repeats a field of spec.forProvider in status.atProvider, as providers do.
func (r *report) mirror(made *document.Draft, key string) {
	if wanted := r.object.Dig("spec", "forProvider", key); wanted.IsSet() {
		made.Set(document.Keys("status", "atProvider", key), wanted)
	}
}

func (r *report) ruleOut(seen pipeline.Observation, allowed int) {
	if seen.Resource != "" {
		r.ruledOut[field{r.name, seen.Path[:allowed+1].String()}] = true
	}
}

// isFree reports whether a field can be set with no loss of what is there.
func isFree(v document.Value, path document.Path) bool {
	for _, segment := range path {
		if v.IsSet() && (!v.IsContainer() || segment.IsIndex() != (v.Kind() == document.Array)) {
			return false
		}
		v = v.At(document.Path{segment})
	}
	return !v.IsSet()
}

// valueFor returns Absent if the schema's own value will do.
func (r *report) valueFor(seen pipeline.Observation, leaf *schema.Shape, declared document.Value) document.Value {
	wished := seen.Value
	if seen.Pattern != "" {
		wished = r.matching(seen.Pattern, len(mark))
	}
	if wished.Exists() && leaf.Allows(wished.Kind()) {
		return r.keep(wished)
	}
	if declared.Exists() {
		return document.Value{}
	}
	if seen.CopiedTo != nil && leaf == nil {
		leaf = r.CompositeShape.At(seen.CopiedTo)
	}
	if enum := leaf.Enum(); len(enum) > 0 {
		return r.keep(healthiest(enum))
	}
	name := lastKey(seen.Path)
	value := r.byName(name)
	if lastKey(seen.Path[:len(seen.Path)-1]) == "data" { // of a Secret inside a manifest
		value = pipeline.Base64(value.Text())
	}
	if slices.Equal(seen.Path, atProviderPath) {
		return document.NewObject(document.Field("id", r.keep(r.byName("id"))))
	}
	if kinds := leaf.Kinds(); !leaf.Allows(value.Kind()) && len(kinds) > 0 {
		return r.ofKind(name, kinds[len(kinds)-1])
	}
	return r.keep(value)
}

func lastKey(path document.Path) string {
	for _, segment := range slices.Backward(path) {
		if !segment.IsIndex() {
			return segment.Key
		}
	}
	return ""
}

// filled completes a value from the schema's. A list's items are all completed from the schema's one.
func filled(v, declared document.Value) document.Value {
	switch {
	case !v.IsSet():
		return declared
	case v.Kind() != declared.Kind() || !v.IsContainer():
		return v
	case v.Kind() == document.Array:
		return v.EditItems(func(_ int, item document.Value) document.Value { return filled(item, declared.Item(0)).Or(item) })
	}
	whole := document.NewDraft(v)
	for key, value := range declared.Members() {
		whole.Set(document.Keys(key), filled(v.Get(key), value))
	}
	return whole.Value()
}
