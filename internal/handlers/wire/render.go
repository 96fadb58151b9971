package wire

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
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
		Functions:                 body.Get("functions").Items(),
		Credentials:               body.Get("credentials").Items(),
		Context:                   body.Get("context"),
		Redact:                    body.Get("redact"),
		Seed:                      body.Get("seed").Str(),
		Now:                       body.Get("now").Str(),
		Compositions:              body.Get("compositions").Items(),
		Definitions:               body.Get("definitions").Items(),
	}
	if required := body.Get("requiredResources"); required.IsSet() {
		// An empty list says that the cluster holds nothing, which is more than no list says.
		request.RequiredResources = append([]document.Value{}, required.Items()...)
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
	writeResources(w.Key("resources"), result.Resources, query)
	w.Key("environment").Value(result.Environment)
	w.Key("context").Value(result.Context)
	if len(result.Results) > 0 {
		writeResults(w.Key("results"), result.Results)
	}
	if result.Passes > 0 {
		w.Key("passes").Int(result.Passes)
		w.Key("settled").Bool(result.Settled)
	}
	result.Trace.WriteMembers(w, query.Timings)
	w.Close('}')
}

func writeResults(w *document.Writer, results []pipeline.Result) {
	w.Open('[')
	for _, result := range results {
		w.Open('{')
		w.Key("pipelineStep").String(result.Step)
		w.Key("severity").String(string(result.Severity))
		w.OptionalString("reason", result.Reason)
		w.Key("message").String(result.Message)
		w.Close('}')
	}
	w.Close(']')
}

func writeResources(w *document.Writer, resources []*reconcile.Resource, query Query) {
	w.Open('[')
	for _, resource := range resources {
		writeResource(w, resource, query)
	}
	w.Close(']')
}

func writeComposite(w *document.Writer, xr *reconcile.Composite) {
	w.Open('{')
	w.Key("desired").Value(xr.Desired)
	w.OptionalValue("object", xr.Object)
	w.Key("ready").Bool(xr.Ready)
	w.OptionalString("whyNotReady", xr.WhyNotReady)
	w.Key("connectionDetails").Value(xr.ConnectionDetails)
	if xr.Unchecked {
		w.Key("unchecked").Bool(true)
	}
	if len(xr.FieldOrigins) > 0 {
		writeOrigins(w.Key("origins"), xr.FieldOrigins)
	}
	w.Close('}')
}

func writeResource(w *document.Writer, resource *reconcile.Resource, query Query) {
	w.Open('{')
	w.Key("name").String(resource.Name)
	w.Key("status").String(string(resource.Status))
	w.OptionalString("action", string(resource.Action))
	w.Key("ready").Bool(resource.Ready)
	w.OptionalValue("desired", resource.Desired)
	w.OptionalValue("object", objectOf(resource, query))
	if resource.Unchecked {
		w.Key("unchecked").Bool(true)
	}
	if resource.Diff != nil {
		resource.Diff.WriteJSONPatch(w.Key("diff"), false)
	}
	if wait := resource.WaitingFor; wait != nil && *wait != (pipeline.Wait{}) {
		writeWait(w.Key("waitingFor"), wait)
	}
	if len(resource.Errors) > 0 {
		w.Key("errors").Open('[')
		for _, f := range resource.Errors {
			WriteFault(w, reconcile.NamingWriter(f), query)
		}
		w.Close(']')
	}
	if len(resource.FieldOrigins) > 0 {
		writeOrigins(w.Key("origins"), resource.FieldOrigins)
	}
	if children := resource.Children; children != nil {
		w.Key("children").Open('{')
		writeComposite(w.Key("composite"), &children.Composite)
		writeResources(w.Key("resources"), children.Resources, query)
		w.Close('}')
	}
	w.Close('}')
}

// objectOf shows a simulated resource with the status that was made up for it.
func objectOf(resource *reconcile.Resource, query Query) document.Value {
	if status := resource.Reported.Get("status"); query.Simulate && status.Exists() && resource.Object.Exists() && resource.Children == nil {
		return resource.Object.With("status", status)
	}
	return resource.Object
}

func writeWait(w *document.Writer, wait *pipeline.Wait) {
	w.Open('{')
	if wait.Path != "" {
		w.Key("document").String(wait.Document.String())
		w.Key("path").String(wait.Path)
	}
	w.OptionalString("resource", wait.Resource)
	w.Close('}')
}

func writeOrigins(w *document.Writer, origins []reconcile.FieldOrigin) {
	w.Open('{')
	for _, origin := range origins {
		w.EscapedKey(origin.Path).Open('{')
		w.Key("pointer").String(origin.Pointer)
		if origin.Line > 0 {
			w.Key("line").Int(origin.Line)
		}
		w.Close('}')
	}
	w.Close('}')
}

// WriteFault writes a Fault. Only a full trace lets its message quote a document.
func WriteFault(w *document.Writer, f fault.Fault, query Query) {
	w.Open('{')
	w.Key("pointer").String(f.Pointer)
	w.Key("message").String(f.Text(query.Level() == trace.Full))
	w.OptionalString("path", f.Path)
	trace.WritePlaces(w, f)
	w.Close('}')
}
