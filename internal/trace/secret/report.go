package secret

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// HideDetails is for an error about a secret. It returns nil for nil.
func HideDetails(err error) error {
	if err == nil {
		return nil
	}
	hidden := fault.From(fault.Rewrite(err, func(f *fault.Fault) {
		if f.Detail != "" {
			f.Detail = document.Hidden
		}
	}))
	hidden.Conflicts = slices.Clone(hidden.Conflicts)
	for i := range hidden.Conflicts {
		hidden.Conflicts[i].Path = hidden.Conflicts[i].PathWithoutValues
	}
	return hidden
}

// ShownPath hides the end of a path that leads into a secret, whose keys may be made from one.
func ShownPath(doc document.Value, path document.Path) document.Path {
	for i, segment := range path {
		if doc.IsSecret() {
			return append(slices.Clip(path[:i]), document.Key(document.Hidden))
		}
		doc = doc.Child(segment)
	}
	return path
}

// Like marks v wherever another version of it is marked. What a cluster or a snapshot holds of a field that is
// made from a secret was made from one too.
func Like(v, other document.Value) document.Value {
	switch {
	case !other.HoldsSecret():
		return v
	case other.IsSecret() || v.Kind() != other.Kind():
		return v.AsSecret()
	case v.Kind() == document.Array:
		return itemsLike(v, other)
	}
	return v.MarkChildren(func(segment document.Segment, child document.Value) document.Value {
		return Like(child, other.Child(segment))
	})
}

// itemsLike goes by name and by value too, since items may have moved.
func itemsLike(v, other document.Value) document.Value {
	values := Values{}
	values.Add(other)
	byName := map[string]document.Value{}
	for _, item := range other.Items() {
		byName[item.Get("name").Text()] = item
	}
	delete(byName, "")
	return values.Mark(v).MarkChildren(func(segment document.Segment, item document.Value) document.Value {
		return Like(item, byName[item.Get("name").Text()].Or(other.Child(segment)))
	})
}

// changed stands for a secret that differs from the one before, until the lines have been compared.
const changed = document.Hidden + "-changed"

// Diff returns a unified diff of two documents with no secret of either in it. A secret that changed is still
// a line that changed.
func Diff(oldLabel, newLabel string, before, after document.Value, spell func(document.Value) (string, error)) (string, error) {
	before = Like(before, after)
	after = Like(after, before)
	oldText, err := spell(before.Redacted())
	if err != nil {
		return "", err
	}
	newText, err := spell(redactBeside(after, before))
	diff := udiff.Unified(oldLabel, newLabel, oldText, newText)
	if after.HoldsSecret() {
		diff = strings.ReplaceAll(diff, changed, document.Hidden)
	}
	return diff, err
}

func redactBeside(v, old document.Value) document.Value {
	switch {
	case !v.HoldsSecret() || document.Equal(v, old):
		return v.Redacted()
	case v.IsSecret():
		return document.NewString(changed)
	case v.Kind() == document.Array:
		return v.EditItems(func(i int, item document.Value) document.Value { return redactBeside(item, old.Item(i)) })
	default:
		return v.EditMembers(func(key string, member document.Value) document.Value { return redactBeside(member, old.Get(key)) })
	}
}
