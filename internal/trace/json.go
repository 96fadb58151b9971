package trace

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// WriteMembers writes the `trace`, `warnings` and `notes` members of a reply, each if there is one to show.
func (t *Trace) WriteMembers(w *document.Writer, timings bool) {
	if t.Level != None {
		w.Key("trace").Open('[')
		for i := range t.Entries {
			t.writeEntry(w, i, timings)
		}
		w.Close(']')
	}
	writeDiagnostics(w, "warnings", t.Diagnostics.Warnings(), t.Level == Full)
	writeDiagnostics(w, "notes", t.Diagnostics.Notes(), t.Level == Full)
}

func writeDiagnostics(w *document.Writer, name string, diagnostics []fault.Diagnostic, withValues bool) {
	if len(diagnostics) == 0 {
		return
	}
	w.Key(name).Open('[')
	for _, d := range diagnostics {
		w.Open('{')
		w.Key("code").String(string(d.Code))
		w.Key("message").String(d.Text(withValues))
		w.Key("pointer").String(d.Pointer)
		WritePlaces(w, d.Fault)
		w.Close('}')
	}
	w.Close(']')
}

// WritePlaces writes the members that locate a fault beyond its pointer, each if the fault has it.
func WritePlaces(w *document.Writer, f fault.Fault) {
	if f.Line > 0 {
		w.Key("line").Int(f.Line)
	}
	if f.Column > 0 {
		w.Key("column").Int(f.Column)
	}
	if len(f.Related) == 0 {
		return
	}
	w.Key("related").Open('[')
	for _, related := range f.Related {
		w.Open('{').Key("relation").Word(string(related.Relation)).Key("pointer").String(related.Pointer).Close('}')
	}
	w.Close(']')
}

func (t *Trace) writeEntry(w *document.Writer, i int, timings bool) {
	e := &t.Entries[i]
	w.Open('{')
	w.Key("step").Int(i)
	w.OptionalString("name", e.Step.Name)
	w.OptionalString("pipelineStep", e.PipelineStep)
	w.OptionalString("resource", e.Resource)
	if len(e.NestedIn) > 0 {
		w.Key("nestedIn").Open('[')
		for _, name := range e.NestedIn {
			w.String(name)
		}
		w.Close(']')
	}
	if e.TargetIndex != nil {
		w.Key("targetIndex").Int(*e.TargetIndex)
	}
	w.Key("pointer").String(e.Step.Pointer)
	w.Key("type").Word(e.Step.Type)
	w.Key("status").Word(string(e.Status))
	w.OptionalString("code", e.Code)
	w.OptionalString("message", e.Message)
	values := t.ShowsValues()
	writeList(w, "reads", e.Reads, values, (*Read).write)
	writeList(w, "transforms", e.Transforms, values, (*Output).write)
	writeList(w, "writes", e.Writes, values, (*Write).write)
	if timings {
		w.Key("durationNanos").Int(int(e.Duration))
	}
	w.Close('}')
}

func writeList[T any](w *document.Writer, name string, records []T, values bool, write func(*T, *document.Writer, bool)) {
	if len(records) == 0 {
		return
	}
	w.Key(name).Open('[')
	for i := range records {
		write(&records[i], w.Open('{'), values)
		w.Close('}')
	}
	w.Close(']')
}

func (r *Read) write(w *document.Writer, values bool) {
	w.Key("document").Word(r.Document.String())
	w.Key("path").String(r.Path)
	w.OptionalString("within", r.Within)
	w.Key("found").Bool(r.Found())
	w.OptionalString("missingAt", r.MissingAt)
	if values {
		w.OptionalValue("value", r.Value.Redacted())
		w.OptionalValue("default", r.Default.Redacted())
	}
}

func (o *Output) write(w *document.Writer, values bool) {
	w.Key("type").Word(o.Type)
	if values {
		w.Key("output").Value(o.Value.Redacted())
	}
}

func (c *Write) write(w *document.Writer, values bool) {
	w.Key("document").Word(c.Document.String())
	w.Key("path").String(c.Text)
	w.OptionalString("within", c.Within)
	w.Key("op").Word(string(c.Op))
	if values {
		w.OptionalValue("before", c.Before.Redacted())
		w.OptionalValue("after", c.After.Redacted())
	}
}
