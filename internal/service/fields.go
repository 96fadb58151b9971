package service

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// A typed request says which documents there are, but not what kind of value each holds. These check that, for
// callers that do not come through api/openapi.yaml.

func checkGiven(field string, v document.Value) error {
	if v.Exists() {
		return nil
	}
	return fault.Invalid("/"+field, "%s is required", field)
}

// checkObject lets a field be left out, or null.
func checkObject(field string, v document.Value) error {
	if !v.IsSet() || v.Kind() == document.Object {
		return nil
	}
	return fault.Invalid("/"+field, "%s must be an object, not %s", field, v.Kind())
}

func checkObjects(field string, items []document.Value) error {
	var faults fault.List
	for i, item := range items {
		if item.Kind() != document.Object {
			faults.Add(fault.Invalid("/"+field+"/"+strconv.Itoa(i), "item %d must be an object, not %s", i, item.Kind()))
		}
	}
	return faults.Err()
}
