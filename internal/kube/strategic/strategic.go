// Package strategic applies a strategic merge patch with kubectl's result, quirks included, and says where that
// result loses something in silence.
//
// Kubernetes' own library takes time that grows with the square of a list's length, cannot be stopped, and does not
// say where it failed. The tests hold this package to its results.
package strategic

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The directives. The last two are followed by the name of a list beside them.
const (
	patchDirective  = "$patch"
	retainDirective = "$retainKeys"
	orderDirective  = "$setElementOrder/"
	deleteDirective = "$deleteFromPrimitiveList/"
)

// Rules say how the fields of an object merge.
type Rules = strategicpatch.LookupPatchMeta

// Merge applies a patch to a target. Both are objects. The result shares with the target all that did not change.
func Merge(budget *limit.Budget, rules Rules, target, patch document.Value) (kube.MergeResult, error) {
	m := merger{meter: limit.Meter{Budget: budget, Cost: limit.MergedValue}}
	if err := m.meter.Add(patch.Count()); err != nil {
		return kube.MergeResult{}, err
	}
	merged, err := m.object(make(document.Path, 0, 16), rules, target, patch)
	if err != nil {
		return kube.MergeResult{}, err
	}
	return kube.MergeResult{Object: merged, Losses: m.losses}, m.meter.Flush()
}

// PatchedField returns the field of the target that a key of a patch is about.
func PatchedField(key string) string {
	return strings.TrimPrefix(strings.TrimPrefix(key, orderDirective), deleteDirective)
}

// merger is one merge under way. The paths that its methods take are those of the patch, and share memory.
type merger struct {
	meter  limit.Meter
	losses []kube.Loss
}

func cannotMerge(path document.Path, format string, args ...any) error {
	where := ""
	if len(path) > 0 {
		where = fmt.Sprintf(" at %.300s", path)
	}
	return fault.Failed("the patch cannot be merged%s: %s", where, fmt.Sprintf(format, args...))
}

func hasStrategy(meta strategicpatch.PatchMeta, strategy string) bool {
	return slices.Contains(meta.GetPatchStrategies(), strategy)
}
