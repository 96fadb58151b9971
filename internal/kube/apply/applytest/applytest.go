// Package applytest makes random histories of writes to an object,
// and compares the results, leaving out what may differ between two API servers.
package applytest

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// WidgetCRD defines example.org's Widget, in v1 and v2, with every list and map type.
//
//go:embed widget.yaml
var WidgetCRD string

// Verb is a way to write to an object.
type Verb string

// The verbs.
const (
	Apply      Verb = "apply"
	ForceApply Verb = "force apply"
	Update     Verb = "update" // by a merge patch
	Forget     Verb = "forget" // clears managedFields
)

// Write is one step of a history.
type Write struct {
	Verb    Verb
	Manager string
	Body    document.Value
}

func (w Write) String() string { return fmt.Sprintf("%s by %s: %s", w.Verb, w.Manager, w.Body) }

// Subject is the object that a history is about.
type Subject struct {
	APIVersions []string // each write draws one, so a repeated one is more likely
	Kind, Name  string
	Spec        document.Value // the schema to draw specs from
}

// Widget is a subject of WidgetCRD, which is passed as crd.
func Widget(crd document.Value, name string) Subject {
	spec := crd.Dig("spec", "versions").Item(0).Dig("schema", "openAPIV3Schema", "properties", "spec")
	mostlyV1 := []string{"example.org/v1", "example.org/v1", "example.org/v1", "example.org/v2"}
	return Subject{APIVersions: mostlyV1, Kind: "Widget", Name: name, Spec: spec}
}

// verbs is what a write draws from. Each verb is repeated by how likely it should be.
var verbs = slices.Concat(slices.Repeat([]Verb{Apply, Apply, ForceApply, ForceApply, ForceApply, Update}, 5), []Verb{Forget})

// History returns writes by three managers. The same seed gives the same writes.
func (s Subject) History(seed uint64, length int) []Write {
	g := generator{rand.New(rand.NewPCG(seed, 0))} //nolint:gosec // it has to repeat
	// Managers write to the same field more often when they keep to a few.
	spec := s.Spec.With("properties", g.someMembers(s.Spec.Get("properties"), 2+g.IntN(4)))
	writes := make([]Write, length)
	lastBody := map[string]document.Value{} // by manager
	for i := range writes {
		w := Write{Verb: pick(g, verbs...), Manager: pick(g, "alice", "bob", "carol"), Body: g.resource(s, spec)}
		if before := lastBody[w.Manager]; before.Exists() && g.oneIn(3) {
			// The manager sends its last body again, with at most one field changed.
			change := g.someMembers(w.Body.Get("spec"), g.IntN(2))
			w.Body = before.With("spec", Updated(before.Get("spec"), change))
		}
		writes[i] = w
		lastBody[w.Manager] = w.Body
	}
	return writes
}

// normalized returns an object without what only a live server can fill in, and with managedFields keyed by owner.
func normalized(object document.Value) document.Value {
	owners := document.NewObject()
	for _, entry := range object.Dig("metadata", "managedFields").Items() {
		owner := entry.Get("manager").Str() + " " + entry.Get("operation").Str() + " " + entry.Get("apiVersion").Str()
		owners = owners.With(owner, entry.Without("time"))
	}
	metadata := object.Get("metadata").Without("uid", "resourceVersion", "generation", "creationTimestamp")
	return object.With("metadata", metadata.With("managedFields", owners))
}

// Differences lists how got differs from want, once both are normalized. It is empty if they agree.
func Differences(got, want document.Value) string {
	var lines strings.Builder
	for change := range compare.Values(normalized(want), normalized(got), nil).Changes() {
		fmt.Fprintf(&lines, "%s %s: got %s, want %s\n", change.Op, change.Field, describe(change.After), describe(change.Before))
	}
	return lines.String()
}

func describe(v document.Value) string {
	if !v.Exists() {
		return "nothing"
	}
	return v.String()
}

// Outcome sums up how an apply ended, in a form that can be compared.
func Outcome(refused bool, conflicts []fault.FieldConflict) string {
	switch {
	case len(conflicts) > 0:
		lines := make([]string, len(conflicts))
		for i, c := range conflicts {
			lines[i] = c.Manager + " " + c.Path
		}
		slices.Sort(lines)
		return "conflict: " + strings.Join(lines, ", ")
	case refused:
		return "refused"
	default:
		return "applied"
	}
}

// Updated returns what an Update with this body makes of an object.
func Updated(object, body document.Value) document.Value {
	if body.Kind() == document.Null {
		return document.Value{}
	}
	if body.Kind() != document.Object {
		return body
	}
	if object.Kind() != document.Object {
		object = document.NewObject()
	}
	for key, value := range body.Members() {
		object = object.With(key, Updated(object.Get(key), value))
	}
	return object
}
