package held

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Review runs the Spec on the object of an admission request, with the rest of the request for its source. The result
// is nil for a request that the Spec has nothing to say to: a deletion, or an object that it does not select.
func (s *Spec) Review(ctx context.Context, request document.Value, options service.Options) (*patch.Result, error) {
	target := request.Get("object")
	if request.Get("operation").Str() == "DELETE" || !target.IsSet() || !s.selects(target, request.Get("namespace")) {
		return nil, nil
	}
	if old := request.Get("oldObject"); old.IsSet() {
		request = request.With("oldObject", s.Patch.MarkAsTarget(s.service.NewCall(ctx, service.Documents{}, options), old))
	}
	documents := s.Fixed
	documents.Target = target
	documents.Source = s.Fixed.Source.Or(request.Without("object"))
	selected := *s.Patch
	selected.Selectors = nil
	return s.service.RunPatch(ctx, &selected, documents, options)
}

// selects goes by the request's namespace where the object does not yet have one.
func (s *Spec) selects(target, namespace document.Value) bool {
	if object.Namespace(target) == "" && namespace.Str() != "" && object.Kind(target) != "Namespace" {
		target = target.WithAt(object.NamespacePath, namespace)
	}
	fits := func(selector patch.Selector) bool { return selector.Fits(target) }
	return len(s.Patch.Selectors) == 0 || slices.ContainsFunc(s.Patch.Selectors, fits)
}
