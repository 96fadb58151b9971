package engine

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// commonSettings are the fields of every kind of step.
type commonSettings struct {
	Type        string         `json:"type"`
	Name        string         `json:"name"`
	When        *string        `json:"when"`
	ForEach     *string        `json:"forEach"`
	Where       document.Value `json:"where"       validate:"-"`
	Within      document.Value `json:"within"      validate:"-"`
	AllowWrites document.Value `json:"allowWrites" validate:"-"`
	DenyWrites  document.Value `json:"denyWrites"  validate:"-"`
}

// step compiles all of a step but what it does.
func (c *Compiler) step(spec document.Value, pointer string) *Step {
	settings := commonSettings{Type: defaultType}
	c.faults.AddUnder(pointer, bind.Struct(spec, &settings))
	step := &Step{Step: trace.Step{Pointer: pointer, Name: settings.Name, Type: settings.Type}}

	var err error
	if settings.When != nil {
		step.When, err = compileExpression(c.budget, cel.CompileCondition, *settings.When, "/when")
		c.faults.AddUnder(pointer, err)
	}
	if settings.ForEach != nil {
		step.ForEach, err = compileTargetPath(c.budget, *settings.ForEach, forEachPointer)
		c.faults.AddUnder(pointer, err)
	}
	if settings.Where.IsSet() {
		step.Where, err = compileWhere(c.budget, settings.Where)
		c.faults.AddUnder(pointer+wherePointer, err)
	}
	if settings.Within.IsSet() {
		step.Within, err = compileWithin(c.budget, spec)
		c.faults.AddUnder(pointer+withinPointer, err)
	}
	step.Guard, err = guard.Compile(c.budget, settings.AllowWrites, settings.DenyWrites, pointer)
	c.faults.Add(err)
	return step
}

// bindStep fills a kind's settings, and refuses the fields that belong to other kinds.
func bindStep[T any](spec document.Value, settings *T) error {
	var faults fault.List
	for key, value := range spec.Members() {
		if value.IsSet() && !bind.HasField[T](key) && !bind.HasField[commonSettings](key) {
			faults.Add(fault.Invalid(document.Keys(key).Pointer(), "%.80s has no meaning in a step of type %s",
				key, cmp.Or(spec.Get("type").Str(), defaultType)))
		}
	}
	faults.Add(bind.Struct(spec, settings))
	return faults.Err()
}
