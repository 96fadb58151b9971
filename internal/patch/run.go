package patch

import (
	"cmp"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

var emptyObject = document.NewObject()

// run is the state of one call of Run.
type run struct {
	*Patch
	Call
	targets  Targets
	engine   *engine.Run
	inPlace  engine.InPlace
	scope    engine.Scope
	source   *engine.Document // nil unless it is shared
	result   Result
	ownTally Tally // for a run that is a whole job
}

// Run patches each target that is selected, and returns the new value of every one. Of the result it fills in
// Source, Environment, Patched and Trace.
func (p *Patch) Run(call Call, targets Targets) ([]document.Value, *Result, error) {
	r := p.newRun(call, targets)
	defer r.release()
	if call.Tally == nil {
		r.Tally = &r.ownTally
	}
	values, err := r.patchAll()
	if err == nil && call.Tally == nil {
		err = r.conclude()
	}
	if err == nil && call.Strict {
		err = fault.Strict(call.Trace.Diagnostics.Warnings())
	}
	// A definition that does not compile may be the cause of any other failure.
	if err := cmp.Or(call.Kinds.Err(), err); err != nil {
		return nil, nil, err
	}
	r.result.values = values
	return values, new(r.result), nil
}

// A run is larger than most items of a batch or a stream, so its memory is used again.
var spareRuns = sync.Pool{New: func() any { return &run{engine: new(engine.Run)} }}

func (r *run) release() {
	r.engine.Reset(nil, nil)
	kept := r.engine
	*r = run{}
	r.engine = kept
	spareRuns.Put(r)
}

func (p *Patch) newRun(call Call, targets Targets) *run {
	r := spareRuns.Get().(*run)
	r.Patch = p
	r.Call = call
	r.targets = targets
	r.engine.Reset(call.Budget, call.Trace)
	r.result.Trace = call.Trace
	r.scope.Guard = p.Guard
	r.scope.Merger = Merger(call.Kinds, p.TargetSchema)
	r.scope.Typing = Typing(call.Kinds, p.TargetSchema)
	r.scope.TargetIsValue = targets.isValue
	r.scope.RefuseEncrypted = p.IsSpec
	r.scope.SuspectSwap = !call.SharesSource
	if !call.Environment.IsSet() {
		r.Environment = emptyObject
	}
	r.markInputs()
	if call.SharesSource {
		r.source = engine.NewDocument(r.Source)
	}
	return r
}

func (r *run) patchAll() ([]document.Value, error) {
	if err := r.checkSource(); err != nil {
		return nil, err
	}
	values := stream.Values(r.targets.Items)
	isPicked, picksAny, err := selectAny(r.Budget, values, r.Selectors)
	if err != nil {
		return nil, err
	}
	r.Tally.addSelection(len(values), picksAny)
	for index := range values {
		if err := r.checkSelectable(values[index]); err != nil {
			return nil, r.targets.failure(index, err)
		}
		if len(r.Selectors) > 0 && !isPicked[index] {
			continue
		}
		r.result.Patched++
		if values[index], err = r.patchTarget(index); err != nil {
			return nil, r.targets.failure(index, err)
		}
	}
	r.Tally.addFound(r.engine.Found())
	if r.result.Patched > 1 && !r.SharesSource {
		r.result.Source = document.Value{}
		r.result.Environment = document.Value{}
	}
	return values, cmp.Or(r.keepEncryptedInputs(), r.checkWrittenInputs())
}

// patchTarget patches one document, with diagnostics of its own, which it then adds to the others.
func (r *run) patchTarget(index int) (document.Value, error) {
	if r.LimitsEachTarget {
		r.Budget.BeginDocument()
	}
	if err := r.Budget.Charge(limit.StreamStep, r.Program.Len()); err != nil {
		return document.Value{}, err
	}
	first := len(r.Trace.Entries)
	earlier := r.Trace.Diagnostics
	r.Trace.Diagnostics = fault.Diagnostics{}

	patched, err := r.patchAndCheck(index)

	if r.targets.Pointer != nil && (err != nil || !r.DropsEntries) {
		shared := new(index)
		for i := first; i < len(r.Trace.Entries); i++ {
			r.Trace.Entries[i].TargetIndex = shared
		}
	}
	for _, d := range r.Trace.Diagnostics.All() {
		r.targets.moveToItem(&d.Fault, index)
		switch d.Code {
		case fault.NoMatch:
			r.Tally.misses.Add(d)
		case fault.TraceTruncated:
			earlier.AddPastCap(d)
		default:
			earlier.Add(d)
		}
	}
	if r.DropsEntries && err == nil {
		r.Trace.Reset()
	}
	r.Trace.Diagnostics = earlier
	if r.Observe != nil {
		err = cmp.Or(r.Observe(index, r.Trace), err)
		r.Trace.Reset()
	}
	return patched, err
}

func (r *run) patchAndCheck(index int) (document.Value, error) {
	r.markTarget(index)
	item := r.targets.Items[index]
	if err := r.checkRoot(item); err != nil {
		return item.Value, err
	}
	first := len(r.Trace.Entries)
	text := yaml.SourceOf(item.Value)
	text.ForgetLookups()
	if r.Changes {
		r.scope.History = &compare.History{}
		r.scope.SecretTexts = secret.Values{}
	}
	patched, err := r.execute(r.Program, item)
	if err := cmp.Or(r.checkRepeats(text, item.Value), err); err != nil {
		return patched, err
	}
	if patched, err = r.keepEncrypted(index, patched, first); err != nil {
		return patched, err
	}
	if err := r.addChanges(index, item.Value, patched); err != nil {
		return patched, err
	}
	return patched, r.checkTarget(r.Trace, item.Value, patched)
}

func (r *run) execute(program *engine.Program, item stream.Item) (document.Value, error) {
	scope := &r.scope
	scope.Write = r.inPlace.Start(r.Source, item.Value, r.Environment)
	scope.Write[trace.Source] = cmp.Or(r.source, scope.Write[trace.Source])
	scope.Read = scope.Write
	if err := r.engine.Execute(program, *scope); err != nil {
		return document.Value{}, err
	}
	r.result.Source = ifWritten(scope.Write[trace.Source])
	r.result.Environment = ifWritten(scope.Write[trace.Environment])
	return scope.Write[trace.Target].Value(), nil
}

func ifWritten(doc *engine.Document) document.Value {
	if !doc.Written() {
		return document.Value{}
	}
	return doc.Value()
}

func (r *run) conclude() error {
	warnings, err := r.Conclude(r.Tally)
	if err != nil {
		r.Trace.Diagnostics.Withdraw(func(d fault.Diagnostic) bool { return d.Code == fault.Encrypted })
	}
	for _, warning := range warnings {
		r.Trace.Diagnostics.Add(warning)
	}
	return err
}
