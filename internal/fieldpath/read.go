package fieldpath

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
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

// Locate returns the concrete path of a field that Read has found.
func (p *Path) Locate(root document.Value) document.Path {
	path := make(document.Path, len(p.segments))
	at := root
	for i, s := range p.segments {
		path[i] = s.Segment
		if s.Selector != nil {
			path[i] = document.Index(slices.IndexFunc(at.Items(), s.Selector.picks))
		}
		at = at.Child(path[i])
	}
	return path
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
	failure := fault.Failed("cannot %s %s: %s is %s, not %s", verb, p, where, found.Kind(), p.segments[segment].Container())
	if meant, ok := p.forArray(segment); ok && found.Kind() == document.Array {
		failure.Faults[0].Append("; did you mean %s?", meant)
	}
	return failure
}

func (s *Selector) matches(budget *limit.Budget, array document.Value) (indexes []int, err error) {
	const workPerItem = 16
	for i, item := range array.Items() {
		if s.picks(item) {
			indexes = append(indexes, i)
		}
	}
	return indexes, budget.Work(array.Len() * workPerItem)
}

func (s *Selector) picks(item document.Value) bool {
	field := s.FieldOf(item)
	return field.Exists() && !field.IsContainer() && field.Text() == s.Text
}

// FieldOf returns the part of an item that the selector compares.
func (s *Selector) FieldOf(item document.Value) document.Value {
	if s.Key == "" {
		return item
	}
	return item.Get(s.Key)
}

// newItem is the item that a write appends when nothing matches. Its key is typed as YAML would type it,
// unless it was quoted or the items beside it hold strings.
func (s *Selector) newItem(array document.Value) document.Value {
	id := yaml.PlainScalar(s.Text)
	if s.quoted || id.Text() != s.Text || !id.IsSet() || array.Item(0).Get(s.Key).Kind() == document.String {
		id = document.NewString(s.Text)
	}
	return document.NewObject(document.Field(s.Key, id))
}
