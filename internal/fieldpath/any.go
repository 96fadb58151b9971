package fieldpath

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Hashing or comparing this much of a key costs as much as looking at a value.
const bytesPerValue = 64

// Test judges a value. written is its node in the document's text, or nil.
type Test func(v document.Value, written *yaml.Node) (bool, error)

// Any reports whether any value that the path means passes a test. A path that does not fit the document means none.
// written is the node of root, or nil.
func (p *Path) Any(meter *limit.Meter, root document.Value, written *yaml.Node, test Test) (bool, error) {
	return anyBelow(meter, p.segments, root, written, test)
}

func anyBelow(meter *limit.Meter, segments []Segment, at document.Value, written *yaml.Node, test Test) (bool, error) {
	if !at.Exists() {
		return false, nil
	}
	if len(segments) == 0 {
		return test(at, written)
	}
	s := &segments[0]
	rest := segments[1:]
	cost := 1 + len(s.Key)/bytesPerValue
	if !s.Wildcard && s.Selector == nil {
		if err := meter.Add(cost); err != nil {
			return false, err
		}
		return anyBelow(meter, rest, at.Child(s.Segment), written.Child(s.Segment), test)
	}

	if err := meter.Add(cost * at.Len()); err != nil {
		return false, err
	}
	for i, item := range at.Items() {
		if !s.Wildcard && !s.Selector.picks(item) {
			continue
		}
		if passes, err := anyBelow(meter, rest, item, written.Child(document.Index(i)), test); passes || err != nil {
			return passes, err
		}
	}
	if !s.Wildcard {
		return false, nil
	}
	for key, member := range at.Members() {
		if passes, err := anyBelow(meter, rest, member, written.Child(document.Key(key)), test); passes || err != nil {
			return passes, err
		}
	}
	return false, nil
}
