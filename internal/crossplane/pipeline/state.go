package pipeline

import (
	"iter"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Readiness is what functions have said about whether a resource is ready.
type Readiness uint8

// The readinesses, numbered as in Crossplane's protocol.
const (
	ReadyUnspecified Readiness = iota
	ReadyTrue
	ReadyFalse
)

// Resource is the XR or a composed resource, observed or desired.
type Resource struct {
	Name              string         // in the Composition; "" for the XR
	Object            document.Value // Absent if there is no such resource, or it was removed or held back
	ConnectionDetails document.Value // {key: base64}; Absent if there are none
	Ready             Readiness
	HasSecretName     bool // Name was made from a secret
	IsUnjudged        bool // the function that made it never says whether it is ready

	// Provenance explains the fields of a desired resource. A function that changes Object sets its own, or nil to
	// be credited with just the fields that changed.
	Provenance Provenance
	WaitingFor *Wait // set if the resource is held back
}

// ShownName is the name for a report.
func (r Resource) ShownName() string {
	if r.HasSecretName {
		return document.Hidden
	}
	return r.Name
}

// Wait is what a resource is held back for: a field of a document, or another resource.
type Wait struct {
	Document trace.Role
	Path     string // "" unless it waits for a field
	Resource string
}

// State is an XR with its composed resources, in the order of their first mention. The zero State is empty.
type State struct {
	Composite Resource

	resources []Resource
	positions map[string]int
	existing  int // how many of them have an Object
}

// NewState returns an empty state with room for some composed resources.
func NewState(room int) *State {
	return &State{resources: make([]Resource, 0, room), positions: make(map[string]int, room)}
}

// Get returns the composed resource of a name. Its Object is Absent if there is none.
func (s *State) Get(name string) Resource {
	if i, found := s.positions[name]; found {
		return s.resources[i]
	}
	return Resource{}
}

// Len counts the composed resources.
func (s *State) Len() int { return s.existing }

// All yields the composed resources.
func (s *State) All() iter.Seq[Resource] {
	return func(yield func(Resource) bool) {
		for _, resource := range s.resources {
			if resource.Object.Exists() && !yield(resource) {
				return
			}
		}
	}
}

// Mentions reports whether a name has been set, even if its resource was removed or held back.
func (s *State) Mentions(name string) bool {
	_, found := s.positions[name]
	return found
}

// Mentioned returns the composed resources with those that were removed or held back. Callers must not change it.
func (s *State) Mentioned() []Resource { return s.resources }

// Set adds a composed resource, or replaces the one of its name. It is for whoever builds a request.
func (s *State) Set(resource Resource) {
	if resource.Object.Exists() {
		s.existing++
	}
	i, found := s.positions[resource.Name]
	if !found {
		if s.positions == nil {
			s.positions = map[string]int{}
		}
		s.positions[resource.Name] = len(s.resources)
		s.resources = append(s.resources, resource)
		return
	}
	if s.resources[i].Object.Exists() {
		s.existing--
	}
	s.resources[i] = resource
}

// Apply turns the desired state of a request into that of its response.
func (s *State) Apply(response *Response) {
	if s.positions == nil {
		*s = *NewState(len(response.Changed))
	}
	s.Composite = response.Composite
	for _, resource := range response.Changed {
		s.Set(resource)
	}
}
