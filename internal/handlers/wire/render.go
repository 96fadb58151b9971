package wire

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Render answers a RenderRequest with a RenderReply.
func Render(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
	request := service.RenderRequest{
		Composition:               body.Get("composition"),
		Composite:                 body.Get("composite"),
		Claim:                     body.Get("claim"),
		Definition:                body.Get("definition"),
		CRDs:                      body.Get("crds").Items(),
		Observed:                  body.Get("observed").Items(),
		ObservedConnectionDetails: body.Get("observedConnectionDetails"),
		Environment:               body.Get("environment"),
	}
	if err := apispec.CheckEnvelope(s.Limits(), "RenderRequest", body); err != nil {
		return Reply{}, joinFaults(err, s.CheckRender(ctx, request, query.Options))
	}
	result, err := s.Render(ctx, request, query.Options)
	if err != nil {
		return Reply{}, err
	}
	write := func(w *document.Writer) { writeRender(w, result, query) }
	return Reply{Write: write, Trace: result.Trace}, nil
}

func writeRender(w *document.Writer, result *reconcile.Result, query Query) {
	w.Open('{')
	writeComposite(w.Key("composite"), &result.Composite)
	if result.Claim.Exists() {
		w.Key("claim").Open('{').Key("object").Value(result.Claim).Close('}')
	}
	w.Key("resources").Open('[')
	for _, resource := range result.Resources {
		writeResource(w, resource, query)
	}
	w.Close(']')
	w.Key("environment").Value(result.Environment)
	if query.Settle {
		w.Key("passes").Int(result.Passes)
		w.Key("settled").Bool(result.Settled)
	}
	result.Trace.WriteMembers(w, query.Timings)
	w.Close('}')
}

func writeComposite(w *document.Writer, xr *reconcile.Composite) {
	w.Open('{')
	w.Key("desired").Value(xr.Desired)
	w.OptionalValue("object", xr.Object)
	w.Key("ready").Bool(xr.Ready)
	w.Key("connectionDetails").Value(xr.ConnectionDetails)
	w.Close('}')
}

func writeResource(w *document.Writer, resource *reconcile.Resource, query Query) {
	w.Open('{')
	w.Key("name").String(resource.Name)
	w.Key("status").String(string(resource.Status))
	w.OptionalString("action", string(resource.Action))
	w.Key("ready").Bool(resource.Ready)
	w.OptionalValue("desired", resource.Desired)
	w.OptionalValue("object", resource.Object)
	if query.Diff && resource.Object.Exists() {
		w.Key("diff").Patch(resource.Change())
	}
	if field := resource.WaitingFor; field != nil {
		w.Key("waitingFor").Open('{')
		w.Key("document").String(field.Document.String())
		w.Key("path").String(field.Path)
		w.Close('}')
	}
	if len(resource.Errors) > 0 {
		w.Key("errors").Open('[')
		for _, f := range resource.Errors {
			WriteFault(w, reconcile.NamingWriter(f), query)
		}
		w.Close(']')
	}
	w.Close('}')
}

// WriteFault writes a Fault. Only a full trace lets its message quote a document.
func WriteFault(w *document.Writer, f fault.Fault, query Query) {
	w.Open('{')
	w.Key("pointer").String(f.Pointer)
	w.Key("message").String(f.Text(query.Level() == trace.Full))
	trace.WritePlaces(w, f)
	w.Close('}')
}
