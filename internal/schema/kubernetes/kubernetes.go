// Package kubernetes checks the field names and types of Kubernetes's built-in kinds, and on request some of their rules.
package kubernetes

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/kubernetes/rules"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Schema describes every built-in kind, or just one.
type Schema struct {
	apiVersion, kind string // empty for every kind
	// WithRules holds a document to the package rules too, which a part of a manifest would not pass.
	WithRules bool
}

// ForKind returns the schema of one kind, such as apps/v1/Deployment, and false if that is not built in.
func ForKind(name string) (Schema, bool) {
	apiVersion, kind := path.Split(strings.Clone(name))
	s := Schema{apiVersion: strings.TrimSuffix(apiVersion, "/"), kind: kind}
	return s, rootOf(s.apiVersion, s.kind) != nil
}

// Root returns nil for a kind that is not built in. With no kind, it returns what they all share.
func (s Schema) Root(apiVersion, kind string) *shape.Part {
	switch {
	case s.kind != "":
		return rootOf(s.apiVersion, s.kind)
	case kind == "":
		return anyResource()
	default:
		return rootOf(apiVersion, kind)
	}
}

// Bytes is 0, since all requests share the types.
func (Schema) Bytes() int { return 0 }

// Check reports what an API server could not decode, and the fields that it would drop.
func (s Schema) Check(budget *limit.Budget, old, doc document.Value) (report.Report, error) {
	apiVersion, kind := object.TypeOf(doc)
	switch {
	case s.kind != "" && kind != s.kind:
		return report.Mismatch("kind", []string{s.kind}), nil
	case s.kind != "" && apiVersion != s.apiVersion:
		return report.Mismatch("apiVersion", []string{s.apiVersion}), nil
	case kind == "":
		return missing("kind"), nil
	case apiVersion == "":
		return missing("apiVersion"), nil
	}
	c := checker{budget: budget}
	if err := c.check(rootOf(apiVersion, kind), make(document.Path, 0, 16), doc); err != nil {
		return report.Report{}, err
	}
	if s.WithRules && len(c.violations) == 0 {
		if err := budget.Charge(limit.AppliedValue, old.Count()+doc.Count()); err != nil {
			return report.Report{}, err
		}
		c.violations = rules.Check(old, doc)
	}
	found := report.Of(c.violations)
	found.UnknownFields = c.unknown
	return found, nil
}

func missing(key string) report.Report {
	return report.Of([]report.Violation{{Path: document.Keys(key), Message: "must be a string that is not empty"}})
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
		inside := append(at, document.Key(key)) //nolint:gocritic // siblings share the array, and a path is copied where it is kept
		child := cmp.Or(part.Properties[key], part.Additional)
		if child == nil && len(c.unknown) < fault.MaxFaults {
			c.unknown = append(c.unknown, slices.Clone(inside))
		}
		if err := c.check(child, inside, value); err != nil {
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
