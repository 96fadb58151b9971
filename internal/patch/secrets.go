package patch

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// secretsOf returns where a document has secrets. given is the patch's schema for it, or nil.
func (r *run) secretsOf(doc document.Value, given *schema.Schema) *secret.Places {
	if r.ShowSecrets {
		return nil
	}
	return cmp.Or(r.Redact, secret.OfKubernetes).With(r.Kinds.SchemaFor(doc, given).SecretRule(doc))
}

// markInputs marks the source and the environment, which every target shares.
func (r *run) markInputs() {
	places := &r.scope.Secrets
	places[trace.Source] = r.secretsOf(r.Source, r.SourceSchema)
	places[trace.Environment] = r.secretsOf(document.Value{}, nil)
	r.Source = places[trace.Source].Mark(r.Source)
	r.Environment = places[trace.Environment].Mark(r.Environment)
}

// markTarget marks the target that is to be patched next.
func (r *run) markTarget(index int) {
	item := &r.targets.Items[index]
	places := r.secretsOf(item.Value, r.TargetSchema)
	r.scope.Secrets[trace.Target] = places
	item.Value = places.Mark(item.Value)
}
