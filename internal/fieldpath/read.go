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
		step := s.Segment
		if s.Selector != nil {
			matches, err := s.Selector.matches(budget, at)
			if err != nil {
				return Lookup{}, err
			}
			if len(matches) > 1 {
				return Lookup{}, fault.Failed("cannot read %s: %d items match %s, and a read needs one", p, len(matches), p.Prefix(i+1))
			}
			if len(matches) == 0 {
				return Lookup{Found: i, Parent: at}, nil
			}
			step = document.Index(matches[0])
		}
		next := at.Child(step)
		if !next.Exists() {
			return Lookup{Found: i, Parent: at}, nil
		}
		at = next
	}
	return Lookup{Value: at, Found: len(p.segments)}, nil
}

// Locate returns the concrete path of a field that Read has found. Callers must not change it.
func (p *Path) Locate(root document.Value) document.Path {
	if p.plain != nil {
		return p.plain
	}
	path := make(document.Path, len(p.segments))
	at := root
	for i, s := range p.segments {
		path[i] = s.Segment
		if s.Selector != nil {
			path[i] = document.Index(s.Selector.indexes(at)[0])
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
