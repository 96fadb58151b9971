package crd

import (
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/pattern"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Version is one version of a kind. It holds its schema as text until it is used, since a request often brings
// many kinds and versions that it never names.
type Version struct {
	schema func() document.Value // with ObjectMeta
	root   func() *openapi.Node
	part   func() *shape.Part
	rules  func() (*rules, error)
	bytes  int // once all of it has been used
}

func newVersion(vetted document.Value, patterns *pattern.Set) *Version {
	text := vetted.String()
	v := &Version{}
	v.schema = sync.OnceValue(func() document.Value { return apply.WithObjectMeta(readOwn(text)).Freeze() })
	v.root = sync.OnceValue(func() *openapi.Node { return openapi.Reparse(v.schema(), dialect{}, patterns) })
	v.part = sync.OnceValue(func() *shape.Part { return v.root().Part() })
	v.rules = sync.OnceValues(func() (*rules, error) { return newRules(v.schema()) })
	return v
}

// Root returns what the version says of a whole document.
func (v *Version) Root() *shape.Part { return v.part() }

// readOwn reads a text that this package wrote or embeds.
func readOwn(text string) document.Value {
	v, _, err := document.Reader{Limits: new(limit.Defaults())}.One(text, document.Unknown)
	if err != nil {
		panic(err)
	}
	return v
}

// check does what the API server does with an object: it fills in defaults, drops unknown fields and validates the rest.
func (v *Version) check(budget *limit.Budget, custom *apply.Custom, _, sent document.Value) (report.Report, error) {
	defaulted, err := custom.WithDefaults(budget.Limits, sent)
	if err != nil {
		return report.Report{}, err
	}
	var unknown []document.Path
	kept := shape.Prune(v.Root(), defaulted, func(path document.Path, _ *shape.Part) {
		if len(unknown) < fault.MaxFaults && sent.At(path).Exists() {
			unknown = append(unknown, slices.Clone(path))
		}
	})
	violations, err := v.validate(budget, kept)
	if err != nil {
		return report.Report{}, err
	}
	found := report.Of(violations)
	found.UnknownFields = unknown
	return found, nil
}

func (v *Version) validate(budget *limit.Budget, doc document.Value) ([]report.Violation, error) {
	result, err := openapi.Check(budget, v.root(), doc)
	if err != nil || len(result.Violations) >= fault.MaxFaults || slices.ContainsFunc(result.Keywords, blocksRules) {
		return result.Violations, err
	}
	rules, err := v.rules()
	if err != nil {
		return nil, err
	}
	broken, err := rules.run(budget, doc)
	return append(result.Violations, broken...), err
}

// blocksRules reports whether a rule could not count on the types and sizes that it was compiled for once a
// keyword is broken.
func blocksRules(keyword string) bool {
	return slices.Contains([]string{"type", "format", "required", "enum", "maxLength", "maxItems", "maxProperties"}, keyword)
}
