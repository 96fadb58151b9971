package schema

import (
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// version is one version of a custom kind. It holds only text until it is used, since a catalog has many
// kinds that no request names.
type version struct {
	schema func() document.Value // with ObjectMeta
	nodes  func() []*node        // the root first
	rules  func() (*rules, error)
	bytes  int // once all of it has been used
}

func newVersion(vetted document.Value, patterns patterns) *version {
	text := vetted.String()
	v := &version{schema: sync.OnceValue(func() document.Value { return kube.WithObjectMeta(readOwn(text)).Freeze() })}
	v.nodes = sync.OnceValue(func() []*node { return reparse(v.schema(), patterns) })
	v.rules = sync.OnceValues(func() (*rules, error) { return newRules(v.schema(), v.nodes()) })
	return v
}

func (v *version) root() *node { return v.nodes()[0] }

// readOwn reads a text that this package wrote or embeds.
func readOwn(text string) document.Value {
	v, _, err := document.Reader{Limits: new(limit.Defaults())}.One(text, document.Unknown)
	if err != nil {
		panic(err)
	}
	return v
}

// check does what the API server does with a defaulted object: it drops unknown fields and validates the rest.
func (v *version) check(budget *limit.Budget, sent, defaulted document.Value) (Report, error) {
	p := pruner{sent: sent, kept: document.NewDraft(defaulted)}
	p.prune(v.root(), make(document.Path, 0, 16), defaulted)
	violations, err := v.validate(budget, p.kept.Value())
	if err != nil {
		return Report{}, err
	}
	return Report{Violations: ordered(violations), UnknownFields: p.unknown}, nil
}

func (v *version) validate(budget *limit.Budget, doc document.Value) ([]Violation, error) {
	c := checkDocument(budget, v.root(), doc, true)
	if c.done() || c.blocksCEL || c.overhead == 0 {
		return c.violations, c.err
	}
	rules, err := v.rules()
	if err != nil {
		return nil, err
	}
	broken, err := rules.run(budget, doc, c.overhead)
	return append(c.violations, broken...), err
}

// pruner drops the fields that a structural schema does not declare.
type pruner struct {
	sent    document.Value
	kept    document.Draft
	unknown []document.Path
}

func (p *pruner) prune(n *node, at document.Path, v document.Value) {
	if n == nil || !v.IsContainer() || n.properties == nil && n.additional == nil && n.items == nil && !n.closed {
		return
	}
	for i, item := range v.Items() {
		p.prune(n.items, append(at, document.Index(i)), item)
	}
	for key, value := range v.Members() {
		if child := n.child(document.Key(key)); child != nil || !n.closed {
			p.prune(child, under(at, key), value)
		} else {
			p.drop(under(at, key))
		}
	}
}

func (p *pruner) drop(path document.Path) {
	p.kept.Remove(path)
	if len(p.unknown) < fault.MaxFaults && p.sent.At(path).Exists() {
		p.unknown = append(p.unknown, slices.Clone(path))
	}
}
