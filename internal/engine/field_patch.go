package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// FieldPatch is any of Crossplane's patches: it reads a field or combines several, passes the value
// through transforms, and writes it.
type FieldPatch struct {
	Destination
	From       trace.Role
	Inputs     []Input
	Required   bool
	Format     *transform.Format // joins the inputs of a Combine; nil for a plain copy
	Transforms []transform.Transform
	// WritesNothing ends the step after its transforms.
	WritesNothing bool
}

// Flow is the way that a value took through a FieldPatch. Unlike the trace, it is always whole.
type Flow struct {
	Step    *trace.Step
	Inputs  []document.Value
	Outputs []trace.Output // of the transforms
	Writes  Writes
}

func (p *FieldPatch) route() *trace.Route {
	route := &trace.Route{From: p.From, To: p.To, Output: p.ToPath, Combines: p.Format != nil}
	for _, input := range p.Inputs {
		route.Inputs = append(route.Inputs, input.Path)
	}
	return route
}

func (p *FieldPatch) readsSource() bool {
	if p.From == trace.Source || p.To == trace.Source {
		return true
	}
	return slices.ContainsFunc(p.Transforms, func(t transform.Transform) bool {
		expression, isCEL := t.Function.(*transform.CEL)
		return isCEL && expression.ReadsSource()
	})
}

func (p *FieldPatch) apply(e *execution) error {
	var one [1]document.Value
	values, err := e.gather(one[:0], p.From, p.Inputs, p.Required, p.ToPath.Plain())
	if err != nil {
		return err
	}
	if e.scope.InComposition && (p.Format != nil || len(p.Transforms) > 0) {
		dropSpellings(values)
	}
	value := values[0]
	if p.Format != nil {
		if p.Format.PrintsNull(values...) {
			err = e.printNull("/combine")
		}
		if err == nil {
			value, err = p.Format.Render(e.budget, values...)
		}
		if err != nil {
			return e.atField("/combine", fault.About("combine", err))
		}
		value = value.MadeFrom(values...)
	}
	var flow Flow
	value, err = p.transform(e, value, &flow)
	if err != nil || p.WritesNothing {
		return err
	}
	first := len(e.writes.list)
	err = p.write(e, p.Required, value)
	if err != nil || e.scope.AfterPatch == nil {
		return err
	}
	flow.Step = &e.entry.Step
	flow.Inputs = slices.Clone(values)
	flow.Writes = Writes{list: e.writes.list[first:]}
	return e.scope.AfterPatch(flow)
}

func dropSpellings(values []document.Value) {
	for i, v := range values {
		if v.IsNumber() || v.IsContainer() {
			values[i] = v.Freeze().MadeFrom(v)
		}
	}
}

func (p *FieldPatch) transform(e *execution, value document.Value, flow *Flow) (document.Value, error) {
	if len(p.Transforms) == 0 {
		return value, nil
	}
	env := transform.Env{Budget: e.budget, Documents: e.scope.Visible()}
	for i, t := range p.Transforms {
		var output document.Value
		var err error
		if t.PrintsNull(value) {
			err = e.printNull("/transforms/" + strconv.Itoa(i))
		}
		if err == nil {
			output, err = t.Apply(env, value)
		}
		if err == nil {
			err = cmp.Or(e.budget.WaitForRoom(output.Size()), e.budget.Work(value.Size()+output.Size()))
		}
		if err != nil {
			err = fault.About(fmt.Sprintf("transform %d (%s)", i, t.Type), err)
			return output, e.atField("/transforms/"+strconv.Itoa(i), err)
		}
		output = e.markRead(output.MadeFrom(value))
		e.trace.AddOutput(e.entry, trace.Output{Type: t.Type, Value: output})
		if e.scope.AfterPatch != nil {
			flow.Outputs = append(flow.Outputs, trace.Output{Type: t.Type, Value: output})
		}
		value = output
	}
	return value, transform.RequireText(value.Str())
}

// printNull refuses to put null into a text, except in a Composition, where the real function does so too.
func (e *execution) printNull(field string) error {
	if !e.scope.InComposition {
		return fault.Failed("cannot format null, which has no text; skip the step with `when`, or give it a value with a cel transform")
	}
	e.warn(fault.FunctionDefect, field, "a value is null, which Crossplane prints as <nil>")
	return nil
}
