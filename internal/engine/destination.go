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

// write puts a value in each place that the path means.
func (d *Destination) write(e *execution, required bool, valueFor func(document.Path) document.Value) error {
	err := e.inText(d.To, &d.ToPath).Places(e.budget, &e.scope.Write[d.To].draft, func(place fieldpath.Place) error {
		e.warnOfStrayWrite(d, place.Missing)
		return d.writePlace(e, place, valueFor(place.Path))
	})
	if errors.Is(err, fieldpath.ErrWildcardOnNull) {
		reason := fault.At("", "the wildcard in %s stands on null", d.ToPath)
		err = e.skipOrBlock(trace.CodeWildcardOnNull, reason, required)
	}
	if err == nil {
		return nil
	}
	return e.atField(d.ToPointer, withDottedKeyHint(err, d.ToPath, e.peek(d.To)))
}

func (d *Destination) writePlace(e *execution, place fieldpath.Place, value document.Value) (err error) {
	for _, item := range place.NewItems {
		if err := e.put(d.To, item.Path, item.After); err != nil {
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
