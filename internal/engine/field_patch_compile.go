package engine

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// crossplaneSettings are the fields of all nine types, since Crossplane lets each hold those of the others.
// The settings of each type shadow the fields that it needs.
type crossplaneSettings struct {
	FromFieldPath string           `json:"fromFieldPath"`
	ToFieldPath   string           `json:"toFieldPath"`
	Combine       document.Value   `json:"combine"`
	PatchSetName  string           `json:"patchSetName"`
	Transforms    []document.Value `json:"transforms"`
	Policy        policySettings   `json:"policy"`
}

type copySettings struct {
	crossplaneSettings `validate:"-"`
	FromFieldPath      string         `json:"fromFieldPath" validate:"required"`
	Default            document.Value `json:"default"       validate:"-"`
}

type combineSettings struct {
	crossplaneSettings `validate:"-"`
	ToFieldPath        string `json:"toFieldPath" validate:"required"`
	Combine            *struct {
		Variables []inputSettings `json:"variables"`
		Strategy  string          `json:"strategy"`
		String    *struct {
			Format string `json:"fmt"`
		} `json:"string" validate:"required_if=Strategy string"`
	} `json:"combine" validate:"required"`
}

// Copy is the kind of step that takes one field from one document to another.
func Copy(from, to trace.Role) StepKind {
	return func(budget *limit.Budget, spec document.Value) (Action, error) {
		var s copySettings
		if err := bindStep(spec, &s); err != nil {
			return nil, err
		}
		var faults fault.List
		p := s.newPatch(from, to)
		input, err := inputSettings{FromFieldPath: s.FromFieldPath, Default: s.Default}.compile(budget, "", p.Required)
		faults.Add(err)
		p.Inputs = []Input{input}
		p.ToPath = input.Path
		p.ToPointer = input.Pointer
		if s.ToFieldPath != "" {
			faults.Add(p.compilePath(budget, s.ToFieldPath))
		}
		p.ToPath = p.ToPath.WithWildcards()
		faults.Add(p.compileTransforms(budget, s.Transforms))
		return p, faults.Err()
	}
}

// Combine is the kind of step that formats several fields of one document into a field of another.
func Combine(from, to trace.Role) StepKind {
	return func(budget *limit.Budget, spec document.Value) (Action, error) {
		var s combineSettings
		err := bindStep(spec, &s)
		if err != nil {
			return nil, err
		}
		if s.Combine.String == nil {
			return nil, fault.Invalid("/combine/strategy", "the only strategy is string")
		}
		var faults fault.List
		p := s.newPatch(from, to)
		for i, variable := range s.Combine.Variables {
			input, err := variable.compile(budget, "/combine/variables/"+strconv.Itoa(i), p.Required)
			faults.Add(err)
			p.Inputs = append(p.Inputs, input)
		}
		p.Format, err = transform.CompileFormat(s.Combine.String.Format, len(p.Inputs))
		faults.AddUnder("/combine/string/fmt", err)
		faults.Add(p.compilePath(budget, s.ToFieldPath))
		faults.Add(p.compileTransforms(budget, s.Transforms))
		return p, faults.Err()
	}
}

// AlwaysRequired is a Copy or a Combine that takes its fields as Required, whatever its policy says.
func AlwaysRequired(kind StepKind) StepKind {
	return func(budget *limit.Budget, spec document.Value) (Action, error) {
		action, err := kind(budget, spec)
		if patch, compiled := action.(*FieldPatch); compiled {
			patch.Required = true
		}
		return action, err
	}
}

func (s *crossplaneSettings) newPatch(from, to trace.Role) *FieldPatch {
	return &FieldPatch{Destination: Destination{To: to, Merge: s.Policy.merge()}, From: from, Required: s.Policy.required()}
}

func (p *FieldPatch) compileTransforms(budget *limit.Budget, specs []document.Value) error {
	var faults fault.List
	for i, spec := range specs {
		compiled, err := transform.Compile(budget, spec)
		faults.AddUnder("/transforms/"+strconv.Itoa(i), err)
		p.Transforms = append(p.Transforms, compiled)
	}
	return faults.Err()
}
