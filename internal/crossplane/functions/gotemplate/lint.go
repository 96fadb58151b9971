package gotemplate

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

var compositePath = document.Keys("observed", "composite", "resource")

// Lint finds the fields of the XR that the template reads and the XRD rules out. Compiling has checked its syntax.
func (f *function) Lint(budget *limit.Budget, shapes pipeline.Shapes) ([]fault.Diagnostic, error) {
	if f.program == nil {
		return nil, nil
	}
	f.program.mentionTypes(shapes)
	if shapes.Composite == nil {
		return nil, nil
	}
	references, err := f.program.template.References(budget)
	if err != nil {
		return nil, err
	}
	var findings fault.Diagnostics
	for _, reference := range references {
		if !reference.Path.HasPrefix(compositePath) {
			continue
		}
		path := reference.Path[len(compositePath):]
		parent, known := shapes.Composite.Follow(path)
		// An index that is ruled out is a range over an object, whose fields may differ from each other.
		if known == len(path) || path[known].IsIndex() {
			continue
		}
		keys := parent.Keys()
		if err := budget.Work(len(keys) * len(path[known].Key)); err != nil {
			return nil, err
		}
		finding := fault.Warning(fault.UnknownPath, "", "the XR has no %.200s, so the template always finds it missing%s",
			strings.ReplaceAll(path[:known+1].String(), "[0]", "[*]"), spelling.Hint(path[known].Key, slices.Values(keys)))
		findings.Add(f.program.placed(reference.Line, finding))
	}
	return findings.All(), nil
}
