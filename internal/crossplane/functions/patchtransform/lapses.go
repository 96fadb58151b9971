package patchtransform

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// The real function lets some slips in its input pass. To refuse them would stop a Composition that works in a cluster.

// freeFields hold documents of the author's, in which null and the empty string mean what they say.
var freeFields = []string{"base", "metadata", "map", "default", "patch", "result", "fallbackValue", "where"}

// asRead returns a part of the input as the real function reads it into its structs: without nulls, and with the
// default in the place of what it takes for one. list is the key of the nearest list above.
func (c *compiler) asRead(v document.Value, path document.Path, list string) document.Value {
	if v.Kind() == document.Array {
		return v.EditItems(func(i int, item document.Value) document.Value {
			return c.asRead(item, append(path, document.Index(i)), path[len(path)-1].Key)
		})
	}
	isItem := len(path) > 0 && path[len(path)-1].IsIndex()
	return v.EditMembers(func(key string, value document.Value) document.Value {
		at := append(path, document.Key(key)) //nolint:gocritic // each member is done with it before the next
		isEmpty := value.Kind() == document.String && value.Str() == ""
		switch {
		case slices.Contains(freeFields, key), key == "value" && list == "patches":
			return value
		case key == "type" && isEmpty && isItem && (list == "patches" || list == "patterns"):
			c.noteLapse(at.Pointer(), "an empty type stands for the default")
		case key == "toFieldPath" && isEmpty && isItem && list == "patches" && isCopy(v):
			c.noteLapse(at.Pointer(), "an empty toFieldPath makes the patch write nothing")
			c.writeNothing = append(c.writeNothing, c.Pointer+path.Pointer())
		case key == "fallbackTo" && value.Kind() == document.String && value.Str() != "Value" && value.Str() != "Input":
			c.noteLapse(at.Pointer(), "fallbackTo is neither Value nor Input, and so counts as Value")
		case value.IsContainer():
			return c.asRead(value, at, list)
		case value.IsSet():
			return value
		}
		return document.Value{}
	})
}

func isCopy(patch document.Value) bool {
	copies := []string{"", "FromCompositeFieldPath", "ToCompositeFieldPath", "FromEnvironmentFieldPath", "ToEnvironmentFieldPath"}
	return slices.Contains(copies, patch.Get("type").Str())
}

func (c *compiler) noteLapse(pointer, message string) {
	c.lapses.Add(fault.Warning(fault.FunctionDefect, c.Pointer+pointer, "%s", message))
}

// noteLapsesOf tells of the paths in a template's checks and details that the real function stumbles on only later.
func (c *compiler) noteLapsesOf(t *Template) {
	for _, check := range t.ReadinessChecks {
		if check.badPath != nil {
			c.lapses.Add(fault.Warning(fault.FunctionDefect, check.Pointer+"/fieldPath", "the resource will never be ready: %v", check.badPath))
		}
	}
	for _, detail := range t.ConnectionDetails {
		if detail.badPath != nil {
			c.lapses.Add(fault.Warning(fault.FunctionDefect, detail.Pointer+"/fromFieldPath", "the detail will never be written: %v", detail.badPath))
		}
	}
}

// dropWrites takes the writes out of the patches whose toFieldPath is empty. They still read, and may fail.
func (c *compiler) dropWrites(f *Function) {
	if len(c.writeNothing) == 0 {
		return
	}
	slices.Sort(c.writeNothing)
	for _, step := range f.Steps() {
		if _, found := slices.BinarySearch(c.writeNothing, step.Pointer); found && step.FieldPatch() != nil {
			step.FieldPatch().WritesNothing = true
		}
	}
}

// Portability returns a note for each readiness check that can pass here and never does in the real function.
func (f *Function) Portability() (notes []fault.Diagnostic) {
	for _, t := range f.Templates {
		for _, check := range t.ReadinessChecks {
			if check.Want.Kind() == document.Integer && !f.classic {
				notes = append(notes, fault.Note(fault.NotPortable, check.Pointer,
					"MatchInteger never matches in function-patch-and-transform, which gets every number as a float64"))
			}
		}
	}
	return notes
}
