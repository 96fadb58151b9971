package explore

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

const mostShrinkTrials = 2000

// Shrink takes fields and items out of an XR for as long as the XRD accepts it and it keeps a property.
func (e *Explorer) Shrink(xr document.Value, keeps func(document.Value) bool) document.Value {
	s := shrinking{explorer: e, xr: xr, keeps: keeps}
	for before := -1; before != s.xr.Count(); {
		before = s.xr.Count()
		s.below(document.Keys("spec"))
	}
	return s.xr
}

type shrinking struct {
	explorer *Explorer
	xr       document.Value
	keeps    func(document.Value) bool
	trials   int
}

func (s *shrinking) below(parent document.Path) {
	var segments []document.Segment
	for key := range s.xr.At(parent).Keys() {
		segments = append(segments, document.Key(key))
	}
	for i := range s.xr.At(parent).Items() {
		segments = append(segments, document.Index(i))
	}
	s.takeOut(parent, segments)
}

// takeOut tries to do without some fields or items at once, and else without each half. It goes backwards, so that taking
// an item out does not move those still to come.
func (s *shrinking) takeOut(parent document.Path, segments []document.Segment) {
	if len(segments) == 0 || s.trials >= mostShrinkTrials {
		return
	}
	s.trials++
	draft := document.NewDraft(s.xr)
	for _, segment := range slices.Backward(segments) {
		draft.Remove(append(slices.Clip(parent), segment))
	}
	switch smaller := draft.Value(); {
	case s.explorer.Accepts(smaller) && s.keeps(smaller):
		s.xr = smaller
	case len(segments) == 1:
		s.below(append(slices.Clip(parent), segments[0]))
	default:
		s.takeOut(parent, segments[len(segments)/2:])
		s.takeOut(parent, segments[:len(segments)/2])
	}
}
