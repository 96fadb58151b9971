package diff

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// comparison is one XR, paired under each version. Where it has no Composition, there is an error instead.
type comparison struct {
	name           string
	old, new       project.Pairing
	oldErr, newErr error
}

// exampleCases takes each example of either version through both. One that was edited also goes from its old text
// under the old version to its new text under the new.
func (d *Differ) exampleCases() []comparison {
	var cases []comparison
	oldExamples := map[string][]workspace.Document{}
	for _, example := range d.Old.Examples() {
		title := object.Title(example.Value)
		oldExamples[title] = append(oldExamples[title], example)
		cases = append(cases, d.casesFor(example, example, d.Old)...)
	}
	for _, example := range d.New.Examples() {
		sameTitle := oldExamples[object.Title(example.Value)]
		isUnchanged := func(old workspace.Document) bool { return document.Equal(old.Value, example.Value) }
		if slices.ContainsFunc(sameTitle, isUnchanged) {
			continue
		}
		before := example
		for _, old := range sameTitle {
			if slices.Equal(d.Old.within(old.File.Location), d.New.within(example.File.Location)) {
				before = old
			}
		}
		cases = append(cases, d.casesFor(before, example, d.New)...)
	}
	return cases
}

func (d *Differ) givenCases(report *Report) []comparison {
	var cases []comparison
	var uncomposed []workspace.Document
	for _, xr := range d.XRs {
		if kind := project.KindOf(xr.Value); d.Old.Composes(kind) || d.New.Composes(kind) {
			cases = append(cases, d.casesFor(xr.Frozen(), xr.Frozen(), d.New)...)
		} else {
			uncomposed = append(uncomposed, xr)
		}
	}
	if len(uncomposed) > 0 {
		report.notef(uncomposed[0].Locate(""),
			"left out %s, starting with this one, of a kind that neither version composes", spelling.Count(len(uncomposed), "resource"))
	}
	return cases
}

// casesFor pairs an XR under both versions. home is the version that after is read from.
func (d *Differ) casesFor(before, after workspace.Document, home Version) []comparison {
	olds, oldErr := d.Old.Pair(before, d.Old.counterpart(home, after.File.Location))
	news, newErr := d.New.Pair(after, d.New.counterpart(home, after.File.Location))
	base := comparison{name: object.Title(after.Value), oldErr: oldErr, newErr: newErr}
	base.old.Subject.Document = before
	base.new.Subject.Document = after
	if newErr == nil {
		base.new = news[0]
	}
	if oldErr != nil {
		return []comparison{base}
	}
	var cases []comparison
	for _, old := range olds {
		c := base
		c.old = old
		for _, candidate := range news {
			if object.Name(candidate.Composition.Value) == object.Name(old.Composition.Value) {
				c.new = candidate
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// exploredCases derives XRs from the old XRDs, since those are the XRs that can be in a cluster.
func (d *Differ) exploredCases(report *Report) []comparison {
	if d.Explore == nil {
		return nil
	}
	derived := workspace.Map(d.Progress, "deriving XRs", d.Old.Compositions, func(composition workspace.Document) []explore.XR {
		explorer, err := d.Old.Explorer(d.Service.Limits(), composition, *d.Explore)
		if err != nil || explorer == nil {
			return nil
		}
		return explorer.XRs()
	})
	var cases []comparison
	for i, composition := range d.Old.Compositions {
		if len(derived[i]) == 0 {
			report.notef(composition.Locate(""),
				"derived no XR for Composition %q: its XRD is missing or invalid, or accepts none that was tried", object.Name(composition.Value))
		}
		before := d.Old.PairWith(workspace.Document{}, composition, composition.File.Location)
		after, err := d.successor(composition)
		slices.SortStableFunc(derived[i], func(a, b explore.XR) int { return a.Count() - b.Count() })
		for _, xr := range derived[i] {
			subject := workspace.Document{Value: xr.Value}
			name := fmt.Sprintf("%s (%s)", object.Kind(xr.Value), xr.About)
			cases = append(cases, comparison{name: name, old: before.WithSubject(subject), new: after.WithSubject(subject), newErr: err})
		}
	}
	return cases
}

// successor pairs the new version of an old Composition: the one of its name, or else the nearest of its kind.
func (d *Differ) successor(old workspace.Document) (project.Pairing, error) {
	place := d.New.counterpart(d.Old, old.File.Location)
	xr := old.Dig("spec", "compositeTypeRef")
	byName := xr.WithAt(document.Keys("spec", "compositionRef", "name"), old.At(object.NamePath))
	pairings, err := d.New.Pair(workspace.Document{Value: byName}, place)
	if err != nil {
		pairings, err = d.New.Pair(workspace.Document{Value: xr}, place)
	}
	if err != nil {
		return project.Pairing{}, err
	}
	return pairings[0], nil
}
