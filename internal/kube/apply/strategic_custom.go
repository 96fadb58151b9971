package apply

import (
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/kube/strategic"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// strategicMerge merges the sets and list maps of a custom kind. A strategic merge knows a list item by one field,
// and a list map may have several keys, with defaults, so such items carry a joint key for the length of the merge.
func (c *Custom) strategicMerge(budget *limit.Budget, apiVersion string, target, patch document.Value) (kube.MergeResult, error) {
	v, err := c.version(apiVersion)
	if err != nil {
		return kube.MergeResult{}, err
	}
	t, err := v.mergeType()
	if err != nil {
		return kube.MergeResult{}, err
	}
	if err := budget.ChargeRepeated(limit.MergedValue, target.Count()+patch.Count()); err != nil {
		return kube.MergeResult{}, err
	}
	result, err := strategic.Merge(budget, customRules{t}, setJointKeys(t, target, jointKey), setJointKeys(t, patch, jointKey))
	result.Object = setJointKeys(t, result.Object, noJointKey)
	return result, err
}

func noJointKey(*mergeType, document.Value) document.Value { return document.Value{} }

func (t *mergeType) needsJointKey() bool {
	return len(t.keys) > 1 || len(t.keys) == 1 && t.keys[0].fallback.Exists()
}

// mergeKey is the field by which items are matched, or "" for a set.
func (t *mergeType) mergeKey() string {
	if t.needsJointKey() {
		return "(" + t.keyNames() + ")"
	}
	return t.keyNames()
}

func jointKey(list *mergeType, item document.Value) document.Value {
	if !list.identifies(item) {
		return document.Value{}
	}
	return document.NewString(list.idOf(item).text)
}

// setJointKeys sets the joint key of each item that needs one to what keyOf returns.
func setJointKeys(t *mergeType, v document.Value, keyOf func(list *mergeType, item document.Value) document.Value) document.Value {
	switch {
	case t == nil || t.takesAnything():
		return v
	case v.Kind() == document.Object:
		return v.EditMembers(func(key string, member document.Value) document.Value {
			return setJointKeys(t.field(strategic.PatchedField(key)), member, keyOf)
		})
	default:
		return v.EditItems(func(_ int, item document.Value) document.Value {
			if t.needsJointKey() && item.Kind() == document.Object {
				item = item.With(t.mergeKey(), keyOf(t, item))
			}
			return setJointKeys(t.items, item, keyOf)
		})
	}
}

// customRules reads list types as patch strategies.
type customRules struct {
	*mergeType
}

func (r customRules) Name() string { return "custom resource" }

func rulesOf(t *mergeType) customRules {
	if t == nil {
		return customRules{schemaless}
	}
	return customRules{t}
}

func (r customRules) LookupPatchMetadataForStruct(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	return rulesOf(r.field(key)), strategicpatch.PatchMeta{}, nil
}

func (r customRules) LookupPatchMetadataForSlice(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	var meta strategicpatch.PatchMeta
	list := rulesOf(r.field(key))
	if list.mergesItems() {
		meta.SetPatchStrategies([]string{"merge"})
		meta.SetPatchMergeKey(list.mergeKey())
	}
	return rulesOf(list.items), meta, nil
}
