package object

import "github.com/patchbay-dev/patchbay/internal/document"

// ScopeOfXRD returns the scope of an XRD, or the default of its API version.
func ScopeOfXRD(xrd document.Value) string {
	switch scope := xrd.Dig("spec", "scope").Str(); {
	case scope != "":
		return scope
	case xrd.Get("apiVersion").Str() == "apiextensions.crossplane.io/v1":
		return "LegacyCluster"
	default:
		return "Namespaced"
	}
}
