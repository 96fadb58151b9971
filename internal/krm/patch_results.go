package krm

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// observe turns the trace of one target into results.
func (p *patchRun) observe(index int, record *trace.Trace) error {
	target := p.items[index]
	p.keepSteps(record)
	for i := range record.Entries {
		if err := p.reportStep(target, &record.Entries[i]); err != nil {
			return err
		}
	}
	return p.reportOnce(target, record.Diagnostics.All())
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
	case write.Document == trace.Source && target.IsEncrypted(): // the write is dropped, with a warning of its own
		return nil
	case isOrchestratorField(write.Path):
		warning := fault.Warning(fault.IgnoredWrite, step.Pointer, "%s is the orchestrator's, so it was left as it is", write.Text)
		return p.reportOnce(target, []fault.Diagnostic{warning})
	default:
		path := fieldpath.Join(write.Within, write.Text)
		return p.report(fieldResult(target, writeMessages[write.Op], path, write.Before, write.After))
	}
}

// reportOnce reports each warning or note once, about the first item that draws it.
func (p *patchRun) reportOnce(target *item, diagnostics []fault.Diagnostic) error {
	for _, d := range diagnostics {
		if d.Pointer == "/source" {
			d.Pointer = p.source.pointer
		}
		if !p.reported.Add(d) {
			continue
		}
		if err := p.report(Result{Diagnostic: d, item: target}); err != nil {
			return err
		}
	}
	return nil
}
