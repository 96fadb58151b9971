package crd

import (
	"slices"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/limit"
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
	// structure tells rules the types of values.
	structure func() (*structural.Structural, error)
	rules     *ruleTree // nil if it has none
	bytes     int       // once all of it has been used
}

func newVersion(vetted document.Value, patterns *pattern.Set) *Version {
	text := vetted.String()
	v := &Version{}
	v.schema = sync.OnceValue(func() document.Value { return apply.WithObjectMeta(document.FromJSON(text)).Freeze() })
	v.root = sync.OnceValue(func() *openapi.Node { return openapi.Reparse(v.schema(), dialect{}, patterns) })
	v.part = sync.OnceValue(func() *shape.Part { return v.root().Part() })
	v.structure = sync.OnceValues(func() (*structural.Structural, error) { return toStructural(v.schema()) })
	return v
}

// check does what the API server does with an object: it fills in defaults, drops unknown fields and validates the rest.
func (v *Version) check(budget *limit.Budget, custom *apply.Custom, old, sent document.Value) (report.Report, error) {
	var unknown []document.Path
	doc, err := v.asStored(budget, custom, sent, func(path document.Path, _ *shape.Part) {
		if len(unknown) < fault.MaxFaults && sent.At(path).Exists() {
			unknown = append(unknown, slices.Clone(path))
		}
	})
	if err != nil {
		return report.Report{}, err
	}
	result, err := openapi.Check(budget, v.root(), doc)
	if err != nil {
		return report.Report{}, err
	}
	violations := result.Violations
	if v.rules != nil && len(violations) < fault.MaxFaults && !slices.ContainsFunc(result.Keywords, blocksRules) {
		broken, err := v.checkRules(budget, custom, old, doc)
		if err != nil {
			return report.Report{}, err
		}
		violations = append(violations, broken...)
	}
	found := report.Of(violations)
	found.UnknownFields = unknown
	return found, nil
}

// asStored returns a document with its defaults, and without the fields that the version does not declare.
func (v *Version) asStored(
	budget *limit.Budget, custom *apply.Custom, doc document.Value, dropped func(document.Path, *shape.Part),
) (document.Value, error) {
	if err := budget.Charge(limit.CopiedValue, doc.Count()); err != nil {
		return doc, err
	}
	defaulted, err := custom.WithDefaults(budget.Limits, doc)
	if err != nil {
		return doc, err
	}
	return shape.Prune(v.part(), defaulted, dropped), nil
}

func (v *Version) checkRules(budget *limit.Budget, custom *apply.Custom, old, doc document.Value) ([]report.Violation, error) {
	structure, err := v.structure()
	if err != nil {
		return nil, err
	}
	if err := budget.Charge(limit.CopiedValue, doc.Count()); err != nil {
		return nil, err
	}
	root := subject{value: doc, schema: newValueSchema(budget, structure), self: document.ToAny(doc)}
	if isSameType(old, doc) {
		stored, err := v.asStored(budget, custom, old, func(document.Path, *shape.Part) {})
		if err != nil {
			return nil, err
		}
		root.old = document.ToAny(stored)
	}
	c := ruleChecker{budget: budget}
	c.check(v.rules, root)
	return c.violations, budget.Err()
}

func isSameType(a, b document.Value) bool {
	return a.Get("apiVersion").Str() == b.Get("apiVersion").Str() && a.Get("kind").Str() == b.Get("kind").Str()
}

// blocksRules reports whether a rule could not count on the types and sizes that it was compiled for once a
// keyword is broken.
func blocksRules(keyword string) bool {
	return slices.Contains([]string{"type", "format", "required", "enum", "maxLength", "maxItems", "maxProperties"}, keyword)
}
