package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const setType = "Set"

// SetField writes a literal, or the result of an expression, to the target.
type SetField struct {
	Destination
	Value      document.Value
	Expression *Expression // nil if there is a Value

	ifAbsent bool
	untyped  bool // Value is a text from a command line, which takes its type from each place that it goes to
}

type setSettings struct {
	ToFieldPath string         `json:"toFieldPath" validate:"required"`
	Value       document.Value `json:"value"       validate:"-"`
	Expression  *string        `json:"expression"`
	IfAbsent    bool           `json:"ifAbsent"`
	Policy      policySettings `json:"policy"`
}

func compileSet(budget *limit.Budget, spec document.Value) (Action, error) {
	var s setSettings
	var faults fault.List
	faults.Add(bindStep(spec, &s))
	if s.Expression == nil && !s.Value.Exists() {
		faults.Add(fault.Invalid("/value", "value is required when there is no expression"))
	} else if s.Expression != nil && s.Value.Exists() {
		faults.Add(fault.Invalid("/value", "value cannot be used together with expression"))
	}
	if faults.Err() != nil {
		return nil, faults.Err()
	}
	set := &SetField{Destination: Destination{To: trace.Target, Merge: s.Policy.merge()}, Value: s.Value, ifAbsent: s.IfAbsent}
	faults.Add(set.compileStrictPath(budget, s.ToFieldPath))
	if s.Expression != nil {
		var err error
		set.Expression, err = compileExpression(budget, cel.CompileValue, *s.Expression, "/expression")
		faults.Add(err)
	}
	return set, faults.Err()
}

func (s *SetField) readsSource() bool { return s.Expression != nil && s.Expression.ReadsSource() }

var errAlreadySet = newSkip(trace.CodeAlreadySet, "the field has a value already")

func (s *SetField) apply(e *execution) error {
	value := s.Value
	wrote := false
	err := s.eachPlace(e, false, func(place fieldpath.Place) (err error) {
		if s.ifAbsent && e.peek(trace.Target).At(place.Path).IsSet() {
			return nil
		}
		// An expression is evaluated once, before the first write, and not at all if there is none.
		switch {
		case s.untyped:
			value, err = e.typeAssignment(place.Path, s.Value.Str())
		case s.Expression != nil && !wrote:
			value, err = e.compute(s.Expression)
		}
		if err != nil {
			return err
		}
		wrote = true
		return s.writePlace(e, place, value)
	})
	if err == nil && !wrote {
		return errAlreadySet
	}
	return err
}
