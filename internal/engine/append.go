package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// appendItem adds a text from a command line to a list, unless it is there already.
type appendItem struct {
	Destination
	text string
}

var errAlreadyListed = newSkip(trace.CodeAlreadySet, "the list has the item already")

func (a *appendItem) readsSource() bool { return false }

func (a *appendItem) apply(e *execution) error {
	var all outcome
	if err := a.eachPlace(e, false, func(place fieldpath.Place) error { return all.add(a.appendAt(e, place)) }); err != nil {
		return err
	}
	return all.err()
}

func (a *appendItem) appendAt(e *execution, place fieldpath.Place) error {
	list := e.peek(trace.Target).At(place.Path)
	if list.IsSet() && list.Kind() != document.Array {
		return fault.Failed("cannot append to %.200s, which is %s", place.Text, list.Kind())
	}
	if err := e.chargeForItemsOf(place.Path); err != nil {
		return err
	}
	for _, old := range list.Items() {
		if old.Tag() == "" && isSpelt(old, a.text) {
			return errAlreadyListed
		}
	}
	end := slices.Concat(place.Path, document.Path{document.Index(list.Len())})
	item, err := a.item(e, end, list.Item(list.Len()-1))
	switch {
	case err != nil:
		return err
	case !list.IsSet():
		return a.writePlace(e, place, document.NewArray(item))
	case item.IsContainer() && slices.ContainsFunc(list.Items(), func(old document.Value) bool { return document.Equal(old, item) }):
		return errAlreadyListed
	default:
		return e.insert(end, item)
	}
}

// item types the text like the item before it, or else as for a new field.
func (a *appendItem) item(e *execution, path document.Path, before document.Value) (document.Value, error) {
	if before.Kind() == document.String {
		return document.NewString(a.text), nil
	}
	if !before.IsContainer() {
		return e.typeAssignment(path, a.text)
	}
	item, err := document.Reader{Limits: e.budget.Limits}.LenientJSON(a.text)
	if !fault.EndsRequest(err) && item.Kind() != before.Kind() {
		return item, fault.Failed("the last item of %.200s is %s, so the new one must be too, written as JSON", parentOf(path), before.Kind())
	}
	return item, err
}
