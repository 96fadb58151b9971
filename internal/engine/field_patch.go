package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// FieldPatch is any of Crossplane's patches: it reads a field or combines several, passes the value
// through transforms, and writes it.
type FieldPatch struct {
	From, To   trace.Role
	Inputs     []Input
	Required   bool
	Format     *transform.Format // joins the inputs of a Combine; nil for a plain copy
	Transforms []transform.Transform
	ToPath     fieldpath.Path
	ToPointer  string // of the field that gives ToPath, relative to the step
	Merge      *Merge // nil to replace
}

func (p *FieldPatch) route() *trace.Route {
	route := &trace.Route{From: p.From, To: p.To, Output: p.ToPath}
	for _, input := range p.Inputs {
		route.Inputs = append(route.Inputs, input.Path)
	}
	return route
}

func (p *FieldPatch) readsSource() bool {
	return p.From == trace.Source || p.To == trace.Source || slices.ContainsFunc(p.Transforms, func(t transform.Transform) bool {
		expression, isCEL := t.Function.(*transform.CEL)
		return isCEL && expression.ReadsSource()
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
		return r.skipOrBlock(trace.CodeWildcardOnNull, "the wildcard in "+p.ToPath.String()+" stands on null", p.Required)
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
		r.trace.AddOutput(r.entry, trace.Output{Type: t.Type, Value: output})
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
