package object

import "github.com/patchbay-dev/patchbay/internal/document"

// IsCRD reports whether a document is a CustomResourceDefinition.
func IsCRD(v document.Value) bool { return Kind(v) == "CustomResourceDefinition" }

// IsXRD reports whether a document is a CompositeResourceDefinition.
func IsXRD(v document.Value) bool { return Kind(v) == "CompositeResourceDefinition" }

// Defines reports whether a CRD or an XRD is that of a kind.
func Defines(definition document.Value, group, kind string) bool {
	return definition.Dig("spec", "group").Str() == group && definition.Dig("spec", "names", "kind").Str() == kind
}
