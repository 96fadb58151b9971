package test

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// mismatches returns where a document lacks what is expected of it. Before is the expected value, and After the
// actual one. An object may have more fields than expected. A list must have just as many items, in the same order.
func mismatches(expected, actual document.Value, path document.Path) []document.Change {
	var found []document.Change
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
		found = append(found, document.Change{Path: path, Before: secret.Like(expected, actual), After: actual})
	}
	return found
}

// differences returns all that differs. A secret differs as a whole, since its keys may be made from one too.
func differences(expected, actual document.Value) []document.Change {
	expected = secret.Like(expected, actual)
	var found []document.Change
	for change := range document.Diff(expected, actual) {
		if shown := secret.ShownPath(actual, change.Path); !slices.Equal(shown, change.Path) {
			whole := shown[:len(shown)-1]
			change = document.Change{Path: whole, Before: expected.At(whole), After: actual.At(whole)}
		}
		if len(found) == 0 || !change.After.IsSecret() || !slices.Equal(found[len(found)-1].Path, change.Path) {
			found = append(found, change)
		}
	}
	return found
}

// secrets marks the documents that tests expect. It is nil if secrets are shown.
func (r *Runner) secrets() *secret.Places { return r.Service.Secrets(service.Options{}) }

// addMismatches adds an error for each, at the line of the expected value.
func (r *Result) addMismatches(expected workspace.Document, subject string, found []document.Change) {
	for _, mismatch := range found {
		field := subject
		if len(mismatch.Path) > 0 {
			field = mismatch.Path.String() + " of " + subject
		}
		r.errorf(expected.Locate(mismatch.Path.Pointer()), fault.AssertionFailed, "%s is %s, and should be %s", field, shown(mismatch.After), shown(mismatch.Before))
	}
}
