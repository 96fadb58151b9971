package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Assignment is PATH=TEXT, as a command line gives it.
type Assignment struct {
	Path, Text string
}

// Assignments are Set steps whose values are texts with no type yet. Where and Within apply to each of them.
type Assignments struct {
	Sets     []Assignment // each text is typed by Scope.Typing, for the place that it goes to
	Where    []Assignment // each text matches a scalar that is spelt so, whatever its type
	Within   string       // a field path, or ""; a missing string warns no_match
	Encoding string       // of that string: "base64" or ""
}

// WithAssignments returns a program that runs the assignments after the steps of p. Each stands at pointer/N, as a Set step.
func (p *Program) WithAssignments(budget *limit.Budget, assignments Assignments, pointer string) (*Program, error) {
	if len(assignments.Sets) == 0 {
		return p, nil
	}
	c := NewCompiler(budget)
	added := c.list(assignments.spec(), pointer, stepKinds, false)
	if err := c.Err(); err != nil {
		return nil, err
	}
	for _, step := range added {
		step.Action.(*SetField).untyped = true
		if step.Where != nil {
			step.Where.bySpelling = true
		}
		if step.Within != nil {
			step.Within.warnsIfMissing = true
		}
	}
	joined := c.link(slices.Concat(p.Steps, added), pointer)
	joined.PatchSets = p.PatchSets
	return joined, c.Err()
}

func (a Assignments) spec() document.Value {
	var where, within document.Value
	for _, condition := range a.Where {
		where = where.With(condition.Path, document.NewString(condition.Text))
	}
	if a.Within != "" {
		within = document.NewObject(document.TextField("fieldPath", a.Within), document.TextField("encoding", a.Encoding))
	}
	steps := make([]document.Value, len(a.Sets))
	for i, set := range a.Sets {
		steps[i] = document.NewObject(
			document.TextField("type", setType),
			document.TextField("toFieldPath", set.Path),
			document.Field("value", document.NewString(set.Text)),
			document.Field("where", where),
			document.Field("within", within),
		)
	}
	return document.NewArray(steps...)
}
