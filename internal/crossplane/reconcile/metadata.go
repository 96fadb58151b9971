package reconcile

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const mostAnnotationBytes = 256 << 10

// checkMetadata holds an object to the API server's rules for every kind.
func (list *refusals) checkMetadata(obj document.Value) {
	if name := object.Name(obj); name != "" {
		list.checkName(obj, name)
	}
	if namespace := object.Namespace(obj); namespace != "" && len(validation.IsDNS1123Label(namespace)) > 0 {
		list.add(object.NamespacePath, "must be %s", dnsLabel)
	}
	for key, value := range obj.At(object.LabelsPath).Members() {
		path := document.Keys("metadata", "labels", key)
		list.checkEntry(path, key, value)
		if len(validation.IsValidLabelValue(value.Str())) > 0 {
			list.add(path, "must be empty, or %s", labelText)
		}
	}
	size := 0
	for key, value := range obj.At(object.AnnotationsPath).Members() {
		list.checkEntry(document.Keys("metadata", "annotations", key), strings.ToLower(key), value)
		size += len(key) + len(value.Str())
	}
	if size > mostAnnotationBytes {
		list.add(object.AnnotationsPath, "must hold at most %d bytes", mostAnnotationBytes)
	}
}

const (
	dnsLabel     = "at most 63 lower-case letters, digits and hyphens, with no hyphen at either end"
	dnsSubdomain = "at most 253 lower-case letters, digits, hyphens and dots, with a letter or digit at each end and beside each dot"
	labelText    = "at most 63 letters, digits, hyphens, underscores and dots, with a letter or digit at each end"
)

func (list *refusals) checkName(obj document.Value, name string) {
	if kind := groupKind(obj); kind != "Namespace" && kind != "Service" {
		list.checkCrossplaneName(obj)
	} else if len(validation.IsDNS1123Label(name)) > 0 {
		list.add(object.NamePath, "must be %s", dnsLabel)
	}
}

// checkCrossplaneName is the rule for most kinds, which Crossplane holds all to before it applies any.
func (list *refusals) checkCrossplaneName(obj document.Value) {
	name := object.Name(obj)
	if apiVersion, _ := object.TypeOf(obj); object.Group(apiVersion) == "rbac.authorization.k8s.io" {
		name = strings.ReplaceAll(name, ":", "")
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		list.add(object.NamePath, "must be %s", dnsSubdomain)
	}
}

var metadataKeys = []string{
	"name", "generateName", "namespace", "selfLink", "uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
	"deletionGracePeriodSeconds", "labels", "annotations", "ownerReferences", "finalizers", "managedFields",
}

// checkMetadataKeys is checkDeclared for a kind of which nothing else is known.
func (list *refusals) checkMetadataKeys(obj document.Value) {
	for key := range obj.Get("metadata").Keys() {
		if !slices.Contains(metadataKeys, key) {
			list.add(document.Keys("metadata", key), "is not declared by any kind%s", spelling.Hint(key, slices.Values(metadataKeys)))
		}
	}
}

func (list *refusals) checkEntry(path document.Path, key string, value document.Value) {
	if len(validation.IsQualifiedName(key)) > 0 {
		list.add(path, "has a key that is not %s, after an optional domain and slash", labelText)
	}
	if value.IsSet() && value.Kind() != document.String {
		list.add(path, "must be a string, not %s", value.Kind())
	}
}

// asStringMap returns labels or annotations as Crossplane reads them before it adds its own. A null is the empty
// string, and anything else that is not a string makes it read none at all.
func asStringMap(entries document.Value) document.Value {
	if _, found := findNonString(entries); found || entries.Kind() != document.Object {
		return document.Value{}
	}
	return entries.EditMembers(func(_ string, value document.Value) document.Value {
		if value.IsSet() {
			return value
		}
		return document.NewString("")
	})
}

// findNonString returns the place in labels or annotations that makes Crossplane drop them.
func findNonString(entries document.Value) (document.Path, bool) {
	for key, value := range entries.Members() {
		if value.IsSet() && value.Kind() != document.String {
			return document.Keys(key), true
		}
	}
	return nil, entries.IsSet() && entries.Kind() != document.Object
}
