package diff

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// causeOf finds the line that made a field differ: the edit in what writes it, or else in what that reads.
func (r renderings) causeOf(old, resource project.Resource, c compare.Change) workspace.Place {
	before := r.old.CauseOf(old, c.From)
	after := r.new.CauseOf(resource, c.To)
	writer := after
	if c.Op == document.OpRemove {
		writer = before
		after.Document = r.new.Composition.Part(strings.TrimPrefix(before.Pointer, r.old.Composition.Pointer)) // it may now be skipped
	}
	if isSamePatch(before.Value, after.Value) {
		for edit := range compare.Values(before.Value, after.Value, nil).Changes() {
			return after.Locate(edit.To.Pointer())
		}
	}
	for _, read := range writer.Reads {
		if place := r.changeInInput(read); place.File != "" {
			return place
		}
	}
	return writer.Place
}

// isSamePatch reports whether two values are patches with one end in common.
func isSamePatch(a, b document.Value) bool {
	shares := func(field string) bool { return a.Get(field).Exists() && document.Equal(a.Get(field), b.Get(field)) }
	return shares("toFieldPath") || !a.Get("toFieldPath").Exists() && shares("fromFieldPath")
}

// changeInInput returns the line of an edit to what a step read: the example, a default in the XRD, or an
// EnvironmentConfig. It is the zero Place if there is none.
func (r renderings) changeInInput(read trace.Read) workspace.Place {
	text, inXR := strings.CutPrefix(read.Path, "composite.resource.")
	parsed, err := fieldpath.Parse(text, new(limit.Defaults()))
	path := parsed.Plain()
	switch {
	case err != nil || path == nil:
		return workspace.Place{}
	case read.Document == trace.Environment:
		return r.changeInEnvironment(slices.Concat(document.Keys("data"), path))
	case read.Document != trace.Source && !inXR:
		return workspace.Place{}
	case !document.Equal(r.old.Subject.At(path), r.new.Subject.At(path)):
		return r.new.Subject.Locate(path.Pointer())
	}
	before, after := r.declarations(path)
	switch {
	case before.Exists() && !after.Exists():
		return before.Locate("")
	case !r.new.Subject.At(path).Exists() && !document.Equal(before.Get("default"), after.Get("default")):
		return after.Locate("/default")
	default:
		return workspace.Place{}
	}
}

func (r renderings) changeInEnvironment(path document.Path) workspace.Place {
	olds := map[string]document.Value{}
	for _, old := range r.old.Environments() {
		olds[object.Name(old.Value)] = old.Value
	}
	for _, config := range r.new.Environments() {
		if old, found := olds[object.Name(config.Value)]; found && !document.Equal(old.At(path), config.At(path)) {
			return config.Locate(path.Pointer())
		}
	}
	return workspace.Place{}
}

// declarations returns what each version's XRD says of a field.
func (r renderings) declarations(path document.Path) (before, after workspace.Document) {
	apiVersion, _ := object.TypeOf(r.old.Subject.Value)
	return project.SchemaOf(r.old.Definition, apiVersion, path), project.SchemaOf(r.new.Definition, apiVersion, path)
}

// The keywords whose edit cannot make an XRD refuse an XR, or leads to another field.
var harmlessKeywords = []string{"description", "title", "example", "properties"}

// changeInXRD returns the line of an edit to what the XRD says of a field, or of an object above it.
func (r renderings) changeInXRD(path document.Path) workspace.Place {
	if document.Equal(r.old.Definition.Value, r.new.Definition.Value) {
		return workspace.Place{}
	}
	for depth := len(path); depth >= 0; depth-- {
		before, after := r.declarations(path[:depth])
		switch {
		case !before.Exists():
			continue
		case !after.Exists():
			return before.Locate("")
		}
		for edit := range compare.Values(before.Without(harmlessKeywords...), after.Without(harmlessKeywords...), nil).Changes() {
			return after.Locate(edit.To[:1].Pointer())
		}
	}
	return r.new.Definition.Locate("/spec/versions")
}
