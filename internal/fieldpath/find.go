package fieldpath

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Matches are the values that a path names in a document.
type Matches struct {
	Paths []document.Path // in the document's order; callers must not change them
	// Misses are the first few places where the path ended early.
	Misses []Lookup
	// Misfit tells of the first place where it met a value of the wrong kind, and is nil if there is none.
	Misfit error
}

const mostMisses = 16

// Find returns all that the path names and that exists. It fails only at a limit.
func (p *Path) Find(budget *limit.Budget, root document.Value) (Matches, error) {
	if p.plain != nil && root.At(p.plain).Exists() {
		return Matches{Paths: []document.Path{p.plain}}, ChargeForPlace(budget, p.plain)
	}
	f := finder{path: p, meter: limit.Meter{Budget: budget, Cost: limit.SearchedValue}}
	if err := f.walk(make(document.Path, 0, len(p.segments)), root); err != nil {
		return Matches{}, err
	}
	return f.Matches, f.meter.Flush()
}

type finder struct {
	Matches
	path  *Path
	meter limit.Meter
}

func (f *finder) walk(place document.Path, at document.Value) error {
	i := len(place)
	if i == len(f.path.segments) {
		f.Paths = append(f.Paths, slices.Clone(place))
		return ChargeForPlace(f.meter.Budget, place)
	}
	s := &f.path.segments[i]
	cost := 1 + len(s.Key)/bytesPerValue
	if s.Wildcard || s.Selector != nil {
		cost *= 1 + at.Len()
	}
	if err := f.meter.Add(cost); err != nil {
		return err
	}
	found := false
	for step, child := range s.children(at) {
		found = true
		if err := f.walk(append(place, step), child); err != nil {
			return err
		}
	}
	if !found {
		f.noteMiss(i, at)
	}
	return nil
}

func (f *finder) noteMiss(i int, at document.Value) {
	if len(f.Misses) < mostMisses {
		f.Misses = append(f.Misses, Lookup{Found: i, Parent: at})
	}
	s := &f.path.segments[i]
	fits := !at.IsSet() || at.Kind() == s.Container() || s.Wildcard && at.IsContainer()
	// What a wildcard covers may well be of mixed kinds, as the keys of a Helm chart's values are.
	isStrayScalar := i > 0 && f.path.segments[i-1].Wildcard && !at.IsContainer()
	if f.Misfit == nil && !fits && !isStrayScalar {
		f.Misfit = f.path.mismatch("read", i, at)
	}
}

// children yields what the segment picks from a value.
func (s *Segment) children(at document.Value) func(func(document.Segment, document.Value) bool) {
	return func(yield func(document.Segment, document.Value) bool) {
		switch {
		case s.Wildcard:
			eachChild(at, yield)
		case s.Selector != nil:
			for _, i := range s.Selector.indexes(at) {
				if !yield(document.Index(i), at.Item(i)) {
					return
				}
			}
		case at.Child(s.Segment).Exists():
			yield(s.Segment, at.Child(s.Segment))
		}
	}
}

func eachChild(at document.Value, yield func(document.Segment, document.Value) bool) {
	for i, item := range at.Items() {
		if !yield(document.Index(i), item) {
			return
		}
	}
	for key, member := range at.WrittenMembers() {
		if !yield(document.Key(key), member) {
			return
		}
	}
}

// ChargeForPlace pays for keeping, spelling and following a path that a search has found, and for a small step there.
func ChargeForPlace(budget *limit.Budget, place document.Path) error {
	const levelsPerStep = 2
	return budget.ChargeRepeated(limit.NarrowedStep, 1+len(place)/levelsPerStep)
}
