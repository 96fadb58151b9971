package diff

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// lostFunctions finds the steps whose Function the project had, and now lacks. A render would not, since it knows a
// built-in function by its input. A project that has no Function at all installs them from elsewhere.
func (d *Differ) lostFunctions(before, after workspace.Document) []Change {
	hadFunction := map[string]bool{}
	for _, step := range before.Dig("spec", "pipeline").Items() {
		hadFunction[step.Get("step").Str()] = d.Old.hasFunctionOf(step)
	}
	var changes []Change
	for _, step := range after.Field("spec").Field("pipeline").Flatten() {
		if hadFunction[step.Get("step").Str()] && len(d.New.Functions) > 0 && !d.New.hasFunctionOf(step.Value) {
			name := step.Field("functionRef").Field("name")
			changes = append(changes, Change{Kind: Breaking, Place: name.Locate(""), Remark: "the project has no Function named " + name.Str()})
		}
	}
	return changes
}

func (v *Version) hasFunctionOf(step document.Value) bool {
	name := step.Dig("functionRef", "name").Str()
	isCalled := func(function workspace.Document) bool { return object.Name(function.Value) == name }
	return slices.ContainsFunc(v.Functions, isCalled) || v.EmbeddedFolder(name) != ""
}

// swappedFunctions finds the steps that keep a built-in function's input, and send it to a package of another name.
// Both versions would run the built-in one.
func (d *Differ) swappedFunctions(before, after workspace.Document) []Change {
	oldPackages := pipeline.PackageNames(d.Old.functionsFor(before))
	functions := d.New.functionsFor(after)
	packages := pipeline.PackageNames(functions)
	oldPackageOf := map[string]string{}
	for _, step := range before.Dig("spec", "pipeline").Items() {
		oldPackageOf[step.Get("step").Str()] = oldPackages.Get(step.Dig("functionRef", "name").Str()).Str()
	}
	var changes []Change
	for _, step := range after.Field("spec").Field("pipeline").Flatten() {
		name := step.Field("functionRef").Field("name")
		old, now := oldPackageOf[step.Get("step").Str()], packages.Get(name.Str()).Str()
		isSame := strings.HasSuffix(now, old) || strings.HasSuffix(old, now) || strings.HasSuffix(now, "function-patchbay")
		if !isSame && service.IsBuiltIn(step.Value, functions) {
			changes = append(changes, Change{Kind: Unchecked, Place: name.Locate(""), Remark: "the step now calls the package " + now + ", and not " + old})
		}
	}
	return changes
}

func (v *Version) functionsFor(composition workspace.Document) []document.Value {
	if !composition.Exists() {
		return nil
	}
	return workspace.Values(v.FunctionsNear(composition.File.Location))
}
