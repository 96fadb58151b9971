package pipeline

import "github.com/patchbay-dev/patchbay/internal/document"

// The keys of the context that several functions share.
const (
	EnvironmentKey    = "apiextensions.crossplane.io/environment"
	ExtraResourcesKey = "apiextensions.crossplane.io/extra-resources"
)

// Request is what a function is asked.
type Request struct {
	Observed *State
	Desired  *State
	Context  document.Value // an object; Absent if there is none at all

	// Each of these answers the field of Requirements with the same name. A key with no match has no items.
	Resources      map[string][]document.Value
	ExtraResources map[string][]document.Value
	Schemas        map[string]document.Value // OpenAPI v3; Absent for a kind that is not known

	Credentials map[string]document.Value // by name, the data of a Secret: {key: base64}
}
