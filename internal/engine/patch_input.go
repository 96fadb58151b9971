package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// PatchInput is where a step that takes a whole patch gets it: from the step itself, from a field of the
// source, or, with neither, from the whole source.
type PatchInput struct {
	Literal  document.Value
	Inputs   []Input // the one that is read, unless there is a Literal
	Required bool
}

type patchSettings struct {
	Patch         document.Value `json:"patch"         validate:"excluded_with=FromFieldPath"`
	FromFieldPath string         `json:"fromFieldPath"`
	Default       document.Value `json:"default"       validate:"excluded_without=FromFieldPath"`
	Policy        readPolicy     `json:"policy"`
}

// compilePatchInput compiles a step that has no other settings.
func compilePatchInput(budget *limit.Budget, spec document.Value) (PatchInput, error) {
	var settings patchSettings
	if err := bindStep(spec, &settings); err != nil {
		return PatchInput{}, err
	}
	return settings.compile(budget)
}

func (s *patchSettings) compile(budget *limit.Budget) (PatchInput, error) {
	p := PatchInput{Literal: s.Patch, Required: s.Policy.required()}
	switch {
	case s.Patch.Exists():
		return p, nil
	case s.FromFieldPath == "":
		p.Inputs = []Input{{}} // the empty path is the whole document
		return p, nil
	}
	input, err := inputSettings{FromFieldPath: s.FromFieldPath, Default: s.Default}.compile(budget, "", p.Required)
	p.Inputs = []Input{input}
	return p, err
}

// Patch gives lint the input of any step that has one.
func (p *PatchInput) Patch() *PatchInput { return p }

func (p *PatchInput) readsSource() bool { return !p.Literal.Exists() }

func (p *PatchInput) get(e *execution) (document.Value, error) {
	patch := p.Literal
	if !patch.Exists() {
		// The step may fail, or pass a value over, before a write has marked it.
		e.secrets.inPatch = e.peek(trace.Target).HoldsSecret()
		values, err := e.gather(nil, trace.Source, p.Inputs, p.Required, nil)
		e.secrets.inPatch = false
		if err != nil {
			return patch, err
		}
		patch = values[0]
	}
	return patch, e.budget.Work(patch.Size())
}
