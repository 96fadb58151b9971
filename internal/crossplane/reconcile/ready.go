package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// judgeReadiness lets a function's word on the XR outrank the readiness of its resources.
func (r *reconcile) judgeReadiness() {
	xr := &r.result.Composite
	switch {
	case r.abandonedAt != nil:
		xr.Ready = object.HasCondition(r.composite, "Ready")
	case r.desiredXR.Ready != pipeline.ReadyUnspecified:
		xr.Ready = r.desiredXR.Ready == pipeline.ReadyTrue
	default:
		xr.Ready = !slices.ContainsFunc(r.result.Resources, r.isUnready)
	}
	if !xr.Ready {
		xr.WhyNotReady = r.whyNotReady()
	}
}

// isUnready reports whether Crossplane counts a resource against the XR. It never sees one that a function holds
// back, but Crossplane 1 runs a classic Composition itself.
func (r *reconcile) isUnready(resource *Resource) bool {
	if r.composition.Classic && (resource.waitsForField() || resource.Status == Invalid) {
		return true
	}
	return resource.Desired.Exists() && !resource.Ready
}

// waitsForField reports whether the resource is blocked by a patch, and not held back for another resource.
func (r *Resource) waitsForField() bool { return r.Status == Blocked && r.WaitingFor.Resource == "" }

func (r *reconcile) whyNotReady() string {
	resources := r.result.Resources
	if r.abandonedAt != nil {
		return fmt.Sprintf("Crossplane abandons the reconcile, since resource %.80q is refused", r.abandonedAt.Name)
	}
	if r.desiredXR.Ready == pipeline.ReadyFalse {
		if i := slices.IndexFunc(resources, (*Resource).waitsForField); i >= 0 {
			return fmt.Sprintf("resource %.80q waits for %.200s", resources[i].Name, resources[i].WaitingFor.Path)
		}
		return "a function says so"
	}
	for _, resource := range resources {
		if r.isUnready(resource) && resource.readiness == pipeline.ReadyUnspecified && object.HasCondition(resource.Reported, "Ready") && !r.isJudged(resource) {
			why := fmt.Sprintf("resource %.80q is ready, but no step judges its readiness; add function-auto-ready as the last step", resource.Name)
			r.noteAt(fault.ReadinessUnknown, resource.writerOf(object.KindPath), "the XR is not ready: %s", why)
			return why
		}
	}
	resource := resources[slices.IndexFunc(resources, r.isUnready)]
	return fmt.Sprintf("resource %.80q %s", resource.Name, r.whyUnready(resource))
}

func (r *reconcile) whyUnready(resource *Resource) string {
	why := "does not report that it is ready"
	switch {
	case resource.Status == Invalid:
		return "is refused"
	case resource.readiness == pipeline.ReadyFalse:
		return "is not ready, by a function's word"
	case resource.Children != nil && !resource.Children.Composite.Ready:
		return "is an XR that is not ready"
	case !resource.Reported.Exists():
		why = "does not exist yet"
	}
	if !r.isJudged(resource) {
		why += ", and no step has judged its readiness, as function-auto-ready would"
	}
	return why
}

// isJudged reports whether the step that made a resource, or a later one, is known to look at its readiness.
func (r *reconcile) isJudged(resource *Resource) bool {
	maker := resource.pointer() + "/"
	for _, step := range slices.Backward(r.composition.Pipeline) {
		if step.JudgesReadiness {
			return true
		}
		if strings.HasPrefix(maker, step.Pointer+"/") {
			_, hasChecks := step.Function.(*patchtransform.Function)
			return hasChecks
		}
	}
	return false
}
