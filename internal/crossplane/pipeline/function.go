// Package pipeline defines what a composition function is, and runs a Composition's functions in order.
// The interface is shaped like Crossplane's RunFunction, but works on documents. No function is known here by name.
package pipeline

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// Function is a composition function with its input compiled. It must be safe for concurrent use.
type Function interface {
	// Run answers a request, which it must not change. An error counts as a fatal result; if it has no
	// pointer, it gets that of the step.
	Run(call *Call, request *Request) (*Response, error)
}

// Call is what the host lends to a function beside the request. Only Budget and Trace must be set.
type Call struct {
	Budget *limit.Budget
	// Trace tells whether values may be shown. Only a function with Traits.TracesItself writes to it.
	Trace *trace.Trace
	Step  string // the name of the pipeline step
	// Secrets is nil if they are to be shown. The pipeline marks them in each request and response.
	Secrets *secret.Places

	Seed string    // makes random values repeat; "" for real ones
	Now  time.Time // the clock; zero for the real one
	// FailedReads, if set, gets what a template was reading when it failed. Origins then have their reads too.
	FailedReads *[]trace.Read

	WithOrigins bool // every field's origin will be asked for, with its line and reads

	Merger         kube.Merger   // for patches that merge as Kubernetes does
	CrossplaneV2   bool          // the XR is known to be of Crossplane 2, even if it has no spec.crossplane yet
	CompositeShape *schema.Shape // of the XR; nil if its XRD is not known
	// CompositeMayHave reports whether a field of the XR is spelt right, though it is missing. It may be nil.
	CompositeMayHave func(document.Path) bool
	CompositeWrites  *engine.Writes // gets what patches write to the XR; may be nil
	// ClusterUnknown says that the caller told nothing of what else the cluster holds, so that no selector can
	// find anything. EnvironmentGiven says that the caller gave an environment in the place of that.
	ClusterUnknown   bool
	EnvironmentGiven bool
	// ReadinessJudged says that an earlier step may have judged the readiness of resources that it did not make.
	ReadinessJudged bool
}

// IsCrossplaneV2 reports whether the XR of a request is of Crossplane 2.
func (c *Call) IsCrossplaneV2(request *Request) bool {
	return c.CrossplaneV2 || request.Observed.Composite.Object.Dig("spec", "crossplane").Exists()
}

// Fatal reports that a function cannot go on. The message must quote no document; use WithDetail for that.
func Fatal(pointer, format string, args ...any) *fault.Error {
	return fault.New(fault.FunctionFailed, pointer, format, args...)
}

// FatalAbout is Fatal for an error that points at the step, and names a part of it as the field at fault.
func FatalAbout(field, format string, args ...any) *fault.Error {
	failure := Fatal("", format, args...)
	failure.Faults[0].Relate(fault.RelationField, field)
	return failure
}

// Linter is a Function that can examine its input before it meets an XR.
type Linter interface {
	// Lint returns findings with whole pointers. It fails only at a limit.
	Lint(budget *limit.Budget, shapes Shapes) ([]fault.Diagnostic, error)
}

// Shapes is what a Linter knows of the kinds in a Composition.
type Shapes struct {
	Composite *schema.Shape // nil if it is not known
	// Composes takes a type that the function makes a resource of, and checks that it exists.
	Composes func(TypeMention)
}

// Mention is a place that names something.
type Mention struct {
	Name    string
	Pointer string
	File    string // set if the text is a file that the input names
	Line    int    // in the text at Pointer, if that is a template
}

// TypeMention is the places of an apiVersion and its kind.
type TypeMention struct{ APIVersion, Kind Mention }
