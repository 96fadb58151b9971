package object

import (
	"slices"
	"strings"
)

// Other groups under k8s.io, such as the Gateway API's, come as CRDs.
var builtInGroups = []string{
	"admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "certificates.k8s.io",
	"coordination.k8s.io", "discovery.k8s.io", "flowcontrol.apiserver.k8s.io", "networking.k8s.io", "node.k8s.io",
	"rbac.authorization.k8s.io", "resource.k8s.io", "scheduling.k8s.io", "storage.k8s.io",
	"apiextensions.crossplane.io", "pkg.crossplane.io", "protection.crossplane.io", "render.crossplane.io",
}

// IsBuiltInGroup reports whether an API group comes with Kubernetes or with Crossplane, so that no project has its CRDs.
func IsBuiltInGroup(group string) bool {
	return !strings.Contains(group, ".") || slices.Contains(builtInGroups, group)
}
