package held

import (
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
)

// Set is the Specs of a server, by name.
type Set map[string]*Spec

// For returns the Specs that a caller who is known by some names may run, in the order of their names.
func (s Set) For(names ...string) []*Spec {
	var admitted []*Spec
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if s[name].Admits(names...) {
			admitted = append(admitted, s[name])
		}
	}
	return admitted
}

// Find returns a Spec for a caller who is known by some names.
func (s Set) Find(name string, callerNames ...string) (*Spec, error) {
	spec := s[name]
	switch {
	case spec == nil:
		var known []string
		for _, admitted := range s.For(callerNames...) {
			known = append(known, admitted.Name)
		}
		return nil, fault.New(fault.NotFound, "", "there is no Spec named %.63q%s", name, spelling.Hint(name, slices.Values(known)))
	case !spec.Admits(callerNames...):
		return nil, fault.New(fault.Forbidden, "", "the Spec %s does not list this caller's token or certificate", name)
	default:
		return spec, nil
	}
}
