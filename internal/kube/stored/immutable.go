package stored

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// ImmutableChanges returns the fields that an API server would not let change from one object to another of its kind.
// Either may be as it was written or as it is stored.
func ImmutableChanges(before, after document.Value) []document.Path {
	root := rootOf(after)
	if root == nil || rootOf(before) != root {
		return nil
	}
	names := immutableFields(before, after)
	if len(names) == 0 {
		return nil
	}
	before = withoutStringData(before)
	after = withoutStringData(after)
	var changed []document.Path
	for _, name := range names {
		path := document.Keys(strings.Split(name, ".")...)
		f := root
		for _, segment := range path {
			f = f.member(segment.Key)
		}
		changed = append(changed, differences(path, f.essence(f.normalize(before.At(path))), f.essence(f.normalize(after.At(path))))...)
	}
	return changed
}

// differences names the first value that differs, since a whole template says little.
func differences(path document.Path, before, after document.Value) []document.Path {
	if !before.Exists() && !after.Exists() || document.Equal(before, after) {
		return nil
	}
	if path[len(path)-1].Key == "selector" || !before.IsContainer() || !after.IsContainer() {
		return []document.Path{path}
	}
	for change := range compare.Values(before, after, nil).Changes() {
		return []document.Path{slices.Concat(path, change.To)}
	}
	return nil
}

func immutableFields(before, after document.Value) []string {
	switch object.Kind(before) {
	case "ConfigMap":
		return sealedFields(before, "binaryData")
	case "Secret":
		return append(sealedFields(before), "type")
	case "Service":
		return serviceFields(before.Get("spec"), after.Get("spec"))
	case "Deployment", "ReplicaSet", "DaemonSet":
		return []string{"spec.selector"}
	case "StatefulSet":
		return []string{"spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"}
	case "Job":
		return jobFields(before.Get("spec"))
	case "PersistentVolumeClaim":
		return claimFields(before)
	case "RoleBinding", "ClusterRoleBinding":
		return []string{"roleRef"}
	default:
		return nil
	}
}

func sealedFields(before document.Value, others ...string) []string {
	if !before.Get("immutable").IsTrue() {
		return nil
	}
	return append(others, "data", "immutable")
}

func serviceFields(before, after document.Value) []string {
	for _, spec := range []document.Value{before, after} {
		if spec.Get("type").Str() == "ExternalName" {
			return nil
		}
	}
	if after.Get("clusterIP").Str() == "" { // the server keeps the address that it has
		return nil
	}
	if before.Get("clusterIP").Str() == "" && after.Get("clusterIP").Str() != "None" { // it may be the one that was allocated
		return nil
	}
	return []string{"spec.clusterIP"}
}

func jobFields(before document.Value) []string {
	names := []string{"spec.selector", "spec.completionMode", "spec.podFailurePolicy"}
	if before.Get("completionMode").Str() != "Indexed" {
		names = append(names, "spec.completions")
	}
	if before.Get("suspend").IsTrue() { // it may still be told where to run
		return append(names, "spec.template.spec.containers", "spec.template.spec.initContainers", "spec.template.spec.volumes")
	}
	return append(names, "spec.template")
}

func claimFields(before document.Value) []string {
	names := []string{"spec.accessModes", "spec.selector", "spec.volumeMode", "spec.dataSource"}
	for _, once := range []string{"storageClassName", "volumeName"} {
		if before.Dig("spec", once).Str() != "" {
			names = append(names, "spec."+once)
		}
	}
	if before.Dig("status", "phase").Str() == "Pending" { // only a bound claim can grow
		names = append(names, "spec.resources.requests")
	}
	return names
}
