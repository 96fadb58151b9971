package test

import (
	"context"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/preview"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// printedRendering is a render, and the objects that crossplane render would print for it. The first is the XR.
type printedRendering struct {
	*project.Rendering
	objects []document.Value
}

// preview renders as crossplane render does, which is what the test files of other tools are written against, and
// adds what that finds. If the first reconcile passes, it goes on from there, and adds the failure of a later one.
func (r *Runner) preview(ctx context.Context, result *Result, pairing project.Pairing, include preview.Include) printedRendering {
	var printed printedRendering
	printed.Rendering = pairing.Render(ctx, func(ctx context.Context, request service.RenderRequest, options service.Options) (*reconcile.Result, error) {
		previewed, err := preview.Render(ctx, r.Service, request, options)
		if err != nil {
			return nil, err
		}
		printed.objects = previewed.Stream(include)
		return previewed.Result, nil
	}, service.Options{WithBranches: true})
	r.coverage.AddRendering(printed.Rendering)
	result.addPrinted(printed)
	if printed.Err != nil {
		return printed
	}
	simulated := pairing.Render(ctx, r.Service.Render, project.Simulation())
	r.coverage.AddRendering(simulated)
	if simulated.Err != nil && len(simulated.Earlier) > 0 {
		result.add(simulated.Origins.PlaceAll(nil, simulated.Err)...)
	}
	return printed
}

// withDefaults gives an XR the defaults of an XRD, if there is one. It is neither pruned nor checked.
func (r *Runner) withDefaults(xr, xrd workspace.Document) (workspace.Document, error) {
	if !xrd.Exists() {
		return xr, nil
	}
	limits := r.Service.Limits()
	compiled, err := schema.Compile(limit.NewBudget(context.Background(), limits), xrd.Value)
	if err != nil {
		first := fault.From(err).Faults[0]
		return xr, faultAt(xrd.Part(first.Pointer), "%s", first.Message)
	}
	if apiVersion, kind := object.TypeOf(xr.Value); !compiled.Describes(apiVersion, kind) {
		return xr, faultAt(xrd, "the XRD does not define %s of %s", kind, apiVersion)
	}
	xr.Value, err = compiled.WithDefaults(limits, xr.Value)
	return xr, err
}

// validate holds each printed object to its definition. It returns the kinds that have none, other than those of
// Kubernetes and of Crossplane itself.
func (r *Runner) validate(ctx context.Context, result *Result, printed printedRendering, definitionOf func(project.GroupKind) workspace.Document) []string {
	var unknown []string
	for _, obj := range printed.objects {
		kind := project.KindOf(obj)
		definition := definitionOf(kind)
		if !definition.Exists() {
			if !kind.IsBuiltIn() && !slices.Contains(unknown, kind.String()) {
				unknown = append(unknown, kind.String())
			}
			continue
		}
		origins := workspace.Origins{}
		request := service.PatchRequest{Spec: document.NewArray(), Documents: service.Documents{Target: withoutResourceRefs(obj)}}
		request.Schemas.Target = origins.Use("/schemas/target", definition)
		checked, err := r.Service.Patch(ctx, request, service.Options{})
		var faults []fault.Diagnostic
		if err == nil {
			faults = checked.Trace.Diagnostics.Warnings()
		}
		for _, finding := range origins.PlaceAll(faults, err) {
			finding.Severity = fault.SeverityError
			finding.Message = xprinName(obj) + ": " + finding.Message
			if pointer, inObject := strings.CutPrefix(finding.Pointer, "/target"); inObject {
				finding.Place = printed.placeOf(obj, pointer)
			}
			result.add(finding)
		}
	}
	return unknown
}

// placeOf returns the line that wrote a field of a printed object.
func (p printedRendering) placeOf(obj document.Value, pointer string) workspace.Place {
	for _, resource := range p.Resources() {
		if resource.Title == reconcile.ResourceName(obj) && object.SameKind(resource.Desired, obj) {
			return p.CauseOf(resource, obj.PathTo(pointer)).Place
		}
	}
	return p.Subject.Locate(pointer)
}

// withoutResourceRefs drops the references that a render with no XRD puts where Crossplane 2 has them, since an
// older XRD does not declare that place.
func withoutResourceRefs(obj document.Value) document.Value {
	machinery := document.Keys("spec", "crossplane")
	if obj.At(machinery).Len() == 1 && obj.At(machinery).Get("resourceRefs").Exists() {
		return obj.WithAt(machinery, document.Value{})
	}
	return obj
}

// addPrinted adds what a render found. What only a cluster would refuse is a warning here, since the tool that the
// test was written for lets it pass.
func (r *Result) addPrinted(printed printedRendering) {
	first := len(r.Findings)
	r.addRendering(printed.Rendering)
	// These are about how an observed resource merges, which is not printed.
	isAboutApply := func(f Finding) bool { return f.Code == fault.ManagedFieldsMissing || f.Code == fault.SchemaMissing }
	r.Findings = append(r.Findings[:first], slices.DeleteFunc(r.Findings[first:], isAboutApply)...)
	for i := first; printed.Err == nil && i < len(r.Findings); i++ {
		if r.Findings[i].Severity == fault.SeverityError && r.Findings[i].Code != fault.NotPortable {
			r.Findings[i].Severity = fault.SeverityWarning
		}
	}
}
