// Package provider plays the controllers of composed resources: it makes up what they would report. A value depends
// only on the resource's name, the field and what reads it, so two versions of a Composition see the same ones.
package provider

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// mark is in every text that is made up freely, so that it can be known in whatever is built from it.
const mark = "simulated"

// Provider remembers what it has made up for one render.
type Provider struct {
	budget   *limit.Budget
	madeUp   map[string]bool // scalars, as text
	ruledOut map[field]bool
}

type field struct{ resource, path string }

// New returns a provider that has made up nothing yet.
func New(budget *limit.Budget) *Provider {
	return &Provider{budget: budget, madeUp: map[string]bool{}, ruledOut: map[field]bool{}}
}

// Kind is what is known of a resource's kind and of who reads it. Any part may be missing.
type Kind struct {
	Definition     *schema.Schema
	Readers        *Readers
	CompositeShape *schema.Shape
	// IsRendered says that the resource is an XR whose status comes from its own Composition.
	IsRendered bool
}

var externalNamePath = document.Keys("metadata", "annotations", "crossplane.io/external-name")

// Report returns a resource as it is observed once it is ready. What it has already is kept.
func (p *Provider) Report(resource pipeline.Resource, kind Kind) (pipeline.Resource, error) {
	r := &report{Provider: p, Kind: kind, name: resource.Name, object: resource.Object}
	observations := kind.Readers.of(resource.Name)
	resource.ConnectionDetails = pipeline.WithDefaults(resource.ConnectionDetails, r.details(observations))
	if kind.IsRendered {
		return resource, p.budget.Work(len(observations))
	}
	made := withKubernetesFields(resource.Object)
	if made.Dig("spec", "forProvider").Exists() && !made.At(externalNamePath).IsSet() {
		made = made.WithAt(externalNamePath, r.keep(document.NewString(r.word("id"))))
	}
	status := pipeline.WithDefaults(resource.Object.Get("status"), r.status(made.Get("status"), observations))
	resource.Object = made.With("status", status.With("conditions", conditionsOf(made, observations)))
	return resource, cmp.Or(p.budget.Work(len(observations)+status.Size()), p.budget.Grow(0, r.count))
}

// MadeUp reports whether a value is or holds one that was made up.
func (p *Provider) MadeUp(v document.Value) bool {
	return v.Holds(func(part document.Value) bool { return !part.IsContainer() && p.madeUp[part.Text()] }) || IsMarked(v)
}

// IsMarked reports whether a value was made from a text that no one but this package would write.
func IsMarked(v document.Value) bool {
	return v.Holds(func(part document.Value) bool { return strings.Contains(strings.ToLower(part.Str()), mark) })
}

// RulesOut reports whether a field was asked of a resource whose kind cannot have it.
func (p *Provider) RulesOut(resource string, path document.Path) bool {
	return p.ruledOut[field{resource, path.String()}]
}

// report is the making of one resource's status.
type report struct {
	*Provider
	Kind
	name   string
	object document.Value
	count  int // of the values made
}

func (r *report) keep(v document.Value) document.Value {
	r.count++
	if !v.IsContainer() {
		r.madeUp[v.Text()] = true
	}
	return v
}

func (r *report) details(observations []pipeline.Observation) document.Value {
	var details document.Draft
	for _, seen := range observations {
		if seen.Detail != "" {
			details.Set(document.Keys(seen.Detail), pipeline.Base64(r.byName(seen.Detail).Text()))
		}
	}
	return details.Value()
}

// conditionsOf adds to a resource's own conditions those that say that it is ready.
func conditionsOf(obj document.Value, observations []pipeline.Observation) document.Value {
	conditions := slices.Clone(obj.At(object.ConditionsPath).Items())
	known := map[string]bool{}
	for _, c := range conditions {
		known[c.Get("type").Str()] = true
	}
	add := func(c document.Value) {
		if name := c.Get("type").Str(); name != "" && !known[name] {
			known[name] = true
			conditions = append(conditions, c)
		}
	}
	add(condition("Ready", "Available"))
	add(condition("Synced", "ReconcileSuccess"))
	for _, seen := range observations {
		if slices.Equal(seen.Path, object.ConditionsPath) {
			add(seen.Value)
		}
	}
	return document.NewArray(conditions...)
}

func condition(conditionType, reason string) document.Value {
	return document.NewObject(document.TextField("type", conditionType), document.TextField("status", "True"),
		document.TextField("reason", reason), document.TextField("lastTransitionTime", Time))
}

// Time is when all that is made up happened.
const Time = "2024-01-01T00:00:00Z"
