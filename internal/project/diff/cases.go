package diff

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/test"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// comparison is one XR, paired under each version. Where it has no Composition, there is an error instead.
type comparison struct {
	name           string
	old, new       project.Pairing
	oldErr, newErr error
	isDerived      bool
	isBrief        bool // only the first reconcile is rendered
}

// exampleCases takes each example of either version through both. One that was edited also goes from its old text
// under the old version to its new text under the new.
func (d *Differ) exampleCases() []comparison {
	var cases []comparison
	oldPlaces, newPlaces := d.Old.placesOfExamples(), d.New.placesOfExamples()
	newExamples := map[digest][]workspace.Document{}
	for _, example := range d.New.Examples() {
		newExamples[exactly(example.Value)] = append(newExamples[exactly(example.Value)], example)
	}
	oldExamples := map[examplePlace]workspace.Document{}
	isOld := map[digest]bool{}
	for i, example := range d.Old.Examples() {
		content := exactly(example.Value)
		oldExamples[oldPlaces[i]] = example
		isOld[content] = true
		place := d.New.counterpart(d.Old, example.File.Location)
		if twins := newExamples[content]; len(twins) == 1 {
			place = twins[0].File.Location // it may have moved, with what is beside it
		}
		cases = append(cases, d.casesFor(example, example, example.File.Location, place)...)
	}
	for i, example := range d.New.Examples() {
		if isOld[exactly(example.Value)] {
			continue
		}
		before, isEdited := oldExamples[newPlaces[i]]
		if !isEdited {
			before = example
		}
		cases = append(cases, d.casesFor(before, example, d.Old.counterpart(d.New, example.File.Location), example.File.Location)...)
	}
	return cases
}

// examplePlace is how an example is known after an edit.
type examplePlace struct {
	file, title string
	nth         int // among those of the file with that title, as several may share a generateName
}

func (v *Version) placesOfExamples() []examplePlace {
	var places []examplePlace
	earlier := map[examplePlace]int{}
	for _, example := range v.Examples() {
		first := examplePlace{file: strings.Join(v.within(example.File.Location), "/"), title: object.Title(example.Value)}
		places = append(places, examplePlace{file: first.file, title: first.title, nth: earlier[first]})
		earlier[first]++
	}
	return places
}

func (d *Differ) givenCases(report *Report) []comparison {
	var cases []comparison
	var uncomposed []workspace.Document
	for _, xr := range project.NameTwins(d.XRs) {
		if kind := project.KindOf(xr.Value); d.Old.Composes(kind) || d.New.Composes(kind) {
			xr, from := xr.Frozen(), xr.File.Location
			cases = append(cases, d.casesFor(xr, xr, d.Old.counterpart(d.New, from), d.New.counterpart(d.New, from))...)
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

// casesFor pairs an XR under both versions, as if it stood at a place in each.
func (d *Differ) casesFor(before, after workspace.Document, oldPlace, place workspace.Location) []comparison {
	olds, oldErr := d.Old.Pair(before, oldPlace)
	news, newErr := d.New.Pair(after, place)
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
		isNamesake := func(p project.Pairing) bool {
			return object.Name(p.Composition.Value) == object.Name(old.Composition.Value)
		}
		if i := slices.IndexFunc(news, isNamesake); i >= 0 {
			c.new = news[i]
		} else if kept := d.New.namesake(old.Composition, d.Old); kept.Exists() && d.New.MaySelect(after, kept) {
			c.new = d.New.PairWith(after, kept, place) // an XR stays with its Composition, though another is now nearer
		}
		cases = append(cases, c)
	}
	return cases
}

// testCases start from the observed resources that the new version's tests give.
func (d *Differ) testCases() []comparison {
	var cases []comparison
	for _, state := range test.States(d.New.service, d.New.Project) {
		xr := state.Subject.Frozen()
		from := state.Composition.File.Location
		for _, c := range d.casesFor(xr, xr, d.Old.counterpart(d.New, from), from) {
			c.name += " of " + state.Observed[0].Locate("").String()
			for _, side := range []*project.Pairing{&c.old, &c.new} {
				side.Observed = state.Observed
				side.Context = state.Context
				side.Required = slices.Concat(side.Required, state.Required)
				side.Credentials = slices.Concat(side.Credentials, state.Credentials)
			}
			cases = append(cases, c)
		}
	}
	return cases
}
