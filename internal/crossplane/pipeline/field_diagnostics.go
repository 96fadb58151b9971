package pipeline

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// FieldDiagnostic is a warning or a note about what a function wrote in one field of a desired resource.
type FieldDiagnostic struct {
	fault.Diagnostic
	Resource string // "" for the XR
	Path     document.Path
	// Unless, if set, judges in the place of the field whether the end of the pipeline has made it untrue.
	Unless func(final *State) bool
}

// pendingDiagnostic waits for the end of the pipeline, with the value that it is about.
type pendingDiagnostic struct {
	FieldDiagnostic
	value document.Value
}

func (r *runner) desiredObject(name string) document.Value {
	if name == "" {
		return r.output.Desired.Composite.Object
	}
	return r.output.Desired.Get(name).Object
}

// holdFieldDiagnostics takes those of a response that has just been applied.
func (r *runner) holdFieldDiagnostics(response *Response) {
	for _, d := range response.FieldDiagnostics {
		r.pending = append(r.pending, pendingDiagnostic{FieldDiagnostic: d, value: r.desiredObject(d.Resource).At(d.Path)})
	}
}

// reportFieldDiagnostics reports those that are still true. A line in a loop would say the same of every
// resource, so each line is reported once.
func (r *runner) reportFieldDiagnostics() {
	type cause struct {
		pointer string
		file    string
		line    int
		code    fault.Code
	}
	reported := map[cause]bool{}
	for _, d := range r.pending {
		key := cause{pointer: d.Pointer, file: d.File, line: d.Line, code: d.Code}
		if reported[key] || !r.isStillTrue(d) {
			continue
		}
		reported[key] = true
		r.call.Trace.Diagnostics.Add(d.Diagnostic)
	}
}

func (r *runner) isStillTrue(d pendingDiagnostic) bool {
	if d.Unless != nil {
		return !d.Unless(&r.output.Desired)
	}
	object := r.desiredObject(d.Resource)
	return object.Exists() && document.Equal(object.At(d.Path), d.value)
}
