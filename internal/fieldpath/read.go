package fieldpath

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Lookup is the outcome of a read.
type Lookup struct {
	Value document.Value // Absent if the field is missing
	// For a missing field: how many segments were found, and the value that lacks the next one.
	Found  int
	Parent document.Value
}

// Read looks the path up. An absent key, an index past the end, a key in null and a selector with no match
// are missing. Any other mismatch between the path and the document is an error.
func (p *Path) Read(budget *limit.Budget, root document.Value) (Lookup, error) {
	at := root
	for i := range p.segments {
		s := &p.segments[i]
		if !s.fitsForRead(at.Kind()) {
			return Lookup{}, p.mismatch("read", i, at)
		}
		next := at.Child(s.Segment)
		if s.Selector != nil {
			matches, err := s.Selector.matches(budget, at)
			if err != nil {
				return Lookup{}, err
			}
			if len(matches) > 1 {
				return Lookup{}, fault.Failed("cannot read %s: %d items match %s, and a read needs one", p, len(matches), p.Prefix(i+1))
			}
			if len(matches) == 1 {
				next = at.Item(matches[0])
			}
		}
		if !next.Exists() {
			return Lookup{Found: i, Parent: at}, nil
		}
		at = next
	}
	return Lookup{Value: at, Found: len(p.segments)}, nil
}

// Container is the kind of value that the segment looks into. A wildcard takes an object too.
func (s *Segment) Container() document.Kind {
	if s.IsIndex() || s.Selector != nil || s.Wildcard {
		return document.Array
	}
	return document.Object
}

func (s *Segment) fitsForRead(kind document.Kind) bool {
	return kind == s.Container() || kind == document.Absent || kind == document.Null && !s.IsIndex()
}

func (p *Path) mismatch(verb string, segment int, found document.Value) error {
	where := p.Prefix(segment)
	if segment == 0 {
		where = "the document"
	}
	return fault.Failed("cannot %s %s: %s is %s, not %s", verb, p, where, found.Kind(), p.segments[segment].Container())
}

func (s *Selector) matches(budget *limit.Budget, array document.Value) (indexes []int, err error) {
	const workPerItem = 16
	for i, item := range array.Items() {
		if s.Key != "" {
			item = item.Get(s.Key)
		}
		if item.Exists() && !item.IsContainer() && item.Text() == s.Text {
			indexes = append(indexes, i)
		}
	}
	return indexes, budget.Work(array.Len() * workPerItem)
}

// newItem is the item that a write appends when nothing matches. Its key is typed as YAML would type it,
// unless it was quoted or the items beside it hold strings.
func (s *Selector) newItem(array document.Value) document.Value {
	id := document.PlainScalar(s.Text)
	if s.quoted || id.Text() != s.Text || !id.IsSet() || array.Item(0).Get(s.Key).Kind() == document.String {
		id = document.NewString(s.Text)
	}
	return document.NewObject(document.Field(s.Key, id))
}
