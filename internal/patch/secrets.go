package patch

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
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
	if item.IsInSecretList {
		places = places.AsInSecret()
	}
	r.scope.Secrets[trace.Target] = places
	item.Value = places.Mark(item.Value)
}

// MarkAsTarget marks the secrets of a document that is another version of a target.
func (p *Patch) MarkAsTarget(call Call, doc document.Value) document.Value {
	r := run{Patch: p, Call: call}
	return r.secretsOf(doc, p.TargetSchema).Mark(doc)
}

// markOldValues marks what the target held before the steps showed it to be secret: a string with a document in it
// that has one, and a value that was taken away to where one stands.
func (r *run) markOldValues(changes []compare.Change) {
	written := secret.Values{}
	for _, change := range changes {
		written.Add(change.After)
	}
	for i := range changes {
		change := &changes[i]
		change.Before = r.scope.SecretTexts.Mark(change.Before)
		if change.Op == document.OpRemove {
			change.Before = written.Mark(change.Before)
		}
	}
}
