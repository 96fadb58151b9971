package engine

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const setType = "Set"

// SetField writes a literal to the target.
type SetField struct {
	Destination
	Value document.Value

	untyped bool // Value is a text from a command line, which takes its type from each place that it goes to
}

type setSettings struct {
	ToFieldPath string         `json:"toFieldPath" validate:"required"`
	Value       document.Value `json:"value"       validate:"required"`
	Policy      policySettings `json:"policy"`
}

func compileSet(budget *limit.Budget, spec document.Value) (Action, error) {
	var settings setSettings
	if err := bindStep(spec, &settings); err != nil {
		return nil, err
	}
	set := &SetField{Destination: Destination{To: trace.Target, Merge: settings.Policy.merge()}, Value: settings.Value}
	err := set.compilePath(budget, settings.ToFieldPath)
	set.ToPath = set.ToPath.WithWildcards().FillingNull()
	return set, err
}

func (s *SetField) readsSource() bool { return false }

func (s *SetField) apply(e *execution) error {
	return s.write(e, false, func(path document.Path) document.Value {
		if s.untyped {
			return e.typeAssignment(path, s.Value.Str())
		}
		return s.Value
	})
}
