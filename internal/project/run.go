package project

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// A test or a diff always has this seed and this clock, so that it repeats.
const (
	fixedSeed = "patchbay"
	fixedTime = "2024-01-01T00:00:00Z"
)

// RenderFunc is Service.Render, or something in its place.
type RenderFunc func(context.Context, service.RenderRequest, service.Options) (*reconcile.Result, error)

// Render reconciles a pairing, with a fixed seed and clock. If the Composition of a nested XR cannot run at all,
// it leaves nested XRs as they are and says why, so that the XR's own resources can still be checked.
func (p Pairing) Render(ctx context.Context, render RenderFunc, options service.Options) *Rendering {
	r := &Rendering{Pairing: p, Origins: workspace.Origins{}}
	request := p.Request(r.Origins)
	p.Context.AddTo(&request, r.Origins)
	options.PresumeRealFunctions = true
	request.Seed = fixedSeed
	request.Now = fixedTime
	r.Result, r.Err = render(ctx, request, options)
	r.splitPasses()
	if !failsOnlyInNested(r.Err) {
		return r
	}
	flat := p.WithoutNested().Render(ctx, render, options)
	reason := r.Failure()
	flat.NestedFunctions = r.MissingFunctions()
	if len(flat.NestedFunctions) > 0 {
		reason.Severity = fault.SeverityInfo // the Composition itself may be sound
	}
	reason.Message = "nested XRs are not rendered: " + reason.Message
	flat.NotNested = &reason
	return flat
}

// WithoutNested returns a pairing that renders no composed XR in turn.
func (p Pairing) WithoutNested() Pairing {
	p.Compositions = nil
	p.Definitions = nil
	return p
}

// WithSubject returns the pairing for another XR or claim of the same XRD.
func (p Pairing) WithSubject(subject workspace.Document) Pairing { return p.For(subject, nil) }

// failsOnlyInNested reports whether an error says only that the Composition of a nested XR cannot run.
func failsOnlyInNested(err error) bool {
	if err == nil {
		return false
	}
	failure := fault.From(err)
	isElsewhere := func(f fault.Fault) bool { return !strings.HasPrefix(f.Pointer, "/compositions/") }
	cannotRun := failure.Code == fault.InvalidRequest || failure.Code == fault.UnsupportedFunction
	return cannotRun && !slices.ContainsFunc(failure.Faults, isElsewhere)
}

// Trace returns the trace, up to the failure if there was one. It is empty if nothing ran.
func (r *Rendering) Trace() *trace.Trace {
	if r.Err == nil {
		return r.Result.Trace
	}
	return TraceOf(r.Err)
}

// TraceOf returns the trace up to a failure. It is empty if nothing ran.
func TraceOf(err error) *trace.Trace {
	if failed, ok := errors.AsType[*service.RunError](err); ok && failed.Trace != nil {
		return failed.Trace
	}
	return &trace.Trace{}
}

// MissingFunctions names the functions that the render needs and that are neither built in nor given an address.
func (r *Rendering) MissingFunctions() []string {
	if r.Err == nil || fault.From(r.Err).Code != fault.UnsupportedFunction {
		return nil
	}
	var names []string
	for _, f := range fault.From(r.Err).Faults {
		for end := len(f.Pointer); end > 0; end = strings.LastIndexByte(f.Pointer[:end], '/') {
			name := r.Origins.Find(f.Pointer[:end]).Dig("functionRef", "name").Str()
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// CannotRun reports whether the Composition is invalid or lacks its templates, so that it would fail for any XR.
func (r *Rendering) CannotRun() bool {
	return r.Err != nil && fault.From(r.Err).Code == fault.InvalidRequest
}

// CompositionsRun returns the Composition, and those that ran for nested XRs.
func (r *Rendering) CompositionsRun() []workspace.Document {
	all := []workspace.Document{r.Composition}
	seen := map[string]bool{}
	for _, pass := range r.Passes() {
		for _, entry := range pass.Trace().Entries {
			pointer, _, _ := strings.Cut(entry.Step.Pointer, "/spec/")
			if strings.HasPrefix(pointer, "/compositions/") && !seen[pointer] {
				seen[pointer] = true
				all = append(all, r.Origins[pointer])
			}
		}
	}
	return all
}

// ReadsObserved reports whether a render looked at the status of the XR or at a composed resource.
func (r *Rendering) ReadsObserved() bool {
	isBlocked := func(resource Resource) bool { return resource.Status == reconcile.Blocked }
	if slices.ContainsFunc(r.Resources(), isBlocked) {
		return true
	}
	for _, entry := range r.Trace().Entries {
		for _, read := range entry.Reads {
			path := strings.TrimPrefix(read.Path, "composite.resource.")
			isObserved := read.Document == trace.Observed || read.Document == trace.Source
			if isObserved && (strings.HasPrefix(path, "status") || strings.HasPrefix(path, "resources")) {
				return true
			}
		}
	}
	return false
}
