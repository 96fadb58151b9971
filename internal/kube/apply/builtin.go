package apply

import (
	"sync"

	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
)

// builtinTypes holds a *mergeType for each built-in kind that has been applied.
var builtinTypes sync.Map

// builtinType returns nil for a kind that is not built in.
func builtinType(apiVersion, kind string) *mergeType {
	name := apiVersion + " " + kind
	if known, ok := builtinTypes.Load(name); ok {
		return known.(*mergeType)
	}
	types, ref, found := builtin.MergeSchema(apiVersion, kind)
	if !found {
		return nil
	}
	known, _ := builtinTypes.LoadOrStore(name, resolveType(types, ref))
	return known.(*mergeType)
}
