package test

import (
	"errors"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// checkFields refuses a part of a test file that is no object or has an unknown field, since a misspelt
// expectation would otherwise pass.
func checkFields(part workspace.Document, known ...string) error {
	if part.IsSet() && part.Kind() != document.Object {
		return faultAt(part, "expected an object, not %s", part.Kind())
	}
	for key := range part.Keys() {
		if !slices.Contains(known, key) {
			return faultAt(part.Field(key), "unknown field %q%s", key, spelling.Hint(key, slices.Values(known)))
		}
	}
	return nil
}

// itemsOf returns the items of a list in a test file. One that is left out has none.
func itemsOf(list workspace.Document) ([]workspace.Document, error) {
	if list.IsSet() && list.Kind() != document.Array {
		return nil, faultAt(list, "expected a list, not %s", list.Kind())
	}
	items := make([]workspace.Document, list.Len())
	for i := range items {
		items[i] = list.Part("/" + strconv.Itoa(i))
	}
	return items, nil
}

// testsIn returns the tests that a file lists.
func testsIn(file workspace.Document) ([]workspace.Document, error) {
	tests, err := itemsOf(file.Field("tests"))
	if err == nil && len(tests) == 0 {
		return nil, faultAt(file, "tests must list at least one test")
	}
	return tests, err
}

// placeAt puts an error at a part of a test file, unless it has a line of its own.
func placeAt(part workspace.Document, err error) error {
	if _, isPath := errors.AsType[workspace.PathError](err); isPath {
		return faultAt(part, "%w", err)
	}
	return err
}
