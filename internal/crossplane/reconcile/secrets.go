package reconcile

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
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

// withoutSecretKey is for a fault of an object. It comes last, since faults are told apart by their pointers.
func withoutSecretKey(f fault.Fault, s *schema.Schema, obj document.Value) fault.Fault {
	path := obj.PathTo(f.Pointer)
	if shown := s.ShownPath(obj, path); !slices.Equal(shown, path) {
		f.Pointer = shown.Pointer()
		f.Message = strings.ReplaceAll(f.Message, path.String(), shown.String())
	}
	return f
}
