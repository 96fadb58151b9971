package apply

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// StrategicMerge patches target as kubectl patch --type strategic does. A custom kind needs its definition.
func StrategicMerge(budget *limit.Budget, target, patch document.Value, custom *Custom) (document.Value, error) {
	if target.Kind() != document.Object || patch.Kind() != document.Object {
		return document.Value{}, fault.Failed("a strategic merge needs two objects, but the target is %s and the patch is %s", target.Kind(), patch.Kind())
	}
	apiVersion, kind := target.Get("apiVersion").Str(), target.Get("kind").Str()
	if custom != nil {
		return custom.strategicMerge(budget, apiVersion, target, patch)
	}
	rules, isBuiltIn := builtin.PatchRules(apiVersion, kind)
	if !isBuiltIn {
		return document.Value{}, fault.Failed("the target's apiVersion and kind name no built-in kind: send its CRD in schemas.target, or use MergePatch")
	}
	return meeting{rules: rules, target: target, patch: patch}.merge(budget)
}

func (m meeting) merge(budget *limit.Budget) (_ document.Value, err error) {
	defer recoverAs(&err, cannotMerge)
	m.patch = settleDeletions(m.patch)
	if most := comparisonsPerAllowedItem * budget.Items; m.comparisons(most) > most {
		return document.Value{}, limit.Exceeded("max-items", "the lists to be merged are too long for a strategic merge under the limit of %d", budget.Items)
	}
	merged, err := m.run(budget)
	if err != nil {
		return document.Value{}, m.blame(budget, nil, err)
	}
	return document.FromAny(merged, m.target, m.patch)
}

func (m meeting) run(budget *limit.Budget) (_ map[string]any, err error) {
	defer recoverAs(&err, cannotMerge)
	if err := budget.Work(m.target.Size() + m.patch.Size()); err != nil {
		return nil, err
	}
	target, _ := document.ToAny(m.target).(map[string]any)
	patch, _ := document.ToAny(m.patch).(map[string]any)
	merged, err := strategicpatch.StrategicMergeMapPatchUsingLookupPatchMeta(target, patch, m.rules)
	if err != nil {
		return nil, fault.Failed(cannotMerge).WithDetail(err.Error())
	}
	return merged, nil
}

const cannotMerge = "the patch cannot be merged"

// blame narrows a failure down to the first field that fails on its own. The library says nothing of where
// it failed, and of several failures it reports any one.
func (m meeting) blame(budget *limit.Budget, at document.Path, failure error) error {
	for key := range m.patch.Keys() {
		if fault.From(failure).Code != fault.StepFailed {
			return failure
		}
		part := m.only(patchedField(key))
		if _, err := part.run(budget); err != nil {
			return part.blameInside(budget, at, patchedField(key), err)
		}
	}
	return failedAt(at, failure)
}

func (m meeting) blameInside(budget *limit.Budget, at document.Path, field string, failure error) error {
	for below, inner := range m.inner() {
		if _, err := inner.run(budget); err != nil {
			return inner.blame(budget, slices.Concat(at, below), err)
		}
	}
	return failedAt(append(at, document.Key(field)), failure)
}

func failedAt(path document.Path, failure error) error {
	if len(path) == 0 || fault.From(failure).Code != fault.StepFailed {
		return failure
	}
	return fault.Rewrite(failure, func(f *fault.Fault) { f.Message += " at " + path.String() })
}

// The directives that name a list beside them.
const (
	orderDirective  = "$setElementOrder/"
	deleteDirective = "$deleteFromPrimitiveList/"
)

// patchedField returns the field of the target that a key of the patch is about.
func patchedField(key string) string {
	return strings.TrimPrefix(strings.TrimPrefix(key, orderDirective), deleteDirective)
}

// settleDeletions lets a deletion win where a patch both adds a value to a list and deletes it. The library does
// the two in map order.
func settleDeletions(patch document.Value) document.Value {
	if patch.Kind() == document.Array {
		return patch.EditItems(func(_ int, item document.Value) document.Value { return settleDeletions(item) })
	}
	return patch.EditMembers(func(key string, value document.Value) document.Value {
		if value.Kind() != document.Array || patch.Get(deleteDirective+key).Len() == 0 {
			return settleDeletions(value)
		}
		deleted := document.NewSet(patch.Get(deleteDirective + key).Items())
		return document.NewArray(slices.DeleteFunc(slices.Clone(value.Items()), deleted.Has)...)
	})

}
