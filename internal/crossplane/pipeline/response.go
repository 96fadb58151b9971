package pipeline

import (
	"fmt"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// DefaultTTL is how long a response may be cached, unless its function says otherwise.
const DefaultTTL = time.Minute

// Response is a function's answer. Start it with NewResponse.
type Response struct {
	Composite Resource // the desired XR
	// Changed lists the composed resources that the function sets, removes or holds back, in order. All others
	// stay as they were in the request, so a step costs no more than what it touches. See State.Apply.
	Changed []Resource
	Context document.Value

	Results      []Result
	Conditions   []Condition
	Requirements Requirements
	TTL          time.Duration

	// Diagnostics are warnings and notes. They count only if this turns out to be the step's final response.
	Diagnostics []fault.Diagnostic
	// FieldDiagnostics count only if, beyond that, no later step changes the field or takes its resource out.
	FieldDiagnostics []FieldDiagnostic
	// Reads go into the step's trace entry. Their documents are the fields of the request, such as trace.Observed.
	Reads []trace.Read
	// IsOpaque says that the function may have looked at anything, such as whether resources are ready.
	IsOpaque bool
}

// NewResponse returns the response that changes nothing.
func NewResponse(request *Request) *Response {
	return &Response{Composite: request.Desired.Composite, Context: request.Context, TTL: DefaultTTL}
}

// Set adds a composed resource, or replaces the one of its name whole.
func (r *Response) Set(resource Resource) {
	r.Changed = append(r.Changed, resource)
}

// Remove takes a composed resource out of the desired state.
func (r *Response) Remove(name string) {
	r.Set(Resource{Name: name})
}

// HoldBack takes a composed resource out of the desired state until something else is there.
func (r *Response) HoldBack(name string, wait Wait) {
	r.Set(Resource{Name: name, WaitingFor: &wait})
}

// Warn adds a warning to the Diagnostics.
func (r *Response) Warn(code fault.Code, pointer, format string, args ...any) {
	r.Diagnostics = append(r.Diagnostics, fault.Warning(code, pointer, format, args...))
}

// AddResult adds a result. Results become events in a cluster, and alerts match on their text, so a built-in
// function gives them the real one's wording.
func (r *Response) AddResult(severity Severity, format string, args ...any) {
	r.Results = append(r.Results, Result{Severity: severity, Message: fmt.Sprintf(format, args...)})
}

// Severity is how much a result matters.
type Severity string

// The severities. The first fatal result stops the pipeline.
const (
	SeverityNormal  Severity = "Normal"
	SeverityWarning Severity = "Warning"
	SeverityFatal   Severity = "Fatal"
)

// Result is something that a function has to say. Its message may quote documents, but no secret.
type Result struct {
	Step     string // set by the pipeline
	Severity Severity
	Reason   string
	Message  string
	ToClaim  bool // the target is CompositeAndClaim
}

// Condition is a status condition that a function sets on the XR.
type Condition struct {
	Type    string
	Status  string // True, False or Unknown
	Reason  string
	Message string
	ToClaim bool           // the target is CompositeAndClaim
	Marks   document.Value // the condition as an object, for the fields in it that are secret
}

// Requirements are what a function wants to see of the cluster, by keys of its own choosing.
type Requirements struct {
	Resources      map[string]Selector
	ExtraResources map[string]Selector // the older field for the same purpose
	Schemas        map[string]Type
}

// Type names a kind of resource.
type Type struct {
	APIVersion string
	Kind       string
}

// Selector picks resources of one kind: by Name if it has one, and otherwise by Labels.
type Selector struct {
	Type
	Namespace string
	Name      string
	Labels    map[string]string
	// Place finds where the selector is written, for a warning. It is nil if only the step is known.
	Place func(*fault.Fault)
}
