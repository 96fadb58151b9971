package playground

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Changes takes the texts {expected, result}, and answers as /v1/compare does. Unlike that, it takes streams.
// It hides no secret, since the page shows both texts.
func Changes(ctx context.Context, s *service.Service, request document.Value, query wire.Query) (wire.Reply, error) {
	a := aids{limits: s.Limits(), permit: query.Permit}
	expected, err := a.documents(ctx, request, "expected")
	if err != nil {
		return wire.Reply{}, err
	}
	result, err := a.documents(ctx, request, "result")
	if err != nil {
		return wire.Reply{}, err
	}
	query.ShowSecrets = true
	comparison, err := s.Compare(ctx, service.CompareRequest{Before: expected, After: result}, query.Options)
	if err != nil {
		return wire.Reply{}, err
	}
	return wire.Reply{Write: func(w *document.Writer) { wire.WriteComparison(w, comparison) }}, nil
}

func (a aids) documents(ctx context.Context, request document.Value, field string) ([]document.Value, error) {
	text, err := a.text(ctx, request, field)
	if err != nil {
		return nil, err
	}
	documents, _, err := a.reader().All(text, document.Unknown)
	return documents, fault.Under("/"+field, err)
}
