package apply

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/kube/strategic"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// StrategicMerge patches target as kubectl patch --type strategic does. A custom kind needs its definition.
func StrategicMerge(budget *limit.Budget, target, patch document.Value, custom *Custom) (kube.MergeResult, error) {
	if target.Kind() != document.Object || patch.Kind() != document.Object {
		return kube.MergeResult{}, fault.Failed("a strategic merge needs two objects, but the target is %s and the patch is %s",
			target.Kind(), patch.Kind())
	}
	apiVersion, kind := object.TypeOf(target)
	if custom != nil {
		return custom.strategicMerge(budget, apiVersion, target, patch)
	}
	rules, isBuiltIn := builtin.PatchRules(apiVersion, kind)
	if !isBuiltIn {
		return kube.MergeResult{}, fault.Failed("the target's apiVersion and kind name no built-in kind: " +
			"send its CRD in schemas.target, or use MergePatch")
	}
	return strategic.Merge(budget, rules, target, patch)
}
