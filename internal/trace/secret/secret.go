// Package secret knows where in a document secrets stand, and marks them. From there the mark follows the value,
// and a report shows document.Value.Redacted. To show secrets is to mark none.
package secret

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Places are where secrets stand. The zero value has those of a Kubernetes Secret, at any depth of a document.
// It is immutable, and nil marks nothing.
type Places struct {
	rules   []Rule
	schemas func(doc document.Value) Rule // may be nil, and so may its result
}

// Rule is what a path or a schema says of one value and of what lies below it.
type Rule interface {
	// IsSecret reports whether the value is secret as a whole.
	IsSecret() bool
	// Below returns the rule for one of its children, or nil if no secret can be there.
	Below(segment document.Segment, child document.Value) Rule
}

// Compile returns the places of Secrets, and those that the field paths of a `redact` name. A fault's pointer
// is the index of its path.
func Compile(redact []string, limits *limit.Limits) (*Places, error) {
	places := &Places{}
	var faults fault.List
	for i, text := range redact {
		path, err := fieldpath.Parse(text, limits)
		faults.AddUnder("/"+strconv.Itoa(i), err)
		places.rules = append(places.rules, pathRule(path.WithWildcards().Segments()))
	}
	return places, faults.Err()
}

// WithSchemas adds the places that a document's schema gives it.
func (p *Places) WithSchemas(ruleOf func(doc document.Value) Rule) *Places {
	if p == nil {
		return nil
	}
	return &Places{rules: p.rules, schemas: ruleOf}
}

func (p *Places) rulesFor(doc document.Value) []Rule {
	if p.schemas == nil {
		return p.rules
	}
	if rule := p.schemas(doc); rule != nil {
		return append(slices.Clip(p.rules), rule)
	}
	return p.rules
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

// pathRule is what is left of a field path.
type pathRule []fieldpath.Segment

func (r pathRule) IsSecret() bool { return len(r) == 0 }

func (r pathRule) Below(segment document.Segment, child document.Value) Rule {
	first := &r[0]
	fits := first.Wildcard || first.Segment == segment
	if selector := first.Selector; selector != nil {
		fits = segment.IsIndex() && (selector.FieldOf(child).Text() == selector.Text || selector.MayHaveMeant(child))
	}
	if !fits {
		return nil
	}
	return r[1:]
}
