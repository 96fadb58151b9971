package secret

import "github.com/patchbay-dev/patchbay/internal/document"

// kubectl apply keeps a copy of the whole object in this annotation.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// markSecrets marks the values of each Secret in v. One may lie at any depth: in a List, an admission request,
// or the manifest that a managed resource wraps.
func markSecrets(v document.Value) document.Value {
	if !v.IsContainer() || v.IsSecret() || !v.MayMention("Secret") {
		return v
	}
	if rule := ruleOfKind(v); rule != nil {
		return markByRules([]Rule{rule}, v)
	}
	return v.MarkChildren(func(_ document.Segment, child document.Value) document.Value { return markSecrets(child) })
}

// mayEnterSecret is a quick test for whether a path could lead to or through the values of a Secret.
func mayEnterSecret(path document.Path) bool {
	for _, segment := range path {
		switch segment.Key {
		case "data", "stringData", "annotations", "items":
			return true
		}
	}
	return path[len(path)-1].Key == "metadata"
}

func ruleOfKind(object document.Value) Rule {
	switch object.Get("kind").Str() {
	case "Secret":
		return inSecret
	case "SecretList":
		return inSecretList
	default:
		return nil
	}
}

// fields is a rule that goes by keys. The key * stands for any child, and no key at all for a secret.
type fields map[string]fields

var (
	inSecret = fields{
		"data":       {"*": {}},
		"stringData": {"*": {}},
		"metadata":   {"annotations": {lastApplied: {}}},
	}
	inSecretList = fields{"items": {"*": inSecret}}
)

// AsInSecret adds the places of a Secret, for one that does not say its kind.
func (p *Places) AsInSecret() *Places { return p.With(inSecret) }

func (f fields) IsSecret() bool { return len(f) == 0 }

func (f fields) Below(segment document.Segment, child document.Value) Rule {
	next, found := f[segment.Key]
	if !found {
		next, found = f["*"]
	}
	switch {
	case !found:
		return nil
	case next["*"] != nil && !child.IsContainer() && child.IsSet():
		return fields{} // data that is not the map it should be
	default:
		return next
	}
}
