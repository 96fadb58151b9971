package krm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// kpt and kustomize annotate each item with where it came from, and put it back by that.
// A function neither sees nor changes those annotations.

const (
	internalPrefix = "internal.config.kubernetes.io/"
	olderPrefix    = "config.kubernetes.io/"
)

var (
	olderAnnotations = []string{olderPrefix + "path", olderPrefix + "index", "config.k8s.io/id", "kustomize.config.k8s.io/id"}
)

func isOrchestrators(key string) bool {
	return strings.HasPrefix(key, internalPrefix) || slices.Contains(olderAnnotations, key)
}

func isOrchestratorsField(path document.Path) bool {
	return len(path) > len(object.AnnotationsPath) && path.HasPrefix(object.AnnotationsPath) && isOrchestrators(path[len(object.AnnotationsPath)].Key)
}

// orchestratorNote returns the annotation "path" or "index", in either spelling.
func (i *item) orchestratorNote(name string) string {
	annotations := i.value.At(object.AnnotationsPath)
	return cmp.Or(annotations.Get(internalPrefix+name).Text(), annotations.Get(olderPrefix+name).Text())
}

func orchestratorsKeys(resource document.Value) (keys []string) {
	for key := range resource.At(object.AnnotationsPath).Keys() {
		if isOrchestrators(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// asAuthored returns a resource without the orchestrator's annotations.
func asAuthored(resource document.Value) document.Value {
	keys := orchestratorsKeys(resource)
	if len(keys) == 0 {
		return resource
	}
	return resource.WithAt(object.AnnotationsPath, resource.At(object.AnnotationsPath).Without(keys...))
}

// withOrchestrators returns patched with the orchestrator's annotations as, and where, the item has them.
func (i *item) withOrchestrators(patched document.Value) (document.Value, error) {
	if patched = asAuthored(patched); len(orchestratorsKeys(i.value)) == 0 {
		return patched, nil
	}
	original, wanted := i.value.At(object.AnnotationsPath), patched.At(object.AnnotationsPath)
	for _, holder := range []document.Value{patched.Get("metadata"), wanted} {
		if holder.IsSet() && holder.Kind() != document.Object {
			return patched, errNoRoomForAnnotations
		}
	}
	annotations := document.NewDraft(original)
	for key := range original.Keys() {
		if !isOrchestrators(key) && !wanted.Get(key).Exists() {
			annotations.Remove(document.Keys(key))
		}
	}
	for key, value := range wanted.Members() {
		annotations.Set(document.Keys(key), value)
	}
	return patched.WithAt(object.AnnotationsPath, annotations.Value()), nil
}

var errNoRoomForAnnotations = fault.Failed("metadata and metadata.annotations must stay objects, since they hold the orchestrator's annotations")
