package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Edit is what an Assignment does.
type Edit int

// The edits.
const (
	SetText    Edit = iota // writes Text, typed by Scope.Typing for the place that it goes to
	SetValue               // writes Value
	Unset                  // removes all that Path names
	Rename                 // moves Path to the path in Text
	AppendText             // adds Text to a list, unless it is there already
	CopySource             // copies Path of the source, which must exist, to the path in Text
	ThreeWay               // is a ThreeWayMerge whose fields Value holds
	Get                    // passes each value that Path names to Found
)

// Assignment is PATH=TEXT, as a command line gives it.
type Assignment struct {
	Edit       Edit
	Path, Text string
	Value      document.Value
	Found      func(document.Value)
}

// Assignments are the steps that flags give. Where and Within apply to all of them.
type Assignments struct {
	Sets     []Assignment
	Where    []Assignment // each text matches a scalar that is spelt so, whatever its type
	Within   string       // a field path, or ""; a missing string warns no_match
	Encoding string       // of that string: "base64" or ""
}

// WithAssignments returns a program that runs the assignments after the steps of p. Each stands at pointer/N.
func (p *Program) WithAssignments(budget *limit.Budget, assignments Assignments, pointer string) (*Program, error) {
	if len(assignments.Sets) == 0 {
		return p, nil
	}
	c := NewCompiler(budget)
	specs := make([]document.Value, len(assignments.Sets))
	for i, assignment := range assignments.Sets {
		specs[i] = assignments.narrow(assignment.spec())
	}
	added := c.list(document.NewArray(specs...), pointer, stepKinds, false)
	if err := c.Err(); err != nil {
		return nil, err
	}
	for i, step := range added {
		step.narrowAsFlags()
		c.faults.Add(fault.Under(step.Pointer, assignments.Sets[i].adjust(budget, step)))
	}
	if len(assignments.Where) > 0 && len(added) > 1 {
		added = []*Step{narrowOnce(added, specs)}
	}
	joined := c.link(slices.Concat(p.Steps, added), pointer)
	joined.PatchSets = p.PatchSets
	return joined, c.Err()
}

// spec returns the step that comes closest to the assignment.
func (a Assignment) spec() document.Value {
	from := document.TextField("fromFieldPath", a.Path)
	to := document.TextField("toFieldPath", a.Text)
	switch a.Edit {
	case Unset, Get:
		return document.NewObject(document.TextField("type", removeType), document.TextField("fieldPath", a.Path))
	case Rename:
		return document.NewObject(document.TextField("type", moveType), from, to)
	case ThreeWay:
		return a.Value.With("type", document.NewString(threeWayMergeType))
	case CopySource:
		return document.NewObject(from, to)
	default:
		value := document.Field("value", a.Value.Or(document.NewString(a.Text)))
		return document.NewObject(document.TextField("type", setType), document.TextField("toFieldPath", a.Path), value)
	}
}

// adjust gives a compiled step what no spec can ask for.
func (a Assignment) adjust(budget *limit.Budget, step *Step) (err error) {
	switch action := step.Action.(type) {
	case *SetField:
		action.untyped = a.Edit == SetText
		if a.Edit == AppendText {
			step.Action = &appendItem{Destination: action.Destination, text: a.Text}
		}
	case *Remove:
		if a.Edit == Get {
			step.Action = &get{field: action.Field, found: a.Found}
		}
	case *FieldPatch:
		action.Required = true
		action.ToPath, err = fieldpath.ParseStrict(action.ToPath.String(), budget.Limits)
	}
	return err
}

// narrow adds Where and Within to the spec of a step.
func (a Assignments) narrow(step document.Value) document.Value {
	for _, condition := range a.Where {
		step = step.WithAt(document.Keys("where", condition.Path), document.NewString(condition.Text))
	}
	if a.Within == "" {
		return step
	}
	return step.With("within", document.NewObject(document.TextField("fieldPath", a.Within), document.TextField("encoding", a.Encoding)))
}

func (s *Step) narrowAsFlags() {
	if s.Where != nil {
		s.Where.bySpelling = true
	}
	if s.Within != nil {
		s.Within.warnsIfMissing = true
	}
}

// narrowOnce makes a patch set of steps that narrow alike, so that an edit to a field that they search by does not
// hide the object from the next.
func narrowOnce(steps []*Step, specs []document.Value) *Step {
	first := steps[0]
	set := &Step{Step: first.Step, Set: &PatchSet{Steps: steps}, Where: first.Where, Within: first.Within}
	if set.Within != nil {
		set.Within.steps = document.NewArray(specs...)
	}
	for _, step := range steps {
		step.Where = nil
		step.Within = nil
	}
	return set
}
