package engine

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const threeWayMergeType = "ThreeWayMerge"

// threeWayMerge makes in the target the changes that lead from a base to an edited document.
type threeWayMerge struct {
	base, edited PatchInput
	force        bool
}

type threeWaySettings struct {
	patchSettings
	Base          document.Value `json:"base"          validate:"required_without=BaseFieldPath,excluded_with=BaseFieldPath"`
	BaseFieldPath string         `json:"baseFieldPath"`
	Force         bool           `json:"force"`
}

func compileThreeWayMerge(budget *limit.Budget, spec document.Value) (Action, error) {
	var settings threeWaySettings
	if err := bindStep(spec, &settings); err != nil {
		return nil, err
	}
	var faults fault.List
	edited, err := settings.compile(budget)
	faults.Add(err)
	base := PatchInput{Literal: settings.Base, Required: edited.Required}
	if !settings.Base.Exists() {
		const pointer = "/baseFieldPath"
		path, err := fieldpath.Parse(settings.BaseFieldPath, budget.Limits)
		faults.AddUnder(pointer, err)
		base.Inputs = []Input{{Pointer: pointer, Path: path}}
	}
	return &threeWayMerge{base: base, edited: edited, force: settings.Force}, faults.Err()
}

// Patch gives lint both inputs.
func (m *threeWayMerge) Patch() *PatchInput {
	return &PatchInput{Inputs: slices.Concat(m.base.Inputs, m.edited.Inputs)}
}

func (m *threeWayMerge) readsSource() bool { return m.base.readsSource() || m.edited.readsSource() }

func (m *threeWayMerge) apply(e *execution) error {
	base, err := m.base.get(e)
	if err != nil {
		return err
	}
	edited, err := m.edited.get(e)
	if err != nil {
		return err
	}
	if base.Kind() == document.Object && edited.Kind() != document.Object && !m.edited.Literal.Exists() {
		return fault.Failed("the edited document is %s, and not an object as the base is, so it would replace all of %s",
			edited.Kind(), e.position.name(trace.Target))
	}
	conflicts := conflictList{Error: fault.Error{Code: fault.Conflict}, prefix: e.position.whole(nil)}
	report := conflicts.add
	if m.force {
		report = nil
	}
	merged, err := e.pairing().Merge(base, edited, e.target(), report)
	switch {
	case err != nil:
		return err
	case len(conflicts.Faults) > 0:
		return &conflicts.Error
	default:
		return e.replaceTarget(merged, nil)
	}
}

// conflictList is the failure of a merge.
type conflictList struct {
	fault.Error
	prefix document.Path // of the step's target
	bytes  int
}

// add reports whether it has room for more. Each path repeats the keys above it, so all of them can be far larger
// than the documents.
func (l *conflictList) add(c compare.Conflict) bool {
	found := fault.FieldConflict{
		Path:              fieldpath.Join(l.prefix.String(), c.Field),
		PathWithoutValues: slices.Concat(l.prefix, c.Path).String(),
	}
	l.Conflicts = append(l.Conflicts, found)
	l.bytes += len(found.Path) + len(found.PathWithoutValues)
	if len(l.Faults) == fault.MaxFaults {
		l.Omitted++
		return l.bytes < int(limit.MiB)
	}
	f := fault.At("", "conflict at %.200s: %s; make them agree, or set force", cmp.Or(found.PathWithoutValues, "the root"), c.Cause)
	if found.Path != found.PathWithoutValues {
		f.Detail = "the field is " + found.Path
	}
	l.Faults = append(l.Faults, f)
	return l.bytes < int(limit.MiB)
}
