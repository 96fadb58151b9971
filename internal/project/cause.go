package project

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Cause is the patch, the field of a base or the template that wrote a field.
type Cause struct {
	workspace.Document
	Place workspace.Place
	Reads []trace.Read // what the patch or the line read
}

// CauseOf explains a field of a resource. For one that is not there, and for no path, it names what made the resource.
func (r *Rendering) CauseOf(resource Resource, path document.Path) Cause {
	if !resource.Desired.Exists() {
		return r.causeOfBlock(resource)
	}
	if len(path) > 0 {
		return r.causeFrom(resource.OriginOf(path), path)
	}
	return r.causeFrom(resource.OriginOf(object.KindPath).Writer(), nil)
}

// CauseOfStatus explains a field of the desired XR.
func (r *Rendering) CauseOfStatus(path document.Path) Cause {
	return r.causeFrom(r.Result.Composite.OriginOf(path), path)
}

func (r *Rendering) causeFrom(origin pipeline.Origin, path document.Path) Cause {
	place := r.placeOf(origin, path)
	if place.File == "" {
		place = r.Composition.Locate("")
	}
	return Cause{Document: r.Origins.Find(origin.Pointer), Place: place, Reads: origin.Reads}
}

func (r *Rendering) causeOfBlock(resource Resource) Cause {
	var origin pipeline.Origin
	for _, entry := range r.Trace().Entries {
		if entry.Status == trace.Blocked && resource.isSubjectOf(entry) {
			origin.Pointer = entry.Step.Pointer
		}
	}
	return r.causeFrom(origin, nil)
}

func (r Resource) isSubjectOf(entry trace.Entry) bool {
	return entry.Resource == r.Name || entry.Resource == r.Title
}

// Awaited names the field or the resource that a blocked resource waits for.
func (r Resource) Awaited() string {
	switch {
	case r.WaitingFor == nil:
		return "something"
	case r.WaitingFor.Resource != "":
		return fmt.Sprintf("resource %q", r.WaitingFor.Resource)
	default:
		return r.WaitingFor.Path
	}
}
