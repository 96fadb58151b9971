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
	legacyPrefix   = "config.kubernetes.io/"
)

var legacyAnnotations = []string{legacyPrefix + "path", legacyPrefix + "index", "config.k8s.io/id", "kustomize.config.k8s.io/id"}

func isOrchestratorKey(key string) bool {
	return strings.HasPrefix(key, internalPrefix) || slices.Contains(legacyAnnotations, key)
}

func isOrchestratorField(path document.Path) bool {
	depth := len(object.AnnotationsPath)
	return len(path) > depth && path.HasPrefix(object.AnnotationsPath) && isOrchestratorKey(path[depth].Key)
}

// orchestratorAnnotation returns the annotation "path" or "index", in either spelling.
func (i *item) orchestratorAnnotation(name string) string {
	annotations := i.annotated.At(object.AnnotationsPath)
	return cmp.Or(annotations.Get(internalPrefix+name).Text(), annotations.Get(legacyPrefix+name).Text())
}

func orchestratorKeys(resource document.Value) (keys []string) {
	for key := range resource.At(object.AnnotationsPath).Keys() {
		if isOrchestratorKey(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// withoutOrchestratorKeys returns a resource without the orchestrator's annotations.
func withoutOrchestratorKeys(resource document.Value) document.Value {
	keys := orchestratorKeys(resource)
	if len(keys) == 0 {
		return resource
	}
	return resource.WithAt(object.AnnotationsPath, resource.At(object.AnnotationsPath).Without(keys...))
}

// restoreAnnotations returns patched with the orchestrator's annotations put back, in their old order.
func (i *item) restoreAnnotations(patched document.Value) (document.Value, error) {
	patched = withoutOrchestratorKeys(patched)
	if len(orchestratorKeys(i.Value)) == 0 {
		return patched, nil
	}
	original := i.Value.At(object.AnnotationsPath)
	wanted := patched.At(object.AnnotationsPath)
	for _, holder := range []document.Value{patched.Get("metadata"), wanted} {
		if holder.IsSet() && holder.Kind() != document.Object {
			return patched, errNoRoomForAnnotations
		}
	}
	annotations := document.NewDraft(original)
	for key := range original.Keys() {
		if !isOrchestratorKey(key) && !wanted.Get(key).Exists() {
			annotations.Remove(document.Keys(key))
		}
	}
	for key, value := range wanted.Members() {
		annotations.Set(document.Keys(key), value)
	}
	return patched.WithAt(object.AnnotationsPath, annotations.Value()), nil
}

var errNoRoomForAnnotations = fault.Failed("metadata and metadata.annotations must stay objects, since they hold the orchestrator's annotations")
