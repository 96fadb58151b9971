package fieldpath

import (
	"errors"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// ErrWildcardOnNull is the one way for a write to be missing something: Crossplane treats it like a missing source.
var ErrWildcardOnNull = errors.New("a wildcard stands on null")

// ErrNoPlace says that the wildcard of a path from ParseStrict covers nothing.
var ErrNoPlace = errors.New("a wildcard covers nothing")

// Place is one concrete place that a write goes to.
type Place struct {
	Path document.Path
	Text string
	// NewItems are the array items that selectors without a match call for. Write them first.
	NewItems []document.Change
	// Missing tells of the first key of a plain path, or the first selector of another, that finds nothing.
	// Its Value exists if there is no such level.
	Missing Lookup
}

// Places calls visit for each place that a write to the path goes to. The draft may be edited at that place
// during the call. No call is made if the path does not fit the document.
func (p *Path) Places(budget *limit.Budget, draft *document.Draft, visit func(Place) error) error {
	if p.plain != nil {
		missing, err := p.checkPlain(budget, draft.Peek())
		if err != nil {
			return err
		}
		return visit(Place{Path: p.plain, Text: p.plainText, Missing: missing})
	}
	// A wildcard may match millions of places, so they are not listed: one walk checks, and a second writes.
	found := false
	start := Place{Missing: Lookup{Value: document.NewNull()}}
	err := p.walk(budget, draft.Peek(), start, func(Place) error {
		found = true
		return nil
	})
	if err != nil {
		return err
	}
	if !found && p.isStrict {
		return ErrNoPlace
	}
	if !found {
		return fault.Failed("cannot write %s: the wildcard matches no field that exists", p)
	}
	return p.walk(budget, draft.Peek(), start, func(place Place) error {
		place.Path = slices.Clone(place.Path)
		place.Text = place.Path.String()
		return visit(place)
	})
}

func (p *Path) checkPlain(budget *limit.Budget, at document.Value) (Lookup, error) {
	var lookup Lookup
	for i, s := range p.plain {
		if err := p.checkWrite(budget, i, at); err != nil {
			return Lookup{}, err
		}
		if at.Exists() {
			lookup.Found = i
			lookup.Parent = at
		}
		at = at.Child(s)
	}
	lookup.Value = at
	return lookup, nil
}

// checkWrite says whether segment i can be written in the value that the segments before it lead to.
// As in Crossplane, null gives way to a container if it is an array item, and not if it is an object's field.
func (p *Path) checkWrite(budget *limit.Budget, i int, at document.Value) error {
	s := &p.segments[i]
	givesWay := at.Kind() == document.Null && (p.isStrict || i == 0 || p.segments[i-1].IsIndex())
	if at.Exists() && at.Kind() != s.Container() && !givesWay {
		return p.mismatch("write", i, at)
	}
	if s.IsIndex() && s.Index >= at.Len() {
		return budget.CheckArrayIndex(s.Index)
	}
	return nil
}

// walk visits the places below at, which is the value at place.
func (p *Path) walk(budget *limit.Budget, at document.Value, place Place, visit func(Place) error) error {
	if err := budget.CheckDeadline(); err != nil {
		return err
	}
	i := len(place.Path)
	mustExist := p.wildcards && i <= p.mustExist
	if mustExist && (!at.Exists() || p.isStrict && !at.IsSet()) {
		return nil
	}
	if i == len(p.segments) {
		return visit(place)
	}
	s := &p.segments[i]
	descend := func(step document.Segment, child document.Value) error {
		below := place
		below.Path = append(below.Path, step)
		return p.walk(budget, child, below, visit)
	}
	if s.Wildcard {
		return p.walkWildcard(i, at, descend)
	}
	if mustExist && !s.fitsForRead(at.Kind()) {
		return p.mismatch("write", i, at)
	}
	if !mustExist {
		if err := p.checkWrite(budget, i, at); err != nil {
			return err
		}
	}
	if s.Selector == nil {
		return descend(s.Segment, at.Child(s.Segment))
	}
	matches, err := s.Selector.matches(budget, at)
	if err != nil {
		return err
	}
	if len(matches) == 0 {
		place = p.withNewItem(place, at)
		return descend(document.Index(at.Len()), document.Value{})
	}
	for _, index := range matches {
		if err := descend(document.Index(index), at.Item(index)); err != nil {
			return err
		}
	}
	return nil
}

// withNewItem notes that the next selector has no match in the array at a place.
func (p *Path) withNewItem(place Place, array document.Value) Place {
	i := len(place.Path)
	if place.Missing.Value.Exists() {
		place.Missing = Lookup{Found: i, Parent: array}
	}
	selector := p.segments[i].Selector
	if i+1 < len(p.segments) && selector.Key != "" {
		path := append(slices.Clone(place.Path), document.Index(array.Len()))
		item := document.Change{Path: path, After: selector.newItem(array)}
		place.NewItems = append(slices.Clone(place.NewItems), item)
	}
	return place
}

func (p *Path) walkWildcard(segment int, at document.Value, descend func(document.Segment, document.Value) error) error {
	if at.Kind() == document.Null {
		return ErrWildcardOnNull
	}
	if !at.IsContainer() {
		return p.mismatch("write", segment, at)
	}
	var err error
	eachChild(at, func(step document.Segment, child document.Value) bool {
		err = descend(step, child)
		return err == nil
	})
	return err
}
