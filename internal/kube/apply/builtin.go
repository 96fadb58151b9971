package apply

import (
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
)

// builtinTypes holds a *mergeType for each built-in kind that has been applied. client-go takes a fifth
// of a second to read its types, so nothing asks for them until then.
var builtinTypes sync.Map

// builtinType returns nil for a kind that is not built in.
func builtinType(apiVersion, kind string) *mergeType {
	name := schema.FromAPIVersionAndKind(apiVersion, kind)
	if !scheme.Scheme.Recognizes(name) {
		return nil
	}
	known, ok := builtinTypes.Load(name)
	if !ok {
		name = schema.FromAPIVersionAndKind(strings.Clone(apiVersion), strings.Clone(kind)) // or the key would keep a request alive
		known, _ = builtinTypes.LoadOrStore(name, loadBuiltinType(name))
	}
	t, _ := known.(*mergeType)
	return t
}

func loadBuiltinType(name schema.GroupVersionKind) *mergeType {
	var empty unstructured.Unstructured
	empty.SetGroupVersionKind(name)
	sample, err := applyconfigurations.NewTypeConverter(scheme.Scheme).ObjectToTyped(&empty)
	if err != nil {
		return nil // the scheme also has kinds that are never stored, such as DeleteOptions
	}
	return resolveType(sample.Schema(), sample.TypeRef())
}
