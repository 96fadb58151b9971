// Package preview renders an XR as `crossplane render` does, and gives the stream that it prints.
//
// That command runs one reconcile against a stand-in for a cluster, which prunes nothing and merges nothing. So its
// functions see a slightly different XR than a cluster's would, and it prints what is sent and not what is stored.
package preview

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// Result is a render that can be printed.
type Result struct {
	*reconcile.Result
	ownUID document.Value // of the XR as the user wrote it
}

// Render reconciles once as crossplane render would. It falls back on RenderInCluster for what that command cannot
// do: claims, classic Compositions, settling, and an XR that is paused or is being deleted.
func Render(ctx context.Context, s *service.Service, request service.RenderRequest, options service.Options) (*Result, error) {
	isPipeline := request.Composition.Dig("spec", "pipeline").IsSet() && request.Composition.Dig("spec", "mode").Str() != "Resources"
	if !isPipeline || request.Claim.IsSet() || options.Settle || options.Simulate || reconcile.StandsStill(request.Composite) {
		return RenderInCluster(ctx, s, request, options)
	}
	if err := check(request); err != nil {
		return nil, err
	}
	request.InStandIn = true
	return RenderInCluster(ctx, s, request, options)
}

// RenderInCluster reconciles as a cluster would, unless the request is for the stand-in. New resources still get the
// names that crossplane render gives them.
func RenderInCluster(ctx context.Context, s *service.Service, request service.RenderRequest, options service.Options) (*Result, error) {
	ownUID := request.Composite.At(object.UIDPath)
	request.Composite = withUID(request.Composite, request.Observed)
	result, err := s.Render(ctx, request, options)
	if err != nil {
		return nil, err
	}
	return &Result{Result: result, ownUID: ownUID}, nil
}

// withUID gives a new XR the uid that crossplane render would, since its resources' names come from it.
func withUID(xr document.Value, observed []document.Value) document.Value {
	isControlled := func(resource document.Value) bool { return object.Controller(resource).Exists() }
	name := object.Name(xr)
	if name == "" || xr.At(object.UIDPath).IsSet() || slices.ContainsFunc(observed, isControlled) {
		return xr
	}
	apiVersion, kind := object.TypeOf(xr)
	seed := apiVersion + ", Kind=" + kind + "\x00" + object.Namespace(xr) + "\x00" + name
	return xr.WithAt(object.UIDPath, document.NewString(uuid.NewSHA1(uuid.Nil, []byte(seed)).String()))
}
