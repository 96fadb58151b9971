package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Input is a field that a step takes a value from.
type Input struct {
	Pointer string // of its fromFieldPath, relative to the step
	Path    fieldpath.Path
	Default document.Value // Absent if there is none
}

type inputSettings struct {
	FromFieldPath string         `json:"fromFieldPath"`
	Default       document.Value `json:"default"`
}

// compile takes the pointer of the object that holds the settings.
func (s inputSettings) compile(budget *limit.Budget, pointer string, required bool) (Input, error) {
	input := Input{Pointer: pointer + "/fromFieldPath", Default: s.Default}
	var faults fault.List
	path, err := fieldpath.Parse(s.FromFieldPath, budget.Limits)
	faults.AddUnder(input.Pointer, err)
	input.Path = path
	if required && s.Default.Exists() {
		faults.Add(fault.Invalid(pointer+"/default", "a Required field cannot have a default, which would never be used"))
	}
	return input, faults.Err()
}

var errNotObserved = newSkip(trace.CodeNotObserved, "the resource does not exist yet, so there is nothing to read")

// gather appends the value of each input to values, or ends the step if one is missing.
// writesTo is the path that the step writes, if it writes just one.
func (e *execution) gather(
	values []document.Value, from trace.Role, inputs []Input, required bool, writesTo document.Path,
) ([]document.Value, error) {
	if e.scope.Read[from] == nil {
		return nil, errNotObserved
	}
	var missing *Input // the first
	var reason fault.Fault
	for i := range inputs {
		input := &inputs[i]
		lookup, err := e.read(from, input)
		if err != nil && missing != nil && !fault.EndsRequest(err) {
			break // Crossplane never gets this far, since it stops at the first missing variable
		}
		if err != nil {
			return nil, err
		}
		values = append(values, lookup.Value.Or(input.Default))
		if lookup.Value.Exists() {
			continue
		}
		hint := e.hintAtMissing(from, e.scope.Read[from].draft.Peek(), input, lookup, writesTo)
		if missing == nil && !input.Default.Exists() {
			missing = input
			reason = e.noSuchField(from, input.Path, hint)
		}
	}
	if missing != nil {
		return nil, e.atField(missing.Pointer, e.skipOrBlock(trace.CodeSourceMissing, reason, required))
	}
	return values, nil
}

// skipOrBlock ends a step that lacks something, as its policy says.
func (e *execution) skipOrBlock(code string, reason fault.Fault, required bool) error {
	if required && !e.scope.RequiredOnlyWarns {
		return fault.New(fault.Blocked, "", "the step is Required, and %s", reason.Message).WithDetail(reason.Detail)
	}
	if required {
		e.warn(fault.RequiredIgnored, "", "the step is Required, but is skipped since the resource exists: "+reason.Message)
	}
	return &skip{code: code, reason: reason}
}
