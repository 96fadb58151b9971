package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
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
	// Earlier holds the passes of a simulation before the last. Nothing is made up in the first.
	Earlier []*Result
	// Stopped is the failure, on made-up values, of the pass that would have been the next. A note tells of it.
	Stopped error
	StandIn *StandIn // nil unless the render was against the stand-in

	owner  *owner
	before observedSet // what the last pass started from
	sent   observedSet
}

// IsRefused reports whether a cluster would refuse the XR, or a resource at any depth.
func (result *Result) IsRefused() bool {
	return result.StandIn != nil && result.StandIn.Refused || slices.ContainsFunc(result.Resources, func(r *Resource) bool {
		return r.Status == Invalid || r.Children != nil && r.Children.IsRefused()
	})
}

// Composite is what becomes of the XR.
type Composite struct {
	Desired           document.Value // what the functions return
	Object            document.Value // what the cluster would hold
	Ready             bool
	Unchecked         bool // its XRD is not known, so a cluster may yet refuse it
	WhyNotReady       string
	ConnectionDetails document.Value // {key: base64}
	FieldOrigins      []FieldOrigin  // empty unless origins were asked for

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
	Observed     document.Value // as it was sent, or the object that it adopts
	Reported     document.Value // as the functions saw it, which in a simulation is with a made-up status
	Unchecked    bool           // its kind is not built in and has no CRD here, so a cluster may yet refuse it
	Desired      document.Value // what the functions return
	Object       document.Value // what the cluster would hold
	Diff         *compare.Delta // of Change; nil unless the service was asked for it
	WaitingFor   *pipeline.Wait // of a blocked one
	Errors       []fault.Fault  // of an invalid one; they point into the resource
	FieldOrigins []FieldOrigin  // empty unless origins were asked for
	Children     *Result        // nil unless the resource is an XR that was rendered in turn

	provenance pipeline.Provenance
	readiness  pipeline.Readiness // what the functions said
	reference  document.Value     // for the XR's resourceRefs; Absent unless Crossplane would try to apply it
	harm       harm               // of an invalid one
}

// Change returns the two ends of the resource's diff. after is Absent if there is no object.
func (r *Resource) Change() (before, after document.Value) {
	before = r.Observed
	if r.Object.Exists() && !object.SameKind(before, r.Object) {
		before = document.Value{} // that is another object, which stays
	}
	return object.WithoutManagedFields(orEmpty(before)), object.WithoutManagedFields(r.Object)
}

// Applied returns what Crossplane sends to the cluster for a resource that has a desired state.
// The result must have its objects.
func (result *Result) Applied(r *Resource) document.Value {
	return result.owner.configFor(r.Name, r.Desired, r.Object)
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

// finish measures a result against what was sent, and leaves in it only what was asked for.
func (p *pass) finish(result *Result) error {
	result.addMissing(result.sent, Deleted)
	result.markSecrets(p.Secrets)
	for _, r := range result.Resources {
		r.Observed = result.sent.get(r.Name)
		if len(p.sent.adopted) > 0 {
			r.Observed = p.sent.adopted[identify(r.Object)].Or(r.Observed)
		}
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
			err = r.listOrigins(p.budget)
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
	if p.WithOrigins {
		return result.Composite.listOrigins(p.budget)
	}
	return nil
}

// addMissing lists the resources that were observed and that no function names.
func (result *Result) addMissing(observed observedSet, status Status) {
	if len(observed.names) == 0 {
		return
	}
	listed := make(map[string]bool, len(result.Resources))
	for _, r := range result.Resources {
		listed[r.Name] = true
	}
	for _, name := range observed.names {
		if !listed[name] {
			result.Resources = append(result.Resources, &Resource{Name: name, Status: status})
		}
	}
}
