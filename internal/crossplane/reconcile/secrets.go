package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// markSecrets marks the documents that the reconcile itself may report on. The pipeline marks what functions get.
func (r *Request) markSecrets() {
	r.Composite = r.Secrets.Mark(r.Composite)
	r.Claim = r.Secrets.Mark(r.Claim)
	r.Observed = slices.Clone(r.Observed)
	for i, obj := range r.Observed {
		r.Observed[i] = r.Secrets.Mark(obj)
	}
}

// markSecrets marks what a cluster has put in a secret's place, such as a default, or stringData as data.
func (result *Result) markSecrets(places *secret.Places) {
	result.Composite.Object = places.Mark(result.Composite.Object)
	for _, r := range result.Resources {
		r.Object = places.Mark(r.Object)
	}
}
