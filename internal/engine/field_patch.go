package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// FieldPatch is any of Crossplane's patches: it reads a field or combines several, passes the value
// through transforms, and writes it.
type FieldPatch struct {
	From, To   Role
	Inputs     []Input
	Required   bool
	Format     *transform.Format // joins the inputs of a Combine; nil for a plain copy
	Transforms []transform.Transform
	ToPath     fieldpath.Path
	ToPointer  string // of the field that gives ToPath, relative to the step
	Merge      *Merge // nil to replace
}

// crossplaneSettings serves all nine types, since Crossplane lets each hold the fields of the others.
type crossplaneSettings struct {
	Type          string           `json:"type"`
	FromFieldPath string           `json:"fromFieldPath" validate:"required_if=Type FromCompositeFieldPath,required_if=Type ToCompositeFieldPath,required_if=Type FromEnvironmentFieldPath,required_if=Type ToEnvironmentFieldPath"`
	Combine       *combineSettings `json:"combine"       validate:"required_if=Type CombineFromComposite,required_if=Type CombineToComposite,required_if=Type CombineFromEnvironment,required_if=Type CombineToEnvironment"`
	ToFieldPath   string           `json:"toFieldPath"   validate:"required_if=Type CombineFromComposite,required_if=Type CombineToComposite,required_if=Type CombineFromEnvironment,required_if=Type CombineToEnvironment"`
	PatchSetName  string           `json:"patchSetName"  validate:"required_if=Type PatchSet"`
	Default       document.Value   `json:"default"       validate:"excluded_without=FromFieldPath"`
	Transforms    []document.Value `json:"transforms"`
	Policy        policySettings   `json:"policy"`
}

type combineSettings struct {
	Variables []inputSettings `json:"variables"`
	Strategy  string          `json:"strategy"`
	String    *struct {
		Format string `json:"fmt"`
	} `json:"string" validate:"required_if=Strategy string"`
}

// Copy is the kind of step that takes one field from one document to another.
func Copy(from, to Role) StepKind { return fieldPatchKind(from, to, (*FieldPatch).compileCopy) }

// Combine is the kind of step that formats several fields of one document into a field of another.
func Combine(from, to Role) StepKind { return fieldPatchKind(from, to, (*FieldPatch).compileCombine) }

func fieldPatchKind(from, to Role, compileInputs func(*FieldPatch, *limit.Budget, *crossplaneSettings) error) StepKind {
	return func(budget *limit.Budget, spec document.Value) (Action, error) {
		settings := crossplaneSettings{Type: defaultType}
		if err := bindStep(spec, &settings); err != nil {
			return nil, err
		}
		p := &FieldPatch{From: from, To: to, Required: settings.Policy.required(), Merge: settings.Policy.merge()}
		var faults fault.List
		faults.Add(compileInputs(p, budget, &settings))
		for i, spec := range settings.Transforms {
			compiled, err := transform.Compile(budget, spec)
			faults.AddUnder("/transforms/"+strconv.Itoa(i), err)
			p.Transforms = append(p.Transforms, compiled)
		}
		return p, faults.Err()
	}
}

func (p *FieldPatch) compileCopy(budget *limit.Budget, s *crossplaneSettings) error {
	var faults fault.List
	input, err := inputSettings{FromFieldPath: s.FromFieldPath, Default: s.Default}.compile(budget, "", p.Required)
	faults.Add(err)
	p.Inputs, p.ToPath, p.ToPointer = []Input{input}, input.Path, input.Pointer
	if s.ToFieldPath != "" {
		faults.Add(p.compileToPath(budget, s.ToFieldPath))
	}
	p.ToPath = p.ToPath.WithWildcards()
	return faults.Err()
}

func (p *FieldPatch) compileCombine(budget *limit.Budget, s *crossplaneSettings) (err error) {
	if s.Combine.String == nil {
		return fault.Invalid("/combine/strategy", "the only strategy is string")
	}
	var faults fault.List
	for i, variable := range s.Combine.Variables {
		input, err := variable.compile(budget, "/combine/variables/"+strconv.Itoa(i), p.Required)
		faults.Add(err)
		p.Inputs = append(p.Inputs, input)
	}
	p.Format, err = transform.CompileFormat(s.Combine.String.Format, len(p.Inputs))
	faults.AddUnder("/combine/string/fmt", err)
	faults.Add(p.compileToPath(budget, s.ToFieldPath))
	return faults.Err()
}

func (p *FieldPatch) compileToPath(budget *limit.Budget, text string) (err error) {
	p.ToPointer = "/toFieldPath"
	p.ToPath, err = fieldpath.Parse(text, budget.Limits)
	return fault.Under(p.ToPointer, err)
}

func (p *FieldPatch) readsSource() bool {
	return p.From == Source || p.To == Source || slices.ContainsFunc(p.Transforms, func(t transform.Transform) bool {
		cel, isCEL := t.Function.(*transform.CEL)
		return isCEL && cel.ReadsSource()
	})
}

func (p *FieldPatch) apply(r *Run) error {
	var one [1]document.Value
	values, err := r.gather(one[:0], p.From, p.Inputs, p.Required, p.ToPath.Plain())
	if err != nil {
		return err
	}
	value := values[0]
	if p.Format != nil {
		if value, err = p.Format.Render(r.budget, values...); err != nil {
			return fault.About("combine", err)
		}
	}
	if value, err = p.transform(r, value); err != nil {
		return err
	}
	err = p.ToPath.Places(r.budget, &r.scope.Write[p.To].draft, func(place fieldpath.Place) error { return p.write(r, place, value) })
	if errors.Is(err, fieldpath.ErrWildcardOnNull) {
		return r.endForWant(CodeWildcardOnNull, "the wildcard in "+p.ToPath.String()+" stands on null", p.Required)
	}
	return err
}

func (p *FieldPatch) transform(r *Run, value document.Value) (document.Value, error) {
	if len(p.Transforms) == 0 {
		return value, nil
	}
	env := transform.Env{Budget: r.budget, Documents: r.scope.Visible()}
	for i, t := range p.Transforms {
		output, err := t.Apply(env, value)
		if err = cmp.Or(err, r.budget.CheckSize(output.Size()), r.budget.Work(value.Size()+output.Size())); err != nil {
			return output, fault.About(fmt.Sprintf("transform %d (%s)", i, t.Type), err)
		}
		r.trace.addOutput(r.entry, Output{Type: t.Type, Value: output})
		value = output
	}
	return value, transform.RequireText(value.Str())
}

func (p *FieldPatch) write(r *Run, place fieldpath.Place, value document.Value) (err error) {
	doc := r.scope.Write[p.To]
	for _, item := range place.NewItems {
		if err := r.edit(doc, func() { doc.draft.Set(item.Path, item.After) }); err != nil {
			return err
		}
	}
	if p.Merge != nil {
		if value, err = p.Merge.apply(r, place.Path, doc.draft.Peek().At(place.Path), value); err != nil {
			return err
		}
	}
	return r.set(p.To, place.Path, place.Text, value)
}
