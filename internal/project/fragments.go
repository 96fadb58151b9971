package project

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// fragments are the files that hold mere parts of resources, for another tool: the patches of a kustomization,
// and what kuttl or Chainsaw is to assert.
type fragments map[string]bool

// kuttl knows its assertions by these names.
var assertionName = regexp.MustCompile(`^[0-9]+-(assert|errors)(-.*)?\.ya?ml$`)

func (set fragments) has(f *workspace.File) bool {
	return set[filepath.Clean(f.Path)] || assertionName.MatchString(filepath.Base(f.Path))
}

func findFragments(loaded []loadedFile) fragments {
	set := fragments{}
	for _, f := range loaded {
		for _, doc := range f.documents {
			for _, name := range fragmentsNamedIn(doc.Value) {
				set[filepath.Join(filepath.Dir(f.file.Path), name)] = true
			}
		}
	}
	return set
}

func patchesOf(kustomization document.Value) []document.Value {
	var patches []document.Value
	for _, field := range []string{"patches", "patchesStrategicMerge", "patchesJson6902"} {
		patches = append(patches, kustomization.Get(field).Items()...)
	}
	return patches
}

func fragmentsNamedIn(v document.Value) []string {
	var names []string
	for _, patch := range patchesOf(v) {
		names = append(names, patch.Get("path").Or(patch).Str())
	}
	if KindOf(v).Group != "chainsaw.kyverno.io" {
		return names
	}
	// A StepTemplate is one step, and a Test has a list of them.
	for _, step := range append(slices.Clip(v.Dig("spec", "steps").Items()), v.Get("spec")) {
		for _, operation := range step.Get("try").Items() {
			for _, partial := range []string{"assert", "error", "patch"} {
				names = append(names, operation.Dig(partial, "file").Str())
			}
		}
	}
	return names
}

// hasPlaceholders reports whether a resource has a variable for a name, as for envsubst, or a binding.
func hasPlaceholders(resource document.Value) bool {
	return strings.Contains(object.Title(resource), "$") || resource.Get("spec").Holds(isBinding)
}

// isBinding reports whether a value is a string such as ($region), which Chainsaw fills in.
func isBinding(v document.Value) bool {
	text := v.Str()
	return strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") && bindingName.MatchString(text)
}

var bindingName = regexp.MustCompile(`\$[a-zA-Z]`)
