package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Pairing is an XR or a claim, with all that its render needs.
type Pairing struct {
	Subject                 Subject
	Composition, Definition workspace.Document
	// CRDs also holds the XRDs of the XRs that the Composition may compose.
	CRDs, Functions []workspace.Document
	// Compositions and Definitions are those of the XRs that the Composition composes, at any depth.
	Compositions, Definitions []workspace.Document
	Required, Credentials     []workspace.Document
	Observed                  []workspace.Document
	Context                   Context

	selectors        selectors
	needsCredentials bool
	around           *surroundings // nil unless the pairing was found in a project, or is from Requiring
}

// ErrNoComposition says that a project has no Composition at all for a kind.
var ErrNoComposition = errors.New("no Composition")

// Pair finds the Composition for an XR or a claim: of those that Crossplane could select, the nearest to a place.
// Where several are as near, Crossplane may take any, and each gets a Pairing.
func (p *Project) Pair(resource workspace.Document, from workspace.Location) ([]Pairing, error) {
	kind := KindOf(resource.Value)
	xrd := p.XRDFor(kind, from)
	if xrd.Exists() {
		kind = DefinedKind(xrd.Value)
	}
	candidates := p.compositions.byKey[kind]
	if len(candidates) == 0 {
		return nil, fmt.Errorf("there is %w for %s", ErrNoComposition, kind)
	}
	selected, err := selectCompositions(resource.Value, xrd.Value, candidates)
	if err != nil {
		return nil, err
	}
	// Two folders may define one kind differently. Where neither path is nearer, take the XRD that the XR fits best.
	selected = withLowest(selected, func(c workspace.Document) int { return distanceBetween(from, c.File.Location).up })
	selected = withLowest(selected, func(c workspace.Document) int { return -distanceBetween(from, c.File.Location).alike })
	if len(selected) > 1 {
		selected = withLowest(selected, func(c workspace.Document) int { return countMismatches(resource.Value, p.XRDOf(c)) })
	}
	var pairings []Pairing
	for _, composition := range nearest(from, selected) {
		pairings = append(pairings, p.PairWith(resource, composition, from))
	}
	return pairings, nil
}

// MaySelect reports whether Crossplane could select a Composition for an XR or a claim.
func (p *Project) MaySelect(resource, composition workspace.Document) bool {
	_, err := selectCompositions(resource.Value, p.XRDOf(composition).Value, []workspace.Document{composition})
	return err == nil
}

// selectCompositions follows Crossplane: the XRD's enforced Composition, else the XR's reference, else its
// selector, else the XRD's default.
func selectCompositions(resource, xrd document.Value, candidates []workspace.Document) ([]workspace.Document, error) {
	field := func(name string) document.Value {
		return resource.Dig("spec", "crossplane", name).Or(resource.Dig("spec", name))
	}
	selector := field("compositionSelector")
	reference := xrd.Dig("spec", "enforcedCompositionRef").Or(field("compositionRef"))
	if !reference.IsSet() && !selector.IsSet() {
		reference = xrd.Dig("spec", "defaultCompositionRef")
	}
	if name := reference.Get("name").Str(); name != "" {
		return named(name, candidates)
	}
	selected := filter(candidates, func(c workspace.Document) bool { return hasLabels(c.Value, selector.Get("matchLabels")) })
	if len(selected) == 0 {
		return nil, fmt.Errorf("no Composition for %s has the labels %s", ComposedKind(candidates[0].Value).Kind, selector.Get("matchLabels"))
	}
	return selected, nil
}

func named(name string, candidates []workspace.Document) ([]workspace.Document, error) {
	selected := filter(candidates, func(c workspace.Document) bool { return object.Name(c.Value) == name })
	if len(selected) > 0 {
		return selected, nil
	}
	var names []string
	for _, candidate := range candidates {
		names = append(names, object.Name(candidate.Value))
	}
	hint := spelling.Hint(name, slices.Values(names))
	return nil, fmt.Errorf("no Composition for %s is named %q%s", ComposedKind(candidates[0].Value).Kind, name, hint)
}

func hasLabels(resource, labels document.Value) bool {
	for key, value := range labels.Members() {
		if !document.Equal(resource.At(object.LabelsPath).Get(key), value) {
			return false
		}
	}
	return true
}

// PairWith pairs an XR or a claim with a given Composition. The cluster is taken to hold the EnvironmentConfigs
// nearest to a place, and the other resources in the folder of the XR.
func (p *Project) PairWith(resource, composition workspace.Document, from workspace.Location) Pairing {
	pairing := p.pairings.Get(IDOf(composition), func() Pairing { return p.pairComposition(composition) })
	if !pairing.Definition.Exists() {
		if xrd := p.XRDFor(KindOf(resource.Value), from); IsClaim(resource.Value, xrd.Value) {
			pairing.Definition = xrd
		}
	}
	pairing.Subject = Subject{Document: resource, IsClaim: IsClaim(resource.Value, pairing.Definition.Value)}
	pairing.around = p.surroundingsOf(from, pairing.selectors)
	pairing.Required = pairing.around.required
	if pairing.needsCredentials {
		pairing.Credentials = pairing.around.credentials
	}
	return pairing
}

// pairComposition finds what a Composition needs for any XR.
func (p *Project) pairComposition(composition workspace.Document) Pairing {
	pairing := Pairing{
		Composition: composition,
		Definition:  p.XRDOf(composition),
		CRDs:        workspace.CompiledOnDemand(p.CRDsFor(composition)),
		Functions:   p.FunctionsNear(composition.File.Location),
	}
	p.addNested(&pairing, composition)
	all := append(slices.Clip(pairing.Compositions), composition)
	pairing.selectors = selectorsIn(all...)
	pairing.needsCredentials = slices.ContainsFunc(all, func(c workspace.Document) bool { return strings.Contains(c.SourceJSON(), `"credentials"`) })
	return pairing
}

// CRDsFor returns the definition nearest to a Composition of each kind that it may compose.
func (p *Project) CRDsFor(composition workspace.Document) []workspace.Document {
	home := composition.File.Location
	definitions := p.crds.nearestOfEach(home)
	for _, kind := range p.mentionedKinds(composition) {
		if xrd := p.XRDFor(kind, home); p.crds.byKey[kind] == nil {
			definitions = append(definitions, xrd)
		}
	}
	return definitions
}

// mentionedKinds returns the other kinds of XR and claim that a Composition's text names.
func (p *Project) mentionedKinds(composition workspace.Document) []GroupKind {
	text := p.TextOf(composition)
	var kinds []GroupKind
	for _, kind := range p.xrds.keys {
		if kind != ComposedKind(composition.Value) && strings.Contains(text, kind.Kind) && strings.Contains(text, kind.Group) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// addNested adds the Compositions and XRDs of the kinds that a Composition names, and of those that they name.
func (p *Project) addNested(pairing *Pairing, parent workspace.Document) {
	home := parent.File.Location
	for _, kind := range p.mentionedKinds(parent) {
		isListed := func(xrd workspace.Document) bool { return DefinedKind(xrd.Value) == kind }
		if p.compositions.byKey[kind] == nil || slices.ContainsFunc(pairing.Definitions, isListed) {
			continue
		}
		pairing.Definitions = append(pairing.Definitions, p.XRDFor(kind, home))
		var byName index[string]
		for _, composition := range p.compositions.byKey[kind] {
			byName.add(object.Name(composition.Value), composition)
		}
		for _, composition := range byName.nearestOfEach(home) {
			pairing.Compositions = append(pairing.Compositions, composition)
			p.addNested(pairing, composition)
		}
	}
}
