package diff

import (
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

var immutabilityRule = regexp.MustCompile(`\bself((?:\.\w+)*)\s*==\s*oldSelf((?:\.\w+)*)|\boldSelf((?:\.\w+)*)\s*==\s*self((?:\.\w+)*)`)

// isImmutable reports whether a rule of the resource's CRD wants a field, or an object above it, to equal its old self.
// A cluster runs such a rule only where both the old and the new object have what it stands on.
func (r renderings) isImmutable(before, after document.Value, path document.Path) bool {
	i := slices.IndexFunc(r.new.CRDs, func(crd workspace.Document) bool { return project.DefinedKind(crd.Value) == project.KindOf(after) })
	if i < 0 {
		return false
	}
	crd, _ := r.new.CRDs[i].Whole() // the render has read it already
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
