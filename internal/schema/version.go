package schema

import (
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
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
	v := &version{schema: sync.OnceValue(func() document.Value { return apply.WithObjectMeta(readOwn(text)).Freeze() })}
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
	var unknown []document.Path
	kept := prune(v.root(), defaulted, func(path document.Path, _ *node) {
		if len(unknown) < fault.MaxFaults && sent.At(path).Exists() {
			unknown = append(unknown, slices.Clone(path))
		}
	})
	violations, err := v.validate(budget, kept)
	if err != nil {
		return Report{}, err
	}
	return Report{Violations: ordered(violations), UnknownFields: unknown}, nil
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
