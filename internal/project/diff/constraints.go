package diff

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// bounds has each keyword that limits a value, and the sign of the change that allows less.
var bounds = []struct {
	keyword string
	tighter float64
}{
	{"maximum", -1}, {"maxLength", -1}, {"maxItems", -1}, {"maxProperties", -1},
	{"minimum", 1}, {"minLength", 1}, {"minItems", 1}, {"minProperties", 1},
}

// addConstraints tells of an XRD's new constraints, unless an XR has shown one. Derived XRs stay far from a bound
// that their own XRD does not have.
func (r *Report) addConstraints(old, xrd workspace.Document) {
	isShown := func(c Change) bool { return c.isBreaking() && c.Place.File == xrd.File.Name }
	if !xrd.Exists() || hasSameSchemas(old, xrd) || slices.ContainsFunc(r.Changes, isShown) {
		return
	}
	kind := project.DefinedKind(old.Value)
	for _, version := range old.Dig("spec", "versions").Items() {
		apiVersion := kind.Group + "/" + version.Get("name").Text()
		spec := document.Keys("spec")
		for _, change := range newConstraints("spec", project.SchemaOf(old, apiVersion, spec), project.SchemaOf(xrd, apiVersion, spec)) {
			change.XR = "any " + kind.Kind
			change.subject = "the XRD of " + kind.Kind
			r.add(change)
		}
	}
}

// newConstraints compares the two schemas of a field, and of all below it.
func newConstraints(field string, before, after workspace.Document) []Change {
	if !before.IsContainer() || !after.IsContainer() || before.Get("enum").Exists() { // each value of an enum is rendered
		return nil
	}
	var changes []Change
	add := func(kind Kind, keyword, remark string) {
		changes = append(changes, Change{Kind: kind, Place: after.Field(keyword).Locate(""), Remark: field + " " + remark})
	}
	for _, bound := range bounds {
		if isTighter(bound.keyword, bound.tighter, before.Value, after.Value) {
			add(Breaking, bound.keyword, fmt.Sprintf("gets the %s %s, and so refuses values that it used to take", bound.keyword, after.Get(bound.keyword)))
		}
	}
	for _, keyword := range []string{"pattern", "format", "x-kubernetes-validations"} {
		switch value := after.Get(keyword); {
		case !value.IsSet() || exactly(value) == exactly(before.Get(keyword)):
		case keyword == "pattern" && !before.Get(keyword).IsSet():
			add(Breaking, keyword, fmt.Sprintf("gets the pattern %s, and so refuses values that it used to take", project.Abridged(value)))
		default:
			add(Update, keyword, "changes its "+keyword+", and may refuse values that it used to take")
		}
	}
	for key := range before.Get("properties").Keys() {
		changes = append(changes, newConstraints(field+"."+key, before.Field("properties").Field(key), after.Field("properties").Field(key))...)
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		changes = append(changes, newConstraints(field+"[*]", before.Field(keyword), after.Field(keyword))...)
	}
	return changes
}

func isTighter(keyword string, sign float64, before, after document.Value) bool {
	old, bound := before.Get(keyword), after.Get(keyword)
	switch {
	case !bound.IsNumber():
		return false
	case old.IsNumber():
		return (bound.Float()-old.Float())*sign > 0
	default:
		return bound.Float() != 0 || sign < 0 || keyword == "minimum" // no size is below zero anyway
	}
}
