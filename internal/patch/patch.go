// Package patch runs a compiled patch over its targets. It is the one runner: a value, a text, a ResourceList, a
// batch and an admission review all become targets, and Run decides selection, Lists, encryption, schemas,
// no_match and strictness for them all.
package patch

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// Patch is a program and all that binds it. It never changes, and is safe for concurrent use.
type Patch struct {
	Program *engine.Program
	// Each of these is nil if the patch has none.
	Guard                      *guard.Guard
	SourceSchema, TargetSchema *schema.Schema
	Redact                     *secret.Places
	// Selectors pick the targets that one of them fits. SelectPointer is where their list stands in the request.
	Selectors     []Selector
	SelectPointer string
	// WholeLists patches a List itself, and not its items.
	WholeLists bool
	// IsSpec says that the patch is a Spec, whose author is not its caller. No target is then passed over.
	IsSpec bool
	// Aliases is what was asked for. See AliasRule.
	Aliases edit.Aliases
	// The steps and the guard as they were written, which decide what a key such as `on` is called in a text.
	Spec, AllowWrites, DenyWrites document.Value
}

// Call is what one run has besides its targets.
type Call struct {
	Budget *limit.Budget
	Trace  *trace.Trace
	Kinds  Kinds
	// Source and Environment may be Absent. Each target gets its own, so that no write reaches the next.
	Source, Environment document.Value
	// SharesSource lets each target see what those before it wrote to the source.
	SharesSource  bool
	KeepsTags     bool // the caller may write the results as YAML, so a custom tag in them is no fault yet
	FromFile      bool // the target of RunOnValue was read from one, and is patched as its text would be
	ShowSecrets   bool // none is marked, so reports hold their values
	Strict        bool // a warning fails the run
	Diff, Changes bool // the result is to have them
	Transitions   bool // a CRD's oldSelf rules run too, with the target as sent for the old object

	// LimitsEachTarget gives each target every limit to itself. DropsEntries keeps in the trace only the entries of
	// a target that fails. Together they let a stream be of any length.
	LimitsEachTarget, DropsEntries bool

	// Tally, if set, makes the run one part of a job, such as one of many files. Its caller ends the job with Conclude.
	Tally *Tally
	// Observe, if set, is shown the trace of each target, which is then emptied.
	Observe func(index int, record *trace.Trace) error
}

// Kinds knows the definitions of kinds that a patch does not bring.
type Kinds interface {
	// SchemaFor returns the schema that a document is held to, or nil. given is the patch's own, or nil.
	SchemaFor(doc document.Value, given *schema.Schema) *schema.Schema
	// Err is the failure to compile a definition that was asked for.
	Err() error
}

// Result is the outcome of a run.
type Result struct {
	// Target is Absent for a text that does not hold exactly one document. Original is the target as it was sent.
	Target, Original document.Value
	Text             *edit.Result // nil unless the target was a text
	// Source and Environment are Absent unless a step wrote to them, in the only document that was patched.
	Source, Environment document.Value
	Patched             int // how many documents were selected
	Trace               *trace.Trace
	// Diff leads from Original to Target. It is nil, and Changes is empty, unless the call asked for it.
	Diff    *compare.Delta
	Changes []Change

	values []document.Value // each target as the steps left it
}

// NewTrace has room for the steps on so many documents, up to the limit on steps.
func (p *Patch) NewTrace(options trace.Options, limits *limit.Limits, documents int) *trace.Trace {
	return trace.New(options, limits, min(limit.Product(documents, p.Program.Len()), limits.Steps))
}

// IsGuarded reports whether a guard or an Assert binds any step.
func (p *Patch) IsGuarded() bool { return p.Guard != nil || p.Program.IsGuarded() }

// AliasRule never lets aliases follow under a guard, or a change to an allowed anchor would reach a denied field.
func (p *Patch) AliasRule() edit.Aliases {
	if p.IsGuarded() {
		return edit.KeepAliases
	}
	return p.Aliases
}

// CheckHasSource refuses to go on without a source that a step needs.
func (p *Patch) CheckHasSource(source document.Value) error {
	if user := p.Program.FirstToUseSource(); user != nil && !source.Exists() {
		return fault.Invalid("/source", "source is required, since the step at %s uses it", fault.Other(user.Pointer))
	}
	return nil
}
