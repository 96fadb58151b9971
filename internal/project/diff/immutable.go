package diff

import (
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/kube/stored"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

var immutabilityRule = regexp.MustCompile(`\bself((?:\.\w+)*)\s*==\s*oldSelf((?:\.\w+)*)|\boldSelf((?:\.\w+)*)\s*==\s*self((?:\.\w+)*)`)

// manifestPath is where an Object of provider-kubernetes holds the resource that it stands for.
var manifestPath = document.Keys("spec", "forProvider", "manifest")

// claimSizePath is that of a field which may only grow.
var claimSizePath = document.Keys("spec", "resources", "requests", "storage")

var identityPaths = []document.Path{object.NamePath, object.NamespacePath, document.Keys("metadata", "annotations", "crossplane.io/external-name")}

// replacement knows which changes between two versions of a resource take another object.
type replacement struct {
	before, after document.Value
	crd           workspace.Document
	fixed         []document.Path // the changes that Kubernetes refuses to a built-in kind
	manifest      *replacement    // nil unless it is an Object
}

func (r renderings) replacementOf(before, after document.Value) *replacement {
	kind := project.KindOf(after)
	found := &replacement{before: before, after: after, fixed: stored.ImmutableChanges(before, after)}
	if kind == (project.GroupKind{Kind: "PersistentVolumeClaim"}) && stored.IsLess(after.At(claimSizePath), before.At(claimSizePath)) {
		found.fixed = append(found.fixed, claimSizePath)
	}
	if i := slices.IndexFunc(r.new.CRDs, func(crd workspace.Document) bool { return project.DefinedKind(crd.Value) == kind }); i >= 0 {
		found.crd, _ = r.new.CRDs[i].Whole() // a render that needs a broken one says so
	}
	if kind.Kind == "Object" && (kind.Group == "kubernetes.crossplane.io" || kind.Group == "kubernetes.m.crossplane.io") {
		found.manifest = r.replacementOf(before.At(manifestPath), after.At(manifestPath))
	}
	return found
}

// kindOf returns what a change at a path does, and why. It is no kind for a field of another kind of object, which
// has nothing to do with the old one's.
func (r *replacement) kindOf(path document.Path) (kind Kind, remark string) {
	overlaps := func(other document.Path) bool { return path.HasPrefix(other) || other.HasPrefix(path) }
	isOtherKind := project.KindOf(r.before) != project.KindOf(r.after)
	switch {
	case len(path) == 0:
		return Replace, ""
	case isOtherKind && path[0].Key != "apiVersion" && path[0].Key != "kind":
		return "", ""
	case isOtherKind, slices.ContainsFunc(identityPaths, path.HasPrefix):
		return Replace, ""
	case slices.ContainsFunc(r.fixed, overlaps):
		return Replace, "Kubernetes holds the field immutable"
	case isImmutable(r.crd, r.before, r.after, path):
		return Replace, "its CRD holds the field immutable"
	case r.manifest != nil && path.HasPrefix(manifestPath):
		return r.manifest.kindOf(path[len(manifestPath):])
	default:
		return Update, ""
	}
}

// listKeys returns the fields by which the CRD tells apart the items of a list.
func (r *replacement) listKeys(list document.Path) []string {
	if r.manifest != nil && list.HasPrefix(manifestPath) {
		return r.manifest.listKeys(list[len(manifestPath):])
	}
	apiVersion, kind := object.TypeOf(r.after)
	if builtIn := schema.BuiltIn(apiVersion, kind); builtIn != nil {
		return builtIn.Shape(apiVersion, kind).ListKeys(list)
	}
	return shape.ListKeysOf(project.SchemaOf(r.crd, apiVersion, list).Value)
}

// isImmutable reports whether a rule of a CRD wants a field, or an object above it, to equal its old self.
// A cluster runs such a rule only where both the old and the new object have what it stands on.
func isImmutable(crd workspace.Document, before, after document.Value, path document.Path) bool {
	if !crd.Exists() {
		return false
	}
	apiVersion, _ := object.TypeOf(after)
	for depth := range len(path) + 1 {
		self := path[:depth]
		if !before.At(self).Exists() || !after.At(self).Exists() {
			return false
		}
		for _, field := range immutableFields(project.SchemaOf(crd, apiVersion, self).Value) {
			if immutable := slices.Concat(self, field); path.HasPrefix(immutable) && before.At(immutable).Exists() {
				return true
			}
		}
	}
	return false
}

// immutableFields returns the paths, from a schema's own place, that its rules compare with their old selves.
func immutableFields(schema document.Value) []document.Path {
	var fields []document.Path
	for _, rule := range schema.Get("x-kubernetes-validations").Items() {
		for _, match := range immutabilityRule.FindAllStringSubmatch(rule.Get("rule").Str(), -1) {
			if left, right := match[1]+match[3], match[2]+match[4]; left == right {
				fields = append(fields, document.Keys(strings.Split(left, ".")[1:]...))
			}
		}
	}
	return fields
}
