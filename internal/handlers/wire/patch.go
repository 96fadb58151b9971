package wire

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Patch answers a PatchRequest with a PatchReply.
func Patch(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
	request := service.PatchRequest{
		Source:      body.Get("source"),
		Target:      body.Get("target"),
		Environment: body.Get("environment"),
		Spec:        body.Get("spec"),
		AllowWrites: body.Get("allowWrites"),
		DenyWrites:  body.Get("denyWrites"),
		Redact:      body.Get("redact"),
		Schemas:     readSchemas(body),
		Select:      body.Get("select").Items(),
		WholeLists:  body.Get("wholeLists").IsTrue(),
	}
	if text := body.Get("targetText"); text.IsSet() {
		request.TargetText = new(text.Str())
	}
	if body.Get("aliases").Str() == "follow" {
		request.Aliases = edit.FollowAliases
	}
	if err := apispec.CheckEnvelope(s.Limits(), "PatchRequest", body); err != nil {
		_, refusal := s.CompilePatch(ctx, request, query.Options)
		return Reply{}, joinFaults(err, refusal)
	}
	result, err := s.Patch(ctx, request, query.Options)
	if err != nil {
		return Reply{}, err
	}
	write := func(w *document.Writer) { writePatch(w, result, query) }
	return Reply{Write: write, Trace: result.Trace}, nil
}

func readSchemas(body document.Value) service.Schemas {
	return service.Schemas{Source: body.Dig("schemas", "source"), Target: body.Dig("schemas", "target")}
}

func writePatch(w *document.Writer, result *patch.Result, query Query) {
	w.Open('{')
	w.OptionalValue("target", result.Target)
	if result.Text != nil {
		w.Key("targetText").String(result.Text.Text)
	}
	w.OptionalValue("source", result.Source)
	w.OptionalValue("environment", result.Environment)
	if query.Diff && result.Target.Exists() {
		w.Key("diff").Patch(result.Original, result.Target)
	}
	result.Trace.WriteMembers(w, query.Timings)
	w.Close('}')
}
