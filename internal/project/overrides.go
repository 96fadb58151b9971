package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// overridesPatchSet reports whether a warning is only about the idiom by which one resource departs from the others.
func overridesPatchSet(warning fault.Diagnostic) bool {
	inSet := func(related fault.Related) bool { return strings.Contains(related.Pointer, "/patchSets/") }
	return warning.Code == fault.Overwritten && slices.ContainsFunc(warning.Related, inSet) && !strings.Contains(warning.Pointer, "/patchSets/")
}

// overridesDefault reports whether a warning is only about an optional patch over an earlier one, which is how
// Crossplane's users spell a default.
func (r *Rendering) overridesDefault(warning fault.Diagnostic) bool {
	if warning.Code != fault.Overwritten {
		return false
	}
	later := r.Origins.Find(warning.Pointer)
	earlier := r.Origins.Find(warning.Find(fault.RelationWriter))
	if later.Dig("policy", "fromFieldPath").Str() == "Required" {
		return false
	}
	readsXR := slices.Contains([]string{"", "FromCompositeFieldPath", "CombineFromComposite"}, later.Get("type").Str())
	mayBeMissing := func(input document.Value) bool {
		from := input.Get("fromFieldPath")
		isShared := document.Equal(from, earlier.Get("fromFieldPath")) && readsSameDocument(later.Value, earlier.Value)
		return from.Exists() && !input.Get("default").Exists() && !isShared && (!readsXR || !r.alwaysHas(from.Str()))
	}
	return mayBeMissing(later.Value) || slices.ContainsFunc(later.Dig("combine", "variables").Items(), mayBeMissing)
}

func readsSameDocument(a, b document.Value) bool {
	typeOf := func(patch document.Value) string { return cmp.Or(patch.Get("type").Str(), "FromCompositeFieldPath") }
	return typeOf(a) == typeOf(b)
}

// alwaysHas reports whether every XR has a field.
func (r *Rendering) alwaysHas(field string) bool {
	apiVersion, _ := object.TypeOf(r.Subject.Value)
	path := document.Keys(strings.Split(field, ".")...)
	for i, segment := range path {
		required := SchemaOf(r.Definition, apiVersion, path[:i]).Get("required")
		isSpec := i == 0 && segment.Key == "spec" // Crossplane requires it of every XR
		if !isSpec && !document.NewSet(required.Items()).Has(document.NewString(segment.Key)) {
			return field == "metadata.name" || field == "metadata.uid"
		}
	}
	return true
}
