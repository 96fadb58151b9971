package reconcile

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

const pausedAnnotation = "crossplane.io/paused"

func isPaused(obj document.Value) bool {
	return obj.At(object.AnnotationsPath).Get(pausedAnnotation).Str() == "true"
}

func isDeleting(obj document.Value) bool {
	return obj.Dig("metadata", "deletionTimestamp").Str() != ""
}

// StandsStill reports whether Crossplane calls no function for an XR.
func StandsStill(xr document.Value) bool { return isPaused(xr) || isDeleting(xr) }

// standStill reconciles an XR that is paused, or is being deleted itself or through its claim. Crossplane calls no
// function for it. A paused XR keeps its resources as they are, and those of a deleted one go with their owner.
func (r *reconcile) standStill() {
	xr := &r.result.Composite
	xr.Desired = object.Only(r.composite, "apiVersion", "kind")
	xr.ConnectionDetails = document.NewObject()
	r.result.Context = r.firstContext()
	r.result.Environment = orEmpty(r.result.Context.Get(pipeline.EnvironmentKey))

	conditions := []document.Value{synced(), deleting()}
	state := "is being deleted"
	if isPaused(r.composite) {
		conditions = []document.Value{paused()}
		state = "is paused by " + pausedAnnotation
		xr.Ready = object.HasCondition(r.composite, "Ready")
		for _, name := range r.observed.names {
			r.result.Resources = append(r.result.Resources, &Resource{Name: name, Status: Skipped, Object: r.observed.get(name)})
		}
	}
	r.trace.Diagnostics.Add(fault.Note(fault.NotComposed, "/composite", "%.200s %s, so no function is called", object.Title(r.composite), state))
	if r.needsObjects() {
		xr.Object = r.composite.WithAt(object.ConditionsPath, mergeConditions(r.composite.At(object.ConditionsPath), conditions...))
	}
}
