package preview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// Include says what a stream holds beside the XR's status and the resources.
type Include struct {
	FullXR  bool // the XR's own spec and metadata
	Results bool
	Context bool
}

// Stream returns the XR, its resources by name, those of its nested XRs, its claim, and then the rest.
func (r *Result) Stream(include Include) []document.Value {
	objects := []document.Value{r.composite(include.FullXR)}
	objects = append(objects, applied(r.Result)...)
	if r.Claim.Exists() {
		objects = append(objects, stored(r.Claim, include.FullXR))
	}
	if include.Results {
		objects = append(objects, r.events()...)
	}
	if include.Context && r.Context.Exists() {
		objects = append(objects, renderObject("Context", document.Field("fields", r.Context)))
	}
	return objects
}

// desiredByName returns resources in the order in which they are printed.
func desiredByName(result *reconcile.Result) []*reconcile.Resource {
	sorted := slices.SortedFunc(slices.Values(result.Resources), func(a, b *reconcile.Resource) int { return strings.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(sorted, func(r *reconcile.Resource) bool { return !r.Desired.Exists() })
}

// applied returns the resources, and then those of each nested XR, as Crossplane sends them. That is with any status
// that a function gave them.
func applied(result *reconcile.Result) []document.Value {
	var objects, nested []document.Value
	for _, resource := range desiredByName(result) {
		sent := result.Applied(resource).With("status", resource.Desired.Get("status"))
		objects = append(objects, reconcile.WithFixedTimes(sent))
		if resource.Children != nil {
			nested = append(nested, applied(resource.Children)...)
		}
	}
	return append(objects, nested...)
}

func (r *Result) composite(full bool) document.Value {
	if r.StandIn == nil {
		return stored(r.Composite.Object, full)
	}
	xr := reconcile.WithFixedTimes(r.Composite.Object)
	if full {
		return pipeline.Merge(r.StandIn.Given.WithAt(object.UIDPath, r.ownUID), xr)
	}
	return xr
}

// stored shows an XR or a claim as a cluster would hold it: in full, or just its name and what a reconcile writes.
func stored(obj document.Value, full bool) document.Value {
	if full {
		return reconcile.WithFixedTimes(object.WithoutManagedFields(obj))
	}
	return reconcile.WithFixedTimes(pick(obj, "apiVersion", "kind", "metadata.name", "metadata.namespace",
		"spec.resourceRef", "spec.resourceRefs", "spec.crossplane.resourceRefs", "status"))
}

// pick returns some fields of an object, each given as keys with dots between them.
func pick(from document.Value, fields ...string) document.Value {
	picked := document.NewDraft(document.NewObject())
	for _, field := range fields {
		path := document.Keys(strings.Split(field, ".")...)
		picked.Set(path, from.At(path))
	}
	return picked.Value()
}

// events returns what the reconcile would record of the XR, the functions' results among it.
func (r *Result) events() []document.Value {
	const composing = "ComposeResources"
	var events []document.Value
	add := func(severity pipeline.Severity, reason, format string, args ...any) {
		events = append(events, renderObject("Result", document.TextField("severity", string(severity)),
			document.TextField("reason", reason), document.TextField("message", fmt.Sprintf(format, args...))))
	}

	if r.StandIn != nil && r.StandIn.Selected != "" {
		add(pipeline.SeverityNormal, "SelectComposition", "Successfully selected composition: %s", r.StandIn.Selected)
	}
	for _, result := range r.Results {
		add(result.Severity, cmp.Or(result.Reason, composing), "Pipeline step %q: %s", result.Step, result.Message)
	}
	home := object.Namespace(r.Composite.Object)
	for _, resource := range desiredByName(r.Result) {
		wanted := object.Namespace(resource.Desired)
		if home != "" && wanted != "" && wanted != home && !resource.Observed.Exists() {
			add(pipeline.SeverityWarning, "NamespaceOverridden",
				"cannot create composed resource %q in namespace %q, using XR namespace %q instead", resource.Name, wanted, home)
		}
	}
	for _, resource := range desiredByName(r.Result) {
		if !resource.Ready {
			add(pipeline.SeverityNormal, composing, "Composed resource %q is not yet ready", resource.Name)
		}
	}
	return events
}

func renderObject(kind string, fields ...document.Member) document.Value {
	header := []document.Member{document.TextField("apiVersion", "render.crossplane.io/v1beta1"), document.TextField("kind", kind)}
	return document.NewObject(append(header, fields...)...)
}
