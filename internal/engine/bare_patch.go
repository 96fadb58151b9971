package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// RefuseBarePatch explains a spec that is an RFC 6902 patch, each field of which would otherwise be a fault of its own.
func RefuseBarePatch(spec document.Value) error {
	if !isJSONPatch(spec) && !isJSONPatch(spec.Get("patches")) && !isOperation(spec) {
		return nil
	}
	return fault.Invalid("", "this is a JSON Patch (RFC 6902), and a spec is a list of steps; wrap it in one, as in "+
		"[{type: JSONPatch, patch: [{op: ...}]}], or make it the source of [{type: JSONPatch}]")
}

func isJSONPatch(list document.Value) bool {
	return len(list.Items()) > 0 && !slices.ContainsFunc(list.Items(), func(item document.Value) bool { return !isOperation(item) })
}

func isOperation(v document.Value) bool { return v.Get("op").Exists() && !v.Get("type").Exists() }
