package service

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// RenderReply is the outcome of Render.
type RenderReply struct {
	*reconcile.Result
	options Options
}

// Record returns the trace.
func (r *RenderReply) Record() *trace.Trace { return r.Trace }

// WriteJSON writes the RenderReply of api/openapi.yaml.
func (r *RenderReply) WriteJSON(w *document.Writer) {
	xr := &r.Composite
	w.Open('{').Key("composite").Open('{').Key("desired").Value(xr.Desired).OptionalValue("object", xr.Object)
	w.Key("ready").Bool(xr.Ready).Key("connectionDetails").Value(xr.ConnectionDetails).Close('}')
	if r.Claim.Exists() {
		w.Key("claim").Open('{').Key("object").Value(r.Claim).Close('}')
	}
	w.Key("resources").Open('[')
	for _, resource := range r.Resources {
		r.writeResource(w, resource)
	}
	w.Close(']').Key("environment").Value(r.Environment)
	if r.options.Settle {
		w.Key("passes").Int(r.Passes).Key("settled").Bool(r.Settled)
	}
	r.Trace.WriteMembers(w, r.options.Timings)
	w.Close('}')
}

func (r *RenderReply) writeResource(w *document.Writer, resource *reconcile.Resource) {
	w.Open('{').Key("name").String(resource.Name).Key("status").String(string(resource.Status))
	w.OptionalString("action", string(resource.Action)).Key("ready").Bool(resource.Ready)
	w.OptionalValue("desired", resource.Desired).OptionalValue("object", resource.Object)
	if r.options.Diff && resource.Object.Exists() {
		w.Key("diff").Patch(resource.Change())
	}
	if field := resource.WaitingFor; field != nil {
		w.Key("waitingFor").Open('{').Key("document").String(field.Document.String()).Key("path").String(field.Path).Close('}')
	}
	if len(resource.Errors) > 0 {
		w.Key("errors").Open('[')
		for _, f := range resource.Errors {
			w.Open('{').Key("pointer").String(f.Pointer).Key("message").String(reconcile.NamingWriter(f).Text(r.options.Level() == trace.Full))
			trace.WritePlaces(w, f)
			w.Close('}')
		}
		w.Close(']')
	}
	w.Close('}')
}
