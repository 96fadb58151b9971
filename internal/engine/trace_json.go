package engine

import "github.com/patchbay-dev/patchbay/internal/document"

// WriteMembers writes the `trace` and `warnings` members of a reply, each if there is one to show.
func (t *Trace) WriteMembers(w *document.Writer, timings bool) {
	if t.Level != None {
		w.Key("trace").Open('[')
		for i := range t.Entries {
			t.writeEntry(w, i, timings)
		}
		w.Close(']')
	}
	if len(t.Warnings) > 0 {
		w.Key("warnings").Open('[')
		for _, warning := range t.Warnings {
			w.Open('{').Key("code").String(string(warning.Code)).Key("message").String(warning.Message)
			w.Key("pointer").String(warning.Pointer).Close('}')
		}
		w.Close(']')
	}
}

func (t *Trace) writeEntry(w *document.Writer, i int, timings bool) {
	e := &t.Entries[i]
	w.Open('{').Key("step").Int(i).OptionalString("name", e.Step.Name)
	w.OptionalString("pipelineStep", e.PipelineStep).OptionalString("resource", e.Resource)
	w.Key("pointer").String(e.Step.Pointer).Key("type").Word(e.Step.Type).Key("status").Word(string(e.Status))
	w.OptionalString("code", e.Code).OptionalString("message", e.Message)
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
	w.Key("document").Word(r.Document.String()).Key("path").String(r.Path).Key("found").Bool(r.Found())
	if w.OptionalString("missingAt", r.MissingAt); values {
		w.OptionalValue("value", r.Value).OptionalValue("default", r.Default)
	}
}

func (o *Output) write(w *document.Writer, values bool) {
	if w.Key("type").Word(o.Type); values {
		w.Key("output").Value(o.Value)
	}
}

func (c *Write) write(w *document.Writer, values bool) {
	w.Key("document").Word(c.Document.String()).Key("path").String(c.Text).Key("op").Word(string(c.Op))
	if values {
		w.OptionalValue("before", c.Before).OptionalValue("after", c.After)
	}
}
