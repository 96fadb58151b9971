package kube

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// StrategicMerge patches target as kubectl patch --type strategic does. A custom kind needs its definition.
func StrategicMerge(budget *limit.Budget, target, patch document.Value, custom *Custom) (document.Value, error) {
	original, isObject := document.ToAny(target).(map[string]any)
	changes, isPatch := document.ToAny(patch).(map[string]any)
	if !isObject || !isPatch {
		return document.Value{}, fault.Failed("a strategic merge needs two objects, not %s and %s", target.Kind(), patch.Kind())
	}
	rules, err := patchRules(target, custom)
	if err != nil {
		return document.Value{}, err
	}
	if err := budget.Work(target.Size() + patch.Size()); err != nil {
		return document.Value{}, err
	}
	merged, err := strategicpatch.StrategicMergeMapPatchUsingLookupPatchMeta(original, changes, rules)
	if err != nil {
		return document.Value{}, fault.Failed("the strategic merge patch does not fit the target").WithDetail(err.Error())
	}
	return document.FromAny(map[string]any(merged), target, patch)
}

func patchRules(target document.Value, custom *Custom) (strategicpatch.LookupPatchMeta, error) {
	apiVersion := target.Get("apiVersion").Str()
	if custom != nil {
		version, err := custom.version(apiVersion)
		if err != nil {
			return nil, err
		}
		return schemaRules{version.schema()}, nil
	}
	object, err := scheme.Scheme.New(schema.FromAPIVersionAndKind(apiVersion, target.Get("kind").Str()))
	if err != nil {
		return nil, fault.Failed("the target's apiVersion and kind name no built-in kind: send its CRD in schemas.target, or use MergePatch")
	}
	return strategicpatch.NewPatchMetaFromStruct(object)
}

// schemaRules reads the list and map types of a CRD as patch strategies.
type schemaRules struct {
	schema document.Value
}

func (r schemaRules) Name() string { return "custom resource" }

func (r schemaRules) field(key string) document.Value {
	return r.schema.Dig("properties", key).Or(r.schema.Get("additionalProperties"))
}

func (r schemaRules) LookupPatchMetadataForStruct(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	return schemaRules{r.field(key)}, strategicpatch.PatchMeta{}, nil
}

func (r schemaRules) LookupPatchMetadataForSlice(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	list := r.field(key)
	var meta strategicpatch.PatchMeta
	if listType := list.Get("x-kubernetes-list-type").Str(); listType == "map" || listType == "set" {
		meta.SetPatchStrategies([]string{"merge"})
		meta.SetPatchMergeKey(list.Get("x-kubernetes-list-map-keys").Item(0).Str())
	}
	return schemaRules{list.Get("items")}, meta, nil
}
