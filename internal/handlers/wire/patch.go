package wire

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Patch answers a PatchRequest with a PatchReply.
func Patch(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
	request := service.ReadPatchRequest(body)
	if err := apispec.CheckEnvelope(s.Limits(), "PatchRequest", body); err != nil {
		_, refusal := s.CompilePatch(ctx, request, query.Options)
		return Reply{}, joinFaults(err, refusal)
	}
	result, err := s.Patch(ctx, request, query.Options)
	if err != nil {
		return Reply{}, err
	}
	write := func(w *document.Writer) {
		writePatch(w.Open('{'), result, query)
		w.Close('}')
	}
	return Reply{Write: write, Trace: result.Trace}, nil
}

// writePatch writes the members of a PatchReply.
func writePatch(w *document.Writer, result *patch.Result, query Query) {
	w.OptionalValue("target", result.Target)
	if result.Text != nil {
		w.Key("targetText").String(result.Text.Text)
	}
	w.OptionalValue("source", result.Source)
	w.OptionalValue("environment", result.Environment)
	if result.Diff != nil {
		result.Diff.WriteJSONPatch(w.Key("diff"), false)
	}
	if query.Changes {
		writeChanges(w.Key("changes"), result.Changes)
	}
	result.Trace.WriteMembers(w, query.Timings)
}

func writeChanges(w *document.Writer, changes []patch.Change) {
	w.Open('[')
	for _, change := range changes {
		change.WriteMembers(w.Open('{'))
		w.Key("step").Int(change.Step)
		if change.TargetIndex != nil {
			w.Key("targetIndex").Int(*change.TargetIndex)
		}
		w.Close('}')
	}
	w.Close(']')
}
