package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/schema/crd"
)

// builtinGroups lists the API groups that every cluster has, each with its kinds that are in no namespace.
var builtinGroups = map[string][]string{
	"":                          {"Namespace", "Node", "PersistentVolume", "ComponentStatus"},
	"apps":                      nil,
	"autoscaling":               nil,
	"batch":                     nil,
	"discovery.k8s.io":          nil,
	"policy":                    {"PodSecurityPolicy"},
	"apiextensions.k8s.io":      {"CustomResourceDefinition"},
	"networking.k8s.io":         {"IngressClass", "IPAddress", "ServiceCIDR"},
	"node.k8s.io":               {"RuntimeClass"},
	"rbac.authorization.k8s.io": {"ClusterRole", "ClusterRoleBinding"},
	"storage.k8s.io":            {"CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass"},
	"admissionregistration.k8s.io": {
		"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding", "MutatingWebhookConfiguration",
		"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "ValidatingWebhookConfiguration",
	},
}

// kindOf returns what a CRD or XRD says of an object's kind, or nil.
func kindOf(definition *schema.Schema, obj document.Value) *crd.Kind {
	return definition.Definition().Kind(object.Kind(obj))
}

// scopeOf returns the scope of a composed resource's kind, as far as its definition or Kubernetes tells it.
func scopeOf(definition *schema.Schema, obj document.Value) crd.Scope {
	if kind := kindOf(definition, obj); kind != nil {
		return kind.Scope
	}
	apiVersion, kind := object.TypeOf(obj)
	group := object.Group(apiVersion)
	clusterKinds, isBuiltin := builtinGroups[group]
	switch {
	case !isBuiltin, group == "" && apiVersion != "v1":
		return crd.UnknownScope
	case slices.Contains(clusterKinds, kind):
		return crd.ClusterScope
	case group == "" && !slices.Contains(coreKinds, kind):
		return crd.UnknownScope
	default:
		return crd.NamespaceScope
	}
}

// coreKinds are the namespaced kinds of apiVersion v1, which people also write for kinds that they make up.
var coreKinds = []string{
	"ConfigMap", "Endpoints", "LimitRange", "PersistentVolumeClaim", "Pod", "PodTemplate", "ReplicationController",
	"ResourceQuota", "Secret", "Service", "ServiceAccount",
}

// inScope gives an XR the namespace in which its XRD would have it stored.
func inScope(xr document.Value, kind *crd.Kind) document.Value {
	switch {
	case kind == nil:
		return xr
	case kind.Scope == crd.ClusterScope:
		return xr.WithAt(object.NamespacePath, document.Value{})
	case kind.Scope == crd.NamespaceScope && object.Namespace(xr) == "":
		return xr.WithAt(object.NamespacePath, document.NewString("default"))
	default:
		return xr
	}
}

func (r *reconcile) checkClusterScope(list *refusals, a *application) {
	if scopeOf(a.definition, a.config) == crd.ClusterScope && object.Namespace(r.composite) != "" {
		list.add(object.KindPath, "is of cluster scope, and a namespaced XR can compose only kinds that are namespaced")
	}
}

// checkNamespace gives a built-in kind the benefit of the doubt if the XR has no XRD: that may be a namespaced one,
// written without its namespace.
func (r *reconcile) checkNamespace(list *refusals, a *application) {
	isSure := r.Definition != nil || a.definition.Definition() != nil
	if scopeOf(a.definition, a.config) == crd.NamespaceScope && object.Namespace(a.config) == "" && isSure {
		list.add(object.NamespacePath, "is required, since the kind is namespaced and the XR has no namespace to give")
	}
}

func (list *refusals) checkServed(obj document.Value, kind *crd.Kind) {
	if apiVersion, _ := object.TypeOf(obj); kind.Has(apiVersion) && !kind.Serves(apiVersion) {
		list.add(document.Keys("apiVersion"), "names a version that is not served")
	}
}

// checkDefined holds an object to what its CRD or XRD says beside the schema.
func (list *refusals) checkDefined(obj document.Value, kind *crd.Kind) {
	if kind == nil {
		return
	}
	apiVersion, _ := object.TypeOf(obj)
	if longest := kind.LongestName(apiVersion); longest > 0 && len(object.Name(obj)) > longest {
		list.add(object.NamePath, "must be at most %d characters long", longest)
	}
	if kind.FromXRD && !obj.Get("spec").IsSet() {
		list.add(document.Keys("spec"), "is required")
	}
}
