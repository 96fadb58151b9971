package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Result is the outcome of a render. What a render did not work out is Absent.
type Result struct {
	Composite   Composite
	Claim       document.Value // as the cluster would hold it
	Resources   []*Resource
	Environment document.Value
	Trace       *trace.Trace // of the last pass, with the warnings
	Passes      int          // 0 unless the render was to settle
	Settled     bool
}

// Composite is what becomes of the XR.
type Composite struct {
	Desired           document.Value // what the functions return
	Object            document.Value // what the cluster would hold
	Ready             bool
	ConnectionDetails document.Value // {key: base64}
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
	Name       string
	Status     Status
	Action     Action // empty unless objects were asked for
	Ready      bool
	Observed   document.Value // as it was sent
	Desired    document.Value // what the functions return
	Object     document.Value // what the cluster would hold
	WaitingFor *Field         // of a blocked one
	Errors     []fault.Fault  // of an invalid one; they point into the resource

	draft   *engine.Document // Desired, while the pipeline runs
	pointer string           // of the template that gave its base
	writers [][]trace.Entry  // the part of the trace for each template that has worked on that base
}

// Field is a field of one of a step's documents.
type Field struct {
	Document trace.Role
	Path     string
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

func (r *Resource) render(desired *engine.Document, ready bool) {
	r.Status, r.draft, r.Ready, r.WaitingFor = Rendered, desired, ready, nil
}

// block holds the resource back, unless an earlier template has rendered it.
func (r *Resource) block(entry *trace.Entry) {
	if r.draft != nil {
		return
	}
	r.Status = Blocked
	if i := slices.IndexFunc(entry.Reads, func(read trace.Read) bool { return !read.Found() }); i >= 0 {
		r.WaitingFor = &Field{Document: entry.Reads[i].Document, Path: entry.Reads[i].Path}
	} else if route := entry.Step.Route; route != nil {
		r.WaitingFor = &Field{Document: route.To, Path: route.Output.String()} // a wildcard stands on null
	}
}

// blocksReady reports whether the resource keeps the XR from being ready.
func (r *Resource) blocksReady() bool {
	return r.Status == Blocked || r.Status == Invalid || r.Status == Rendered && !r.Ready
}

func allReady(resources []*Resource) bool {
	return !slices.ContainsFunc(resources, (*Resource).blocksReady)
}

// Blame returns the pointer of the step that wrote the field of one of the resource's errors, or else of its template.
func (r *Resource) Blame(f fault.Fault) string {
	tokens, _ := document.SplitPointer(f.Pointer)
	return r.writerOf(r.Desired.PathOf(tokens))
}

// writerOf returns the pointer of the last step that wrote a field of the resource, or else of its template.
func (r *Resource) writerOf(path document.Path) string {
	for _, entries := range slices.Backward(r.writers) {
		if entry := trace.LastWriter(entries, trace.Target, path); entry != nil {
			return entry.Step.Pointer
		}
	}
	return r.pointer
}

func (r *Resource) action() Action {
	switch {
	case !r.Object.Exists() && r.Observed.Exists():
		return Delete
	case !r.Object.Exists() || unchanged(r.Observed, r.Object):
		return None
	case !object.SameKind(r.Observed, r.Object):
		return Create
	default:
		return Update
	}
}

// compareWith measures the resources against those that were sent, and adds the ones that nothing wants.
func (result *Result) compareWith(sent observedSet, objects bool) {
	listed := make(map[string]bool, len(result.Resources))
	for _, r := range result.Resources {
		listed[r.Name] = true
	}
	for _, name := range sent.names {
		if !listed[name] {
			result.Resources = append(result.Resources, &Resource{Name: name, Status: Deleted})
		}
	}
	for _, r := range result.Resources {
		if r.Observed = sent.get(r.Name); r.Status == Skipped && r.Observed.Exists() {
			r.Status = Deleted
		}
		if objects {
			r.Action = r.action()
		}
	}
}

func (result *Result) dropObjects() {
	result.Claim, result.Composite.Object = document.Value{}, document.Value{}
	for _, r := range result.Resources {
		r.Object = document.Value{}
	}
}
