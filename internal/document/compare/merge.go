package compare

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Conflict is a place that an edit and the target have changed in ways that do not go together.
type Conflict struct {
	Field string        // as in Change
	Path  document.Path // the same place with no selector
	Cause string        // a clause that quotes no value
}

// The causes of a conflict.
const (
	bothChanged   = "the edited document and the target changed it differently"
	bothAdded     = "the edited document and the target added different values there"
	bothMoved     = "the edited document and the target moved it to different places"
	editRemoved   = "the edited document removed it, and the target changed it"
	targetRemoved = "the edited document changed it, and the target removed it"
)

// Merge makes in target the changes that lead from base to edited. Whatever the edit leaves alone stays the target's
// own value. At a conflict it takes what the edited document has, and calls report, if that is not nil, until it
// returns false. It fails only at a limit.
func (o Options) Merge(base, edited, target document.Value, report func(Conflict) bool) (document.Value, error) {
	m := merger{comparison: comparison{Options: o}, report: report}
	merged := m.merge(nil, sides{base, edited, target})
	return merged, m.err
}

type merger struct {
	comparison
	report func(Conflict) bool
}

// sides are what the three documents have at one place.
type sides struct {
	base, edited, target document.Value
}

func (m *merger) conflict(at fieldPath, cause string) {
	if m.report == nil {
		return
	}
	if secret := slices.IndexFunc(at, func(l level) bool { return l.inSecret }); secret >= 0 {
		at = at[:secret]
	}
	if !m.report(Conflict{Field: at.String(), Path: at.plain(), Cause: cause}) {
		m.report = nil
	}
}

func (m *merger) same(a, b document.Value) bool {
	d := m.values(nil, a, b)
	return d.Equal()
}

func (m *merger) merge(at fieldPath, s sides) document.Value {
	switch {
	case document.Identical(s.base, s.edited) || document.Identical(s.edited, s.target) || m.err != nil:
		return s.target
	case haveLikeParts(s.edited, s.target):
		return m.mergeParts(at, s)
	case m.same(s.base, s.edited) || m.same(s.edited, s.target):
		return s.target
	case !m.same(s.base, s.target):
		m.conflict(at, s.causeOfConflict())
	}
	return s.edited
}

func (s sides) isSecret() bool {
	return s.base.IsSecret() || s.edited.IsSecret() || s.target.IsSecret()
}

func (s sides) causeOfConflict() string {
	switch {
	case !s.base.Exists():
		return bothAdded
	case !s.edited.Exists():
		return editRemoved
	case !s.target.Exists():
		return targetRemoved
	default:
		return bothChanged
	}
}

// mergeParts merges two objects or two lists. Where the base had none, each side has added all its parts.
func (m *merger) mergeParts(at fieldPath, s sides) document.Value {
	if !haveLikeParts(s.base, s.edited) {
		s.base = document.Value{}
	}
	switch {
	case !m.pay(limit.ComparedValue, s.base.Len()+s.edited.Len()+s.target.Len()) || !m.pay(limit.ComparedByte, s.edited.Size()):
		return s.target
	case s.target.Kind() == document.Array:
		return m.mergeLists(at, s)
	}
	merged := document.NewDraft(s.target)
	for key, values := range document.PairMembers(s.base, s.edited) {
		old := s.target.Get(key)
		value := m.merge(append(at, level{Segment: document.Key(key), inSecret: s.isSecret()}), sides{values[0], values[1], old})
		if !document.Identical(value, old) {
			merged.Set(document.Keys(key), value)
		}
	}
	return merged.Value()
}
