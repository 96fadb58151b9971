package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// edit is one Composition in both versions, and what the comparison has seen of it. Either may lack it.
type edit struct {
	old, new project.Pairing
	// isRewritten says that the Composition or its templates differ in more than comments, and isChanged that these,
	// its XRD or its EnvironmentConfigs do.
	isRewritten, isChanged bool
	isTouched              bool // anything at all differs that it renders with
	explorer               *explore.Explorer
	derived                []explore.XR

	isCompared, hasChanges, breaks bool
	hasBreaking                    bool               // some change is, even if every XR still renders
	obstacle                       *workspace.Located // what kept an XR from being compared, whatever it holds
	failure                        *workspace.Located // why the first XR was not compared
	stop                           *workspace.Located // why the first simulation ended early
	hasSettled                     bool               // one did not
	unfolds                        bool               // as in an outcome, for some XR
}

// edits pairs each Composition with the one of its name, or else with one that is new and of its kind.
func (d *Differ) edits() []*edit {
	var edits []*edit
	taken := map[project.ID]bool{}
	for _, old := range d.Old.Compositions {
		successor := d.New.namesake(old, d.Old)
		if !successor.Exists() {
			successor = d.New.likest(old, d.Old, d.newcomers(project.ComposedKind(old.Value)))
		}
		taken[project.IDOf(successor)] = true
		edits = append(edits, d.newEdit(old, successor))
	}
	for _, composition := range d.New.Compositions {
		if !taken[project.IDOf(composition)] {
			edits = append(edits, d.newEdit(d.Old.namesake(composition, d.New), composition))
		}
	}
	return edits
}

// newcomers returns the Compositions of a kind whose names the old version lacks.
func (d *Differ) newcomers(kind project.GroupKind) []workspace.Document {
	return slices.DeleteFunc(slices.Clone(d.New.CompositionsFor(kind)), func(c workspace.Document) bool { return d.Old.namesake(c, d.New).Exists() })
}

func (d *Differ) newEdit(before, after workspace.Document) *edit {
	e := &edit{old: d.Old.pairAlone(before), new: d.New.pairAlone(after)}
	e.isTouched = d.Old.inputsOf(e.old) != d.New.inputsOf(e.new)
	if e.isTouched {
		e.isRewritten = d.Old.essence(before) != d.New.essence(after)
		e.isChanged = e.isRewritten || essenceOfInputs(e.old) != essenceOfInputs(e.new)
	}
	return e
}

func (v *Version) pairAlone(composition workspace.Document) project.Pairing {
	if !composition.Exists() {
		return project.Pairing{}
	}
	return v.PairWith(workspace.Document{}, composition, composition.File.Location)
}

func (v *Version) essence(composition workspace.Document) digest {
	return inEssence(composition.Get("spec")) + exactly(composition.At(object.NamePath)) + essenceOfFiles(v.TemplatesOf(composition))
}

func essenceOfInputs(pairing project.Pairing) digest {
	sum := essenceOfXRD(pairing.Definition)
	for _, config := range pairing.SelectableEnvironments() {
		sum += exactly(config.Get("data")).then(exactly(config.At(object.LabelsPath))).then(exactly(config.At(object.NamePath)))
	}
	return sum
}

func essenceOfXRD(xrd workspace.Document) digest { return exactly(withoutProse(xrd.Get("spec"))) }

// composition is the new one, if there is one.
func (e *edit) composition() workspace.Document {
	if e.new.Composition.Exists() {
		return e.new.Composition
	}
	return e.old.Composition
}

// note takes in the outcome of an XR that the Composition is for, or that it ran for as a nested one.
func (e *edit) note(o outcome, isOwn bool) {
	e.isCompared = e.isCompared || o.compared && (isOwn || o.obstacle == nil)
	e.hasChanges = e.hasChanges || len(o.changes) > 0
	e.hasBreaking = e.hasBreaking || slices.ContainsFunc(o.changes, Change.isBreaking)
	e.breaks = e.breaks || o.fails
	e.unfolds = e.unfolds || o.unfolds
	e.hasSettled = e.hasSettled || o.compared && o.stop == nil
	e.stop = cmp.Or(e.stop, o.stop)
	if isOwn {
		e.obstacle = cmp.Or(e.obstacle, o.obstacle)
		e.failure = cmp.Or(e.failure, o.failure)
	}
}

// verdictOn returns the changes of a Composition itself, and says what of it was not compared.
func (d *Differ) verdictOn(e *edit) []Change {
	name := object.Name(e.composition().Value)
	var changes []Change
	unchecked := func(place workspace.Place, remark string) {
		changes = append(changes, Change{Kind: Unchecked, Composition: name, subject: "Composition " + name, Place: place, Remark: remark})
	}
	if e.old.Composition.Exists() && e.new.Composition.Exists() {
		before := d.Old.unseenCodeOf(e.old.Composition)
		after := d.New.unseenCodeOf(e.new.Composition)
		for _, function := range slices.Sorted(maps.Keys(after)) {
			if old, found := before[function]; found && old.digest != after[function].digest {
				unchecked(e.composition().Locate(""), after[function].why)
			}
		}
	}
	switch reason := cmp.Or(e.obstacle, e.failure); {
	case !e.isChanged:
	case e.obstacle != nil, !e.isCompared && reason != nil:
		unchecked(reason.Place, reason.Text(true))
	case !e.isCompared:
		unchecked(e.composition().Locate(""), "no XR uses it, and none could be derived from an XRD; add an example, or give one with --xrs")
	case e.isRewritten && !e.hasSettled:
		unchecked(e.stop.Place, e.stop.Message+"; a test can give the observed resources")
	case e.isRewritten && !e.breaks:
		for _, place := range d.unreached(e, false) {
			unchecked(place, "no XR reaches what has changed here; add an example or a test that does")
		}
	}
	return append(changes, d.refusalsOf(e)...)
}

// refusalsOf says why a cluster would not take or run the new Composition, where it did the old.
func (d *Differ) refusalsOf(e *edit) []Change {
	before := e.old.Composition
	after := e.new.Composition
	if !e.isTouched || !after.Exists() {
		return nil
	}
	changes := slices.Concat(d.newRefusals(before, after), d.lostFunctions(before, after), d.swappedFunctions(before, after), lostLabels(before, after))
	version := document.Keys("spec", "compositeTypeRef", "apiVersion")
	if object.Name(before.Value) == object.Name(after.Value) && before.Exists() && !document.Equal(before.At(version), after.At(version)) {
		changes = append(changes, Change{Kind: Breaking, Path: version, Before: before.At(version), After: after.At(version),
			Place: after.Locate(version.Pointer()), Remark: "a cluster refuses a change to compositeTypeRef, so the Composition must be made anew"})
	}
	for i := range changes {
		changes[i].XR = "any " + project.ComposedKind(after.Value).Kind
		changes[i].Composition = object.Name(after.Value)
		changes[i].subject = "Composition " + object.Name(after.Value)
	}
	return changes
}

// lostLabels finds those that a compositionSelector may name, though no example's does.
func lostLabels(before, after workspace.Document) []Change {
	var changes []Change
	for key, old := range before.At(object.LabelsPath).Members() {
		path := slices.Concat(object.LabelsPath, document.Keys(key))
		if !document.Equal(old, after.At(path)) {
			changes = append(changes, Change{Kind: Update, Path: path, Before: old, After: after.At(path),
				Place: after.Locate(path.Pointer()), Remark: "a new XR that selects by the old label no longer finds it"})
		}
	}
	return changes
}

// newRefusals says why a cluster would refuse a manifest, but for what it would refuse of the old one too.
func (d *Differ) newRefusals(before, after workspace.Document) []Change {
	refusals := project.Refusals(d.New.service.Limits(), after)
	if len(refusals) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, refusal := range project.Refusals(d.Old.service.Limits(), before) {
		known[withoutNumbers(refusal.Message)] = true
	}
	var changes []Change
	for _, refusal := range refusals {
		if !known[withoutNumbers(refusal.Message)] && !d.New.Ignores(refusal) {
			changes = append(changes, Change{Kind: Breaking, Place: refusal.Place, Remark: refusal.Message})
		}
	}
	return changes
}
