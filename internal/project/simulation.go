package project

import (
	"errors"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Simulation returns the options with which test and diff render: until the XR settles, with a made-up provider.
func Simulation() service.Options { return service.Options{Simulate: true, WithBranches: true} }

// splitPasses gives each reconcile of a simulation a Rendering.
func (r *Rendering) splitPasses() {
	var earlier []*reconcile.Result
	if r.Err == nil {
		earlier = r.Result.Earlier
	} else if failed, ran := errors.AsType[*service.RunError](r.Err); ran {
		earlier = failed.Earlier
	}
	for _, result := range earlier {
		r.Earlier = append(r.Earlier, &Rendering{Pairing: r.Pairing, Origins: r.Origins, Result: result})
	}
}

// Passes returns each reconcile, in order.
func (r *Rendering) Passes() []*Rendering { return append(slices.Clip(r.Earlier), r) }

// First returns the first reconcile, in which nothing is made up.
func (r *Rendering) First() *Rendering { return r.Passes()[0] }
