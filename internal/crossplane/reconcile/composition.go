// Package reconcile runs one reconcile of a Crossplane Composition with no cluster: from the claim to the XR,
// through the pipeline to the composed resources, and the status back again. The engine runs every patch.
package reconcile

import (
	"github.com/patchbay-dev/patchbay/internal/cel"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
)

// Composition is a compiled Composition. It is safe for concurrent use.
type Composition struct {
	APIVersion, Kind string // of the XR; empty if the Composition does not say
	Classic          bool   // it has spec.resources in the place of a pipeline
	Pipeline         []Step

	secretNamespace string
	patches         int
}

// Step is one step of a pipeline.
type Step struct {
	Name     string
	Function Function // nil if it is not one that can be run here
}

// Function is what a pipeline step does.
type Function interface {
	run(*pipeline) error
}

// PatchAndTransform is a step of function-patch-and-transform.
type PatchAndTransform struct {
	PatchSets   []*engine.PatchSet
	Environment *engine.Program
	Templates   []*Template
	Secret      SecretReference
}

// Template says how one composed resource is made.
type Template struct {
	Name              string
	Pointer           string
	Base              document.Value // Absent if the template patches an earlier one's resource
	When              *cel.Program   // nil if there is none
	Patches           *engine.Program
	ReadinessChecks   []ReadinessCheck
	ConnectionDetails []ConnectionDetail
}
