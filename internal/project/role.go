package project

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/service/held"
)

// Role is what a document is to a project.
type Role int

// The roles.
const (
	Foreign Role = iota // none of the others
	XRD
	CRD
	Composition
	Function
	EnvironmentConfig
	Spec       // a list of steps, or {patches, patchSets}
	SpecHolder // a request, a Patch function config or a Spec's file, with a spec and perhaps schemas
	Test       // a PatchTest, or Upbound's CompositionTest
)

// TestGroup is the API group of Patchbay's own test files and snapshots.
const TestGroup = "test.patchbay.dev"

const crossplaneGroup = "apiextensions.crossplane.io"

// RoleOf tells a document's role from its kind, or from its shape if it has none.
func RoleOf(v document.Value) Role {
	apiVersion, kind := object.TypeOf(v)
	group := object.Group(apiVersion)
	switch {
	case object.IsXRD(v):
		return XRD
	case object.IsCRD(v):
		return CRD
	case kind == "Composition" || kind == "CompositionRevision":
		return Composition
	case kind == "Function" && group == "pkg.crossplane.io":
		return Function
	case kind == "EnvironmentConfig" && group == crossplaneGroup:
		return EnvironmentConfig
	case kind == "CompositionTest" || kind == "PatchTest" || group == TestGroup:
		return Test
	case v.Kind() == document.Array:
		return Spec
	case kind == "" && (v.Get("patches").Exists() || v.Get("patchSets").Exists()):
		return Spec
	case held.IsFile(v), apiVersion == "fn.patchbay.dev/v1" || kind == "" && v.Get("spec").Exists():
		return SpecHolder
	default:
		return Foreign
	}
}

// roleInFolder asks more of a document that nobody named, since playbooks and JSON patches are lists too, a
// kustomization has patches, and other projects have kinds called Composition.
func roleInFolder(v document.Value) Role {
	role := RoleOf(v)
	apiVersion, kind := object.TypeOf(v)
	switch {
	case role == Spec && !holdsSteps(v):
		return Foreign
	case role == SpecHolder && kind == "" && !held.IsFile(v) && apiVersion != "fn.patchbay.dev/v1" && !holdsSteps(v.Get("spec")):
		return Foreign
	case (role == XRD || role == CRD) && !v.Get("spec").Exists():
		return Foreign // a mere reference or assertion
	case role == Composition && object.Group(apiVersion) != crossplaneGroup && !v.Dig("spec", "compositeTypeRef").Exists():
		return Foreign
	default:
		return role
	}
}

var (
	stepFields = []string{"fromFieldPath", "toFieldPath", "combine", "patchSetName"}
	// The types of step that have none of stepFields.
	otherStepTypes = []string{"JSONPatch", "MergePatch", "StrategicMergePatch", "ServerSideApply", "ThreeWayMerge", "SearchReplace", "Assert"}
)

func holdsSteps(spec document.Value) bool {
	if spec.Get("patchSets").Exists() {
		return true
	}
	return slices.ContainsFunc(spec.Get("patches").Or(spec).Items(), func(step document.Value) bool {
		has := func(field string) bool { return step.Get(field).Exists() }
		return slices.ContainsFunc(stepFields, has) || slices.Contains(otherStepTypes, step.Get("type").Str())
	})
}

// GroupKind names a kind, whatever its version.
type GroupKind struct{ Group, Kind string }

func (k GroupKind) String() string { return k.Kind + "." + k.Group }

// IsBuiltIn reports whether a kind comes with Kubernetes or with Crossplane itself.
func (k GroupKind) IsBuiltIn() bool { return object.IsBuiltInGroup(k.Group) }

// KindOf returns the kind of a resource, or of a reference to one.
func KindOf(resource document.Value) GroupKind {
	apiVersion, kind := object.TypeOf(resource)
	return GroupKind{Group: object.Group(apiVersion), Kind: kind}
}

// DefinedKind returns the kind that a CRD or an XRD defines.
func DefinedKind(definition document.Value) GroupKind {
	return GroupKind{Group: definition.Dig("spec", "group").Str(), Kind: definition.Dig("spec", "names", "kind").Str()}
}

// ComposedKind returns the kind of the XRs that a Composition is for.
func ComposedKind(composition document.Value) GroupKind {
	return KindOf(composition.Dig("spec", "compositeTypeRef"))
}

// claimKindOf returns the kind of an XRD's claims. Its Kind is empty if there are none.
func claimKindOf(xrd document.Value) GroupKind {
	return GroupKind{Group: xrd.Dig("spec", "group").Str(), Kind: xrd.Dig("spec", "claimNames", "kind").Str()}
}
