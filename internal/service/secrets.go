package service

import (
	"context"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// Secrets returns where secrets stand in a request with no `redact`. It is nil if they are to be shown.
func (s *Service) Secrets(options Options) *secret.Places {
	if s.showSecrets || options.ShowSecrets {
		return nil
	}
	return secret.OfKubernetes
}

// MarkSecrets marks those of an XR or a claim that a report is to show. An XRD that does not compile marks none.
func (s *Service) MarkSecrets(xr document.Value, xrds ...document.Value) document.Value {
	places := s.Secrets(Options{})
	for _, xrd := range xrds {
		compiled, _ := s.schema(s.newBudget(context.Background(), Options{}), xrd, "")
		places = places.With(compiled.SecretRule(xr))
	}
	return places.Mark(xr)
}

// secrets adds the paths of a request's `redact`, which may be Absent.
func (s *Service) secrets(redact document.Value, options Options) (*secret.Places, error) {
	places, err := secret.Compile(redact, s.limits)
	if s.Secrets(options) == nil {
		places = nil
	}
	return places, fault.Under("/redact", err)
}

// secretRule finds a document's rule in an XRD, which may be nil, or else in the definition of its kind.
func (d *definitions) secretRule(xrd *schema.Schema) func(document.Value) secret.Rule {
	if xrd == nil && d.known == nil && d.finder == nil && d.service.catalog == nil {
		return nil
	}
	return func(doc document.Value) secret.Rule {
		apiVersion, kind := object.TypeOf(doc)
		switch {
		case xrd.Describes(apiVersion, kind):
			return xrd.SecretRule(doc)
		case kind == "" || d.finder != nil && !d.mayHaveSecrets(apiVersion, kind):
			return nil
		default:
			return d.find(apiVersion, kind).SecretRule(doc)
		}
	}
}

// mayHaveSecrets spares a render that needs no CRD from compiling those of its finder.
func (d *definitions) mayHaveSecrets(apiVersion, kind string) bool {
	group, _, _ := strings.Cut(apiVersion, "/")
	key := groupKind{group, kind}
	if _, isCompiled := d.known[key]; isCompiled {
		return true
	}
	may, asked := d.hasPasswords[key]
	if !asked {
		source, _, err := d.finder(group, kind)
		may = err == nil && (!source.Exists() || source.MayMention("password"))
		if d.hasPasswords == nil {
			d.hasPasswords = map[groupKind]bool{}
		}
		d.hasPasswords[key] = may
	}
	return may
}
