// Package kubernetes checks the field names and types of Kubernetes's built-in kinds. An API server checks much more.
package kubernetes

import (
	"cmp"
	"math"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Schema describes every built-in kind.
type Schema struct{}

// Root returns nil for a kind that is not built in.
func (Schema) Root(apiVersion, kind string) *shape.Part { return rootOf(apiVersion, kind) }

// Bytes is 0, since all requests share the types.
func (Schema) Bytes() int { return 0 }

// Check reports what an API server could not decode, and the fields that it would drop.
func (Schema) Check(budget *limit.Budget, _, doc document.Value) (report.Report, error) {
	c := checker{budget: budget}
	if err := c.check(rootOf(object.TypeOf(doc)), nil, doc); err != nil {
		return report.Report{}, err
	}
	found := report.Of(c.violations)
	found.UnknownFields = c.unknown
	return found, nil
}

type checker struct {
	budget     *limit.Budget
	violations []report.Violation
	unknown    []document.Path
}

func (c *checker) check(part *shape.Part, at document.Path, v document.Value) error {
	if part == nil || part == anything || !v.IsSet() || len(c.violations) >= fault.MaxFaults {
		return nil
	}
	if err := c.budget.Work(len(v.Text())); err != nil {
		return err
	}
	if message := mismatch(part, v); message != "" {
		c.violations = append(c.violations, report.Violation{Path: slices.Clone(at), Message: message})
		return nil
	}
	for i, item := range v.Items() {
		if err := c.check(part.Items, append(at, document.Index(i)), item); err != nil {
			return err
		}
	}
	for key, value := range v.Members() {
		path := append(at, document.Key(key))
		child := cmp.Or(part.Properties[key], part.Additional)
		if child == nil && len(c.unknown) < fault.MaxFaults {
			c.unknown = append(c.unknown, slices.Clone(path))
		}
		if err := c.check(child, path, value); err != nil {
			return err
		}
	}
	return nil
}

func mismatch(part *shape.Part, v document.Value) string {
	kind := v.Kind()
	if kind == document.Float && isWhole(v) { // kubectl sends 2.0 as 2
		kind = document.Integer
	}
	if !part.Kinds.Has(kind) {
		return report.WrongType((part.Kinds &^ null).String(), v.Kind())
	}
	if rule, found := scalarRules[part]; found && !rule.allows(v) {
		return rule.message
	}
	return ""
}

func isWhole(number document.Value) bool {
	f := number.Float()
	return f == math.Trunc(f) && math.Abs(f) < math.MaxInt64
}
