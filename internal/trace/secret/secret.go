// Package secret knows where in a document secrets stand, and marks them. From there the mark follows the value,
// and a report shows document.Value.Redacted. To show secrets is to mark none.
package secret

import (
	"context"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Places are where secrets stand. They always have those of a Kubernetes Secret, at any depth of a document.
// It is immutable, and nil marks nothing.
type Places struct {
	rules   []Rule
	schemas func(doc document.Value) Rule // may be nil, and so may its result
	others  *Places                       // those without the schemas
}

// Rule is what a path or a schema says of one value and of what lies below it.
type Rule interface {
	// IsSecret reports whether the value is secret as a whole.
	IsSecret() bool
	// Below returns the rule for one of its children, or nil if no secret can be there.
	Below(segment document.Segment, child document.Value) Rule
}

// Each path may be tried on every value of a document.
const mostPaths = 64

// OfKubernetes has only the places of a Secret.
var OfKubernetes = &Places{}

// Compile adds the places that a `redact` names. It is a list of field paths, or Absent.
func Compile(redact document.Value, limits *limit.Limits) (*Places, error) {
	if redact.Len() == 0 {
		return OfKubernetes, nil
	}
	if redact.Len() > mostPaths {
		return nil, fault.Invalid("", "redact may have %d paths at most; a wildcard or a parent covers many", mostPaths)
	}
	places := &Places{}
	var faults fault.List
	for i, text := range redact.Items() {
		path, err := fieldpath.ParseStrict(text.Str(), limits)
		if err == nil { // a path in another syntax would hide nothing
			err = path.CheckSyntax(limit.NewBudget(context.Background(), limits), document.Value{})
		}
		if err != nil {
			err = fault.Invalid("", "%v", err)
		}
		faults.AddUnder("/"+strconv.Itoa(i), err)
		places.rules = append(places.rules, pathRule(path.Segments()))
	}
	return places, faults.Err()
}

// WithSchemas adds the places that a document's schema gives it. ruleOf may be nil.
func (p *Places) WithSchemas(ruleOf func(doc document.Value) Rule) *Places {
	if p == nil || ruleOf == nil {
		return p
	}
	return &Places{rules: p.rules, schemas: ruleOf, others: p}
}

// For returns the places of one document, whose schema is then not looked up again.
func (p *Places) For(doc document.Value) *Places {
	switch {
	case p == nil || p.schemas == nil:
		return p
	case !doc.Exists():
		return p.others
	default:
		return p.others.With(p.schemas(doc))
	}
}

// With adds a rule, which may be nil.
func (p *Places) With(rule Rule) *Places {
	if p == nil || rule == nil {
		return p
	}
	return &Places{rules: append(slices.Clip(p.rules), rule)}
}

// Mark returns a document with its secrets marked. If it has none it is returned as it is.
func (p *Places) Mark(doc document.Value) document.Value {
	if p == nil {
		return doc
	}
	return markSecrets(markByRules(p.rulesFor(doc), doc))
}

// MarkAt marks a value as Mark would if it stood at a path of a document.
func (p *Places) MarkAt(doc document.Value, path document.Path, value document.Value) document.Value {
	if p == nil || len(path) == 0 {
		return p.Mark(value)
	}
	rules := p.rulesFor(doc)
	if len(rules) == 0 && !doc.HoldsSecret() && !mayEnterSecret(path) {
		return markSecrets(value)
	}
	for i, segment := range path {
		if doc.IsSecret() || anyIsSecret(rules) {
			return value.AsSecret()
		}
		if rule := ruleOfKind(doc); rule != nil {
			rules = append(slices.Clip(rules), rule)
		}
		doc = doc.Child(segment)
		if i == len(path)-1 {
			doc = value
		} else if !doc.IsContainer() {
			doc = emptyObject // as the write will make it
		}
		rules = below(rules, segment, doc)
	}
	return markSecrets(markByRules(rules, value))
}

var emptyObject = document.NewObject()

// MarkValues marks each value of credentials or connection details. Their keys are no secret.
func (p *Places) MarkValues(data document.Value) document.Value {
	if p == nil {
		return data
	}
	return data.MarkChildren(func(_ document.Segment, value document.Value) document.Value { return value.AsSecret() })
}

func markByRules(rules []Rule, v document.Value) document.Value {
	switch {
	case len(rules) == 0 || v.IsSecret():
		return v
	case anyIsSecret(rules):
		return v.AsSecret()
	}
	return v.MarkChildren(func(segment document.Segment, child document.Value) document.Value {
		return markByRules(below(rules, segment, child), child)
	})
}

func anyIsSecret(rules []Rule) bool { return slices.ContainsFunc(rules, Rule.IsSecret) }

func below(rules []Rule, segment document.Segment, child document.Value) []Rule {
	var found []Rule
	for _, rule := range rules {
		if next := rule.Below(segment, child); next != nil {
			found = append(found, next)
		}
	}
	return found
}
