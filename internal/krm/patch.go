package krm

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// patchRun is the state of one `kind: Patch`. Each target is a run of the engine, and they share the source.
type patchRun struct {
	*run
	program *engine.Program
	guard   *guard.Guard // nil if the Patch has none
	source  *item        // nil if there is none
	// sourceDocument carries what the steps write back to the source from one target to the next.
	sourceDocument *engine.Document
	patched        map[*item]document.Value
	reported       fault.Diagnostics
	misses         patch.Misses
}

func (r *run) patch(config document.Value) error {
	p := patchRun{run: r, patched: map[*item]document.Value{}}
	if err := p.prepare(config); err != nil {
		return err
	}
	targets, err := r.selectTargets(config.Get("targets"))
	if err != nil {
		return err
	}
	if err := r.forEach(targets, p.patchTarget); err != nil {
		return err
	}
	p.withdrawNoMatches()
	if p.sourceDocument.Written() {
		original := withoutOrchestratorKeys(p.source.value)
		p.patched[p.source] = withChanges(p.patched[p.source].Or(original), original, p.sourceDocument.Value())
	}
	return r.forEach(r.items, p.store)
}

// withdrawNoMatches drops the warning of each step that matched nothing in one target and something in another.
func (p *patchRun) withdrawNoMatches() {
	type identity struct{ pointer, message string }
	standing := map[identity]bool{}
	for _, warning := range p.misses.Warnings() {
		standing[identity{warning.Pointer, warning.Message}] = true
	}
	p.results = slices.DeleteFunc(p.results, func(result Result) bool {
		return result.Code == fault.NoMatch && result.item != nil && !standing[identity{result.Pointer, result.Message}]
	})
}

func (p *patchRun) prepare(config document.Value) (err error) {
	var faults fault.List
	faults.AddUnder(ConfigPointer, p.host.CheckConfig("KrmPatch", config))
	if spec := config.Get("spec"); spec.Exists() {
		p.program, err = p.host.Compile(spec, ConfigPointer+"/spec")
		faults.Add(err)
	}
	if faults.Err() == nil {
		p.guard, err = guard.Compile(p.budget, config.Get("allowWrites"), config.Get("denyWrites"), ConfigPointer)
		faults.Add(err)
	}
	if err := faults.Err(); err != nil {
		return err
	}
	p.guarded = p.guard != nil || p.program.IsGuarded()
	p.sourceDocument = engine.NewDocument(document.Value{})
	if !config.Get("source").Exists() {
		if user := p.program.FirstToUseSource(); user != nil {
			return fault.Invalid(user.Pointer, "this step uses the source, and the Patch selects none")
		}
		return nil
	}
	if p.source, err = p.selectSource(config.Get("source")); err != nil {
		return err
	}
	p.sourceDocument = engine.NewDocument(withoutOrchestratorKeys(p.source.value))
	return nil
}

func (p *patchRun) patchTarget(target *item) error {
	if object.IsEncrypted(target.value) {
		return p.reportOnce(target, target.encrypted().Diagnostic)
	}
	scope := engine.InPlace(document.Value{}, withoutOrchestratorKeys(target.value), document.NewObject())
	scope.Read[trace.Source] = p.sourceDocument
	scope.Write[trace.Source] = p.sourceDocument
	scope.Merger = p.host.Merger()
	scope.Typing = p.host.Typing()
	scope.Guard = p.guard
	scope.Text = target.written
	record := trace.New(trace.Options{Level: trace.Summary, Timed: p.Timed}, p.budget.Limits, p.program.Len())
	defer p.keepSteps(record)
	if err := engine.NewRun(p.budget, record).Execute(p.program, scope); err != nil {
		return err
	}
	if written := scope.Write[trace.Target]; written.Written() {
		p.patched[target] = written.Value()
		if err := p.host.CheckTarget(record, written.Value()); err != nil {
			return fault.Rewrite(err, func(f *fault.Fault) { f.Pointer = target.resolve(f.Pointer) })
		}
	}
	for i := range record.Entries {
		if err := p.reportStep(target, &record.Entries[i]); err != nil {
			return err
		}
	}
	p.misses.Add(record.Entries, record.Diagnostics.All())
	return p.reportOnce(target, record.Diagnostics.All()...)
}

// keepSteps adds the entries of one target to those for telemetry, without their values.
func (p *patchRun) keepSteps(record *trace.Trace) {
	for _, entry := range record.Entries[:min(len(record.Entries), p.budget.Steps-len(p.entries))] {
		entry.Reads, entry.Transforms, entry.Writes = nil, nil, nil
		p.entries = append(p.entries, entry)
	}
}

func (p *patchRun) reportStep(target *item, entry *trace.Entry) error {
	var matches []trace.Read
	if entry.Step.Type == engine.SearchReplaceType {
		matches = entry.Reads
	}
	for _, match := range matches {
		path := fieldpath.Join(match.Within, match.Path)
		if err := p.report(fieldResult(target, matchMessage, path, match.Value, document.Value{})); err != nil {
			return err
		}
	}
	for i := range entry.Writes {
		if err := p.reportWrite(target, entry.Step, &entry.Writes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *patchRun) reportWrite(target *item, step trace.Step, write *trace.Write) error {
	if write.Document == trace.Source {
		target = p.source
	}
	switch {
	case write.Document == trace.Environment:
		return nil
	case isOrchestratorField(write.Path):
		return p.reportOnce(target, fault.Warning(fault.IgnoredWrite, step.Pointer, "%s is the orchestrator's, so it was left as it is", write.Text))
	default:
		path := fieldpath.Join(write.Within, write.Text)
		return p.report(fieldResult(target, writeMessages[write.Op], path, write.Before, write.After))
	}
}

// reportOnce reports each warning or note once, about the first item that draws it.
func (p *patchRun) reportOnce(target *item, diagnostics ...fault.Diagnostic) error {
	for _, d := range diagnostics {
		d.Pointer = target.resolve(d.Pointer)
		if !p.reported.Add(d) {
			continue
		}
		if err := p.report(Result{Diagnostic: d, item: target}); err != nil {
			return err
		}
	}
	return nil
}

// withChanges joins two edits of one value, for a source that is a target too: it applies to other the changes that
// lead from before to after. Where both changed a field, after wins.
func withChanges(other, before, after document.Value) document.Value {
	if document.Equal(before, after) {
		return other
	}
	if other.Kind() != document.Object || after.Kind() != document.Object {
		return after
	}
	draft := document.NewDraft(other)
	for key, pair := range document.PairMembers(before, after) {
		draft.Set(document.Keys(key), withChanges(other.Get(key), pair[0], pair[1]))
	}
	return draft.Value()
}

func (p *patchRun) store(item *item) error {
	patched, isPatched := p.patched[item]
	if !isPatched {
		return nil
	}
	if object.IsEncrypted(item.value) { // it is the source
		return p.reportOnce(item, item.encrypted().Diagnostic)
	}
	if patched.Kind() != document.Object {
		return fault.New(fault.StepFailed, item.pointer(), "the patched item is %s, and must be an object", patched.Kind())
	}
	patched, err := item.restoreAnnotations(patched)
	p.changes = append(p.changes, change{item: item, value: patched})
	return fault.Under(item.pointer(), err)
}
