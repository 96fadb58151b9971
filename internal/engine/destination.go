package engine

import (
	"errors"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Destination is the field path that a step writes a value to.
type Destination struct {
	To        trace.Role
	ToPath    fieldpath.Path
	ToPointer string // of the field that gives ToPath, relative to the step
	Merge     *Merge // nil to replace
}

func (d *Destination) compilePath(budget *limit.Budget, text string) (err error) {
	d.ToPointer = "/toFieldPath"
	d.ToPath, err = fieldpath.Parse(text, budget.Limits)
	return fault.Under(d.ToPointer, err)
}

// compileStrictPath is compilePath for a step that Crossplane does not have.
func (d *Destination) compileStrictPath(budget *limit.Budget, text string) (err error) {
	d.ToPointer = "/toFieldPath"
	d.ToPath, err = fieldpath.ParseStrict(text, budget.Limits)
	return fault.Under(d.ToPointer, err)
}

// write puts a value in each place that the path means.
func (d *Destination) write(e *execution, required bool, value document.Value) error {
	return d.eachPlace(e, required, func(place fieldpath.Place) error { return d.writePlace(e, place, value) })
}

// eachPlace visits each place that the path means. The visit may write there.
func (d *Destination) eachPlace(e *execution, required bool, visit func(fieldpath.Place) error) error {
	if err := d.ToPath.CheckSyntax(e.budget, e.peek(d.To)); err != nil {
		return e.atField(d.ToPointer, err)
	}
	err := d.ToPath.Places(e.budget, &e.scope.Write[d.To].draft, func(place fieldpath.Place) error {
		e.warnOfStrayWrite(d, place.Missing)
		return visit(place)
	})
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fieldpath.ErrWildcardOnNull):
		err = d.skipForNull(e, required)
	case errors.Is(err, fieldpath.ErrNoPlace):
		err = d.skipForNoPlace(e)
	}
	return e.atField(d.ToPointer, withDottedKeyHint(err, d.ToPath, e.peek(d.To)))
}

func (d *Destination) skipForNull(e *execution, required bool) error {
	return e.skipOrBlock(trace.CodeWildcardOnNull, fault.At("", "the wildcard in %s stands on null", d.ToPath), required)
}

func (d *Destination) skipForNoPlace(e *execution) error {
	input := &Input{Pointer: d.ToPointer, Path: d.ToPath}
	root := e.peek(trace.Target)
	matches, err := e.find(input, root)
	if err != nil {
		return err
	}
	if miss := matches.Misses[0]; miss.Parent.Kind() == document.Null && d.ToPath.Segments()[miss.Found].Wildcard {
		return d.skipForNull(e, false)
	}
	return e.skipForNothing(input, root, matches.Misses)
}

func (d *Destination) writePlace(e *execution, place fieldpath.Place, value document.Value) (err error) {
	for _, item := range place.NewItems {
		if err := e.put(d.To, item.Path, e.typeNewItem(d.To, item)); err != nil {
			return err
		}
	}
	if d.Merge != nil {
		value, err = d.Merge.apply(e, place.Path, e.peek(d.To).At(place.Path), value)
		if err != nil {
			return err
		}
	}
	return e.set(d.To, place.Path, place.Text, value)
}
