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
	if input.Path = path; required && s.Default.Exists() {
		faults.Add(fault.Invalid(pointer+"/default", "a Required field cannot have a default, which would never be used"))
	}
	return input, faults.Err()
}

var errNotObserved = &skip{code: trace.CodeNotObserved, message: "the resource does not exist yet, so there is nothing to read"}

// gather appends the value of each input to values, or ends the step if one is missing.
// writesTo is the path that the step writes, if it writes just one.
func (r *Run) gather(values []document.Value, from trace.Role, inputs []Input, required bool, writesTo document.Path) ([]document.Value, error) {
	if r.scope.Read[from] == nil {
		return nil, errNotObserved
	}
	missing := ""
	for i := range inputs {
		lookup, err := r.read(from, &inputs[i])
		if err != nil && missing != "" && !fault.EndsRequest(err) {
			break // Crossplane never gets this far, since it stops at the first missing variable
		} else if err != nil {
			return nil, err
		}
		value, hint := lookup.Value.Or(inputs[i].Default), ""
		if !lookup.Value.Exists() {
			hint = r.warnOfNearMiss(from, inputs[i].Path, lookup, writesTo)
		}
		if !value.Exists() && missing == "" {
			missing = noSuchField(from, inputs[i].Path) + hint
		}
		values = append(values, value)
	}
	if missing != "" {
		return nil, r.skipOrBlock(trace.CodeSourceMissing, missing, required)
	}
	return values, nil
}

func noSuchField(role trace.Role, path fieldpath.Path) string {
	return "the " + role.String() + " has no " + path.String()
}

// skipOrBlock ends a step that lacks something, as its policy says.
func (r *Run) skipOrBlock(code, message string, required bool) error {
	if required && !r.scope.RequiredOnlyWarns {
		return fault.New(fault.Blocked, "", "the step is Required, and %s", message)
	}
	if required {
		r.warn(fault.RequiredIgnored, "the step is Required, but is skipped since the resource exists: "+message)
	}
	return &skip{code: code, message: message}
}
