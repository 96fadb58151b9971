package fieldpath

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Hashing or comparing this much of a key costs as much as looking at a value.
const bytesPerValue = 64

// Test judges a value.
type Test func(v document.Value) (bool, error)

// Any reports whether any value that the path means passes a test. A path that does not fit the document means none.
func (p *Path) Any(meter *limit.Meter, root document.Value, test Test) (bool, error) {
	return anyBelow(meter, p.segments, root, test)
}

func anyBelow(meter *limit.Meter, segments []Segment, at document.Value, test Test) (bool, error) {
	if !at.Exists() {
		return false, nil
	}
	if len(segments) == 0 {
		return test(at)
	}
	s := &segments[0]
	rest := segments[1:]
	cost := 1 + len(s.Key)/bytesPerValue
	if !s.Wildcard && s.Selector == nil {
		if err := meter.Add(cost); err != nil {
			return false, err
		}
		return anyBelow(meter, rest, at.Child(s.Segment), test)
	}

	if err := meter.Add(cost * at.Len()); err != nil {
		return false, err
	}
	for _, item := range at.Items() {
		if !s.Wildcard && !s.Selector.picks(item) {
			continue
		}
		if passes, err := anyBelow(meter, rest, item, test); passes || err != nil {
			return passes, err
		}
	}
	if !s.Wildcard {
		return false, nil
	}
	for _, member := range at.Members() {
		if passes, err := anyBelow(meter, rest, member, test); passes || err != nil {
			return passes, err
		}
	}
	return false, nil
}
