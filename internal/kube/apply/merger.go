package apply

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Merger is a kube.Merger for the built-in kinds, and for the custom kinds that the function finds. The function
// returns nil for an object of any other kind.
type Merger func(object document.Value) *Custom

// Apply does a server-side apply.
func (find Merger) Apply(budget *limit.Budget, r kube.ApplyRequest) (kube.ApplyResult, error) {
	return ServerSide(budget, Request{Live: r.Live, Config: r.Config, Manager: r.Manager, Force: r.Force, Custom: find(r.Config)})
}

// StrategicMerge applies a strategic merge patch.
func (find Merger) StrategicMerge(budget *limit.Budget, target, patch document.Value) (kube.MergeResult, error) {
	return StrategicMerge(budget, target, patch, find(target))
}
