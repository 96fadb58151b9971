package wire

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Compare answers a CompareRequest with a CompareReply.
func Compare(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
	if err := apispec.CheckEnvelope(s.Limits(), "CompareRequest", body); err != nil {
		return Reply{}, err
	}
	comparison, err := s.Compare(ctx, service.CompareRequest{
		Before: []document.Value{body.Get("before")},
		After:  []document.Value{body.Get("after")},
		Schema: body.Get("schema"),
		Redact: body.Get("redact"),
	}, query.Options)
	if err != nil {
		return Reply{}, err
	}
	if query.Format != service.JSONPatch && query.Format != service.MergePatch {
		return Reply{Write: func(w *document.Writer) { WriteComparison(w, comparison) }}, nil
	}
	patch, err := comparison.Patch(query.Format, s.Limits())
	if err != nil {
		return Reply{}, err
	}
	return Reply{Write: func(w *document.Writer) {
		w.Open('{').Key("equal").Bool(comparison.Equal()).Key("patch").Value(patch).Close('}')
	}}, nil
}

// WriteComparison writes {equal, changes}. A change in a stream also names its document.
func WriteComparison(w *document.Writer, comparison service.Comparison) {
	w.Open('{').Key("equal").Bool(comparison.Equal()).Key("changes").Open('[')
	for _, pair := range comparison {
		for change := range pair.Changes() {
			change.WriteMembers(w.Open('{').OptionalString("document", pair.Title))
			if w.Close('}').Overflowed() {
				return
			}
		}
	}
	w.Close(']').Close('}')
}
