package test

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// mismatches returns where a document lacks what is expected of it. Before is the expected value, and After the
// actual one. An object may have more fields than expected. A list must have just as many items, in the same order.
func mismatches(expected, actual document.Value, path document.Path) []compare.Change {
	var found []compare.Change
	switch {
	case expected.Kind() == document.Object && actual.Kind() == document.Object:
		for key, value := range expected.Members() {
			found = append(found, mismatches(value, actual.Get(key), append(slices.Clip(path), document.Key(key)))...)
		}
	case expected.Kind() == document.Array && actual.Kind() == document.Array && expected.Len() == actual.Len():
		for i, item := range expected.Items() {
			found = append(found, mismatches(item, actual.Item(i), append(slices.Clip(path), document.Index(i)))...)
		}
	case expected.Kind() == document.Null && !actual.Exists():
	case !document.Equal(expected, actual):
		found = append(found, compare.Change{Field: path.String(), From: path, Before: secret.Like(expected, actual), After: actual})
	}
	return found
}

// differences returns all that differs.
func differences(expected, actual document.Value) []compare.Change {
	return slices.Collect(compare.Values(secret.Like(expected, actual), actual, nil).Changes())
}

// secrets marks the documents that tests expect. It is nil if secrets are shown.
func (r *Runner) secrets() *secret.Places { return r.Service.Secrets(service.Options{}) }

// addMismatches adds an error for each, at the line of the expected value.
func (r *Result) addMismatches(expected workspace.Document, subject string, found []compare.Change) {
	for _, mismatch := range found {
		field := subject
		if mismatch.Field != "" {
			field = mismatch.Field + " of " + subject
		}
		actual, wanted := sidesOf(mismatch)
		r.errorf(expected.Locate(mismatch.From.Pointer()), fault.AssertionFailed, "%s is %s, and should be %s", field, actual, wanted)
	}
}

// sidesOf spells a change for a message.
func sidesOf(c compare.Change) (actual, expected string) {
	if c.Op == compare.OpMove {
		last := len(c.To) - 1
		return fmt.Sprintf("at index %d", c.To[last].Index), fmt.Sprintf("at index %d", c.From[last].Index)
	}
	return shown(c.After), shown(c.Before)
}
