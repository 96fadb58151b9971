package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Result is the outcome of a render. What a render did not work out is Absent.
type Result struct {
	Composite  Composite
	Claim      document.Value // as the cluster would hold it
	Resources  []*Resource
	Conditions []pipeline.Condition // as the functions gave them

	// The rest is of the whole render, and is not set for a nested XR.
	Context     document.Value // as the last function left it
	Environment document.Value
	Results     []pipeline.Result
	Trace       *trace.Trace // of the last pass, with the warnings
	Passes      int          // 0 unless the render was to settle
	Settled     bool

	before observedSet // what the last pass started from
	sent   observedSet
}

// Composite is what becomes of the XR.
type Composite struct {
	Desired           document.Value // what the functions return
	Object            document.Value // what the cluster would hold
	Ready             bool
	Readiness         pipeline.Readiness // what the functions said of the XR itself
	ConnectionDetails document.Value     // {key: base64}

	provenance pipeline.Provenance
}

// Status is what became of a composed resource.
type Status string

// The statuses.
const (
	Rendered Status = "rendered"
	Blocked  Status = "blocked"
	Invalid  Status = "invalid"
	Skipped  Status = "skipped"
	Deleted  Status = "deleted"
)

// Action is what a cluster would do with a composed resource.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
	None   Action = "none"
)

// Resource is what becomes of one composed resource.
type Resource struct {
	Name         string
	Status       Status
	Action       Action // empty unless objects were asked for
	Ready        bool
	Observed     document.Value // as it was sent
	Desired      document.Value // what the functions return
	Object       document.Value // what the cluster would hold
	WaitingFor   *pipeline.Wait // of a blocked one
	Errors       []fault.Fault  // of an invalid one; they point into the resource
	FieldOrigins []FieldOrigin  // empty unless origins were asked for
	Children     *Result        // nil unless the resource is an XR that was rendered in turn

	provenance pipeline.Provenance
}

// Change returns the two ends of the resource's diff. after is Absent if there is no object.
func (r *Resource) Change() (before, after document.Value) {
	return object.WithoutManagedFields(orEmpty(r.Observed)), object.WithoutManagedFields(r.Object)
}

// Applied returns what Crossplane sends to the cluster for a resource that has a desired state.
// The result must have its objects.
func (result *Result) Applied(r *Resource) document.Value {
	return newOwner(result.Composite.Object).configFor(r.Name, r.Desired, r.Object)
}

// waitsForField reports whether the resource is blocked by a patch, and not held back for another resource.
func (r *Resource) waitsForField() bool { return r.Status == Blocked && r.WaitingFor.Resource == "" }

// blocksReady reports whether the resource keeps the XR from being ready. One that waits for another resource
// does not: Crossplane never sees it.
func (r *Resource) blocksReady() bool {
	return r.waitsForField() || r.Status == Invalid || r.Status == Rendered && !r.Ready
}

func allReady(resources []*Resource) bool {
	return !slices.ContainsFunc(resources, (*Resource).blocksReady)
}

func (r *Resource) action() Action {
	switch {
	case !r.Object.Exists() && r.Observed.Exists():
		return Delete
	case !r.Object.Exists() || isUnchanged(r.Observed, r.Object):
		return None
	case !object.SameKind(r.Observed, r.Object):
		return Create
	default:
		return Update
	}
}

// keepsResources reports whether the last pass left every resource as it found it, at any depth.
func (result *Result) keepsResources() bool {
	kept := 0
	for _, r := range result.Resources {
		if !isUnchanged(result.before.get(r.Name), r.Object) || r.Children != nil && !r.Children.keepsResources() {
			return false
		}
		if r.Object.Exists() {
			kept++
		}
	}
	return kept == len(result.before.names)
}

// appendObjects adds what the cluster would hold of the resources, at any depth.
func (result *Result) appendObjects(objects []document.Value) []document.Value {
	for _, r := range result.Resources {
		if r.Object.Exists() {
			objects = append(objects, r.Object)
		}
		if r.Children != nil {
			objects = r.Children.appendObjects(objects)
		}
	}
	return objects
}

// finish measures a result against what was sent, and leaves in it only what was asked for.
func (p *pass) finish(result *Result) error {
	result.addDeleted()
	result.markSecrets(p.Secrets)
	for _, r := range result.Resources {
		r.Observed = result.sent.get(r.Name)
		if r.Status == Skipped && r.Observed.Exists() && !r.Object.Exists() {
			r.Status = Deleted
		}
		if p.Objects {
			r.Action = r.action()
		} else {
			r.Object = document.Value{}
		}
		var err error
		if p.WithOrigins {
			err = r.addOrigins(p.budget, r.Desired, nil)
		}
		if err == nil && r.Children != nil {
			err = p.finish(r.Children)
		}
		if err != nil {
			return err
		}
	}
	if !p.Objects {
		result.Claim = document.Value{}
		result.Composite.Object = document.Value{}
	}
	return nil
}

// addDeleted lists the resources that were sent and that no function names.
func (result *Result) addDeleted() {
	if len(result.sent.names) == 0 {
		return
	}
	listed := make(map[string]bool, len(result.Resources))
	for _, r := range result.Resources {
		listed[r.Name] = true
	}
	for _, name := range result.sent.names {
		if !listed[name] {
			result.Resources = append(result.Resources, &Resource{Name: name, Status: Deleted})
		}
	}
}
