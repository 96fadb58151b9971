package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const moveType = "Move"

// Move takes a field of the target to another place in it.
type Move struct {
	Destination
	From Input
	// Each is the start that both paths had in common, up to their last wildcard, or nil. They go on from its values.
	Each *Input

	required   bool
	overwrites bool
}

type moveSettings struct {
	FromFieldPath string         `json:"fromFieldPath" validate:"required"`
	ToFieldPath   string         `json:"toFieldPath"   validate:"required"`
	Default       document.Value `json:"default"       validate:"-"`
	Policy        policySettings `json:"policy"`
}

func compileMove(budget *limit.Budget, spec document.Value) (Action, error) {
	var s moveSettings
	if err := bindStep(spec, &s); err != nil {
		return nil, err
	}
	m := &Move{Destination: Destination{To: trace.Target, Merge: s.Policy.merge()}, required: s.Policy.required()}
	m.overwrites = s.Policy.ToFieldPath != "" || m.Merge != nil
	var err error
	if m.From, err = (inputSettings{FromFieldPath: s.FromFieldPath, Default: s.Default}).compile(budget, "", m.required); err != nil {
		return nil, err
	}
	if m.From.Path, err = fieldpath.ParseStrict(s.FromFieldPath, budget.Limits); err != nil {
		return nil, err
	}
	if err := m.compileStrictPath(budget, s.ToFieldPath); err != nil {
		return nil, err
	}
	return m, m.splitAtWildcards()
}

func (m *Move) splitAtWildcards() error {
	if !m.From.Path.HasWildcard() && !m.ToPath.HasWildcard() {
		return nil
	}
	each, from, fromGoesOn := m.From.Path.CutAfterWildcards()
	toStart, to, toGoesOn := m.ToPath.CutAfterWildcards()
	if !fromGoesOn || !toGoesOn || each.String() != toStart.String() {
		return fault.Invalid(m.From.Pointer, "a Move with a wildcard stays inside each item, so both paths must start alike "+
			"and go on after it, as items[*].old and items[*].new do; see also forEach")
	}
	m.Each = &Input{Pointer: m.From.Pointer, Path: each}
	m.From.Path = from
	m.ToPath = to
	return nil
}

func (m *Move) readsSource() bool { return false }

func (m *Move) apply(e *execution) error {
	if m.Each == nil {
		return m.moveOne(e)
	}
	root := e.peek(trace.Target)
	matches, err := e.find(m.Each, root)
	if err != nil {
		return err
	}
	if len(matches.Paths) == 0 {
		return e.skipOrBlock(trace.CodeSourceMissing, e.skipForNothing(m.Each, root, matches.Misses).reason, m.required)
	}
	return e.runAtEach(matches.Paths, m.moveOne)
}

func (m *Move) moveOne(e *execution) error {
	root := e.peek(trace.Target)
	path := &m.From.Path
	if err := path.CheckSyntax(e.budget, root); err != nil {
		return e.atField(m.From.Pointer, err)
	}
	lookup, err := path.Read(e.budget, root)
	if err != nil {
		return e.atField(m.From.Pointer, withDottedKeyHint(err, m.From.Path, root))
	}
	if !lookup.Value.Exists() {
		return m.withoutField(e, lookup)
	}
	from := path.Locate(root)
	if to := m.ToPath.Plain(); len(to) > len(from) && to.HasPrefix(from) {
		return m.intoItself(e)
	}
	value := e.readTarget(from)
	place, err := m.place(e)
	if err != nil {
		return err
	}
	return m.transfer(e, from, place, value)
}

// withoutField does what a copy does for a missing field, but that a field which has been moved already is no near miss.
func (m *Move) withoutField(e *execution, lookup fieldpath.Lookup) error {
	root := e.peek(trace.Target)
	e.recordRead(trace.Target, &m.From, lookup)
	if err := m.ToPath.CheckSyntax(e.budget, root); err != nil {
		return e.atField(m.ToPointer, err)
	}
	moved, err := m.ToPath.Read(e.budget, root)
	if fault.EndsRequest(err) {
		return err
	}
	var found hint
	if !moved.Value.Exists() {
		found = e.hintAtMissing(trace.Target, root, &m.From, lookup, m.From.Path.Plain())
	}
	if m.From.Default.Exists() && (m.overwrites || !moved.Value.Exists()) {
		return m.write(e, false, m.From.Default)
	}
	return e.atField(m.From.Pointer, e.skipOrBlock(trace.CodeSourceMissing, e.noSuchField(trace.Target, m.From.Path, found), m.required))
}

// place returns the one place that the field goes to.
func (m *Move) place(e *execution) (only fieldpath.Place, err error) {
	err = m.eachPlace(e, false, func(place fieldpath.Place) error {
		if only.Path != nil {
			return fault.Failed("cannot move a field to %s: several items match, and a move needs one", m.ToPath)
		}
		only = place
		return nil
	})
	return only, err
}

func (m *Move) intoItself(e *execution) error {
	return e.atField(m.ToPointer, fault.Failed("%.200s cannot be moved into itself; move it to another name first", m.From.Path))
}

func (m *Move) transfer(e *execution, from document.Path, to fieldpath.Place, value document.Value) error {
	isTaken := e.peek(trace.Target).At(to.Path).Exists()
	switch {
	case slices.Equal(from, to.Path):
		return e.setTarget(from, value)
	case to.Path.HasPrefix(from):
		return m.intoItself(e)
	case isTaken && !m.overwrites:
		return e.atField(m.ToPointer, fault.Failed("cannot move %.200s to %.200s, which exists; "+
			"remove that first, or give policy.toFieldPath to replace it or merge with it", m.From.Path, m.ToPath))
	}
	if err := e.recordRemoval(from, 0); err != nil {
		return err
	}
	if !isTaken && !lastOf(from).IsIndex() && slices.Equal(parentOf(from), parentOf(to.Path)) {
		return rename(e, from, to, value)
	}
	remove := func() error { return e.put(trace.Target, from, document.Value{}) }
	write := func() error { return m.writePlace(e, to, value) }
	// Removing an item moves those after it, so it comes last, unless the write is to what holds the field.
	first, second := write, remove
	if from.HasPrefix(to.Path) {
		first, second = remove, write
	}
	if err := first(); err != nil {
		return err
	}
	return second()
}

// rename is the move within one object, in which the key keeps its place.
func rename(e *execution, from document.Path, to fieldpath.Place, value document.Value) error {
	err := e.edit(trace.Target, parentOf(from), func(doc *Document) { doc.draft.Rename(from, lastOf(to.Path).Key) })
	if err != nil {
		return err
	}
	return e.record(trace.Target, document.Change{Path: to.Path, After: value}, to.Text)
}
