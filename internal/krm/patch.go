package krm

import (
	"errors"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/engine/guard"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// patchRun is the state of one `kind: Patch`. Its targets share the source.
type patchRun struct {
	*run
	source   *item // nil if there is none
	reported fault.Diagnostics
}

func (r *run) patch(config document.Value) (err error) {
	p := patchRun{run: r}
	if r.compiled, err = r.compilePatch(config); err != nil {
		return err
	}
	r.openLists()
	if p.source, err = r.selectSource(config.Get("source")); err != nil {
		return err
	}
	if selectors := config.Get("targets"); selectors.Exists() && selectors.Len() == 0 {
		return nil
	}
	call := r.newCall()
	call.Observe = p.observe
	if p.source != nil {
		call.Source = withoutOrchestratorKeys(p.source.Value)
	}
	targets := r.targets()
	for i := range targets.Items {
		targets.Items[i].Value = withoutOrchestratorKeys(targets.Items[i].Value)
	}

	values, result, err := r.compiled.Run(call, targets)
	if failed, isOfTarget := errors.AsType[*patch.TargetError](err); isOfTarget {
		r.failedOn = r.items[failed.Index]
	}
	if err != nil {
		return err
	}
	if err := p.reportOnce(nil, call.Trace.Diagnostics.All()); err != nil {
		return err
	}
	if result.Source.Exists() {
		values[p.source.index] = withChanges(values[p.source.index], call.Source, result.Source)
	}
	return r.forEach(func(item *item) error { return p.store(item, targets.Items[item.index].Value, values[item.index]) })
}

func (r *run) compilePatch(config document.Value) (_ *patch.Patch, err error) {
	p := &patch.Patch{
		Selectors:     patch.SelectorsOf(config.Get("targets").Items()),
		SelectPointer: ConfigPointer + "/targets",
		Aliases:       edit.FollowAliases,
	}
	var faults fault.List
	faults.AddUnder(ConfigPointer, r.host.CheckConfig("KrmPatch", config))
	if spec := config.Get("spec"); spec.Exists() {
		p.Program, err = r.host.Compile(spec, ConfigPointer+"/spec")
		faults.Add(err)
	}
	if faults.Err() == nil {
		p.Guard, err = guard.Compile(r.budget, config.Get("allowWrites"), config.Get("denyWrites"), ConfigPointer)
		faults.Add(err)
		p.Redact, err = secret.Compile(config.Get("redact"), r.budget.Limits)
		faults.AddUnder(ConfigPointer+"/redact", err)
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	if user := p.Program.FirstToUseSource(); user != nil && !config.Get("source").Exists() {
		return nil, fault.Invalid(user.Pointer, "this step uses the source, and the Patch selects none")
	}
	return p, nil
}

func (r *run) newCall() patch.Call {
	record := r.compiled.NewTrace(trace.Options{Level: trace.Summary, Timed: r.Timed}, r.budget.Limits, 1)
	return patch.Call{Budget: r.budget, Trace: record, Kinds: r.host.Kinds(), SharesSource: true, ShowSecrets: r.Secrets == nil}
}

func (r *run) targets() patch.Targets {
	targets := patch.Targets{Pointer: func(index int) string { return r.items[index].pointer }}
	for _, item := range r.items {
		targets.Items = append(targets.Items, item.Item)
	}
	return targets
}

// withChanges joins two edits of one value, for a source that is a target too: it applies to other the changes that
// lead from before to after. Where both changed a field, after wins.
func withChanges(other, before, after document.Value) document.Value {
	if document.EqualInText(before, after) {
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

func (p *patchRun) store(item *item, given, patched document.Value) error {
	switch {
	case document.Identical(given, patched):
		return nil
	case item.IsEncrypted(): // it is the source, in an encrypted List
		return p.reportOnce(item, []fault.Diagnostic{patch.PassedOver(item.pointer)})
	case patched.Kind() != document.Object:
		return fault.New(fault.StepFailed, item.pointer, "the patched item is %s, and must be an object", patched.Kind())
	}
	patched, err := item.restoreAnnotations(patched)
	p.changes = append(p.changes, change{item: item, value: patched})
	return fault.Under(item.pointer, err)
}
