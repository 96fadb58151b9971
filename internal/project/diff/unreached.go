package diff

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/coverage"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// unreached returns where a Composition has changed that no XR has got to. What is wholly new can harm no XR that
// does not get to it, and counts only withAdditions.
func (d *Differ) unreached(e *edit, withAdditions bool) []workspace.Place {
	if !e.old.Composition.Exists() || !e.new.Composition.Exists() {
		return nil
	}
	before := d.Old.linesOf(e.old.Composition)
	after := d.New.linesOf(e.new.Composition)
	places := before.lacking(after, func(unreachedArm) bool { return true })
	if len(places) == 0 {
		places = after.lacking(before, func(arm unreachedArm) bool { return withAdditions || before.unreached[arm.lines[0]] > 0 })
	}

	oldParts := d.Old.coverage.Parts(e.old.Composition)
	newParts := d.New.coverage.Parts(e.new.Composition)
	for _, part := range unusedAndLacking(oldParts, newParts) {
		if !isDead(part, e.old) {
			places = append(places, part.Locate(""))
		}
	}
	if withAdditions {
		for _, part := range unusedAndLacking(newParts, oldParts) {
			places = append(places, part.Locate(""))
		}
	}
	return places
}

// templateLines counts how often each line stands in a Composition's templates, and in their unreached branches.
type templateLines struct {
	all, unreached map[string]int
	arms           []unreachedArm
}

type unreachedArm struct {
	coverage.Arm
	lines []string
}

func (v *Version) linesOf(composition workspace.Document) templateLines {
	t := templateLines{all: map[string]int{}, unreached: map[string]int{}}
	texts := map[string][]string{} // by the file's name, or by the pointer of a text
	for _, f := range v.TemplatesOf(composition) {
		texts[f.Name] = codeLines(f.Text)
	}
	for i := range composition.Dig("spec", "pipeline").Items() {
		inline := composition.Part(document.Path{document.Key("spec"), document.Key("pipeline"), document.Index(i)}.Pointer()).Field("input").Field("inline")
		for _, text := range append(inline.Field("templates").Flatten(), inline.Field("template")) {
			texts[text.Pointer] = codeLines(text.Str())
		}
	}
	for _, lines := range texts {
		for _, line := range lines {
			t.all[line]++
		}
	}
	for _, arm := range v.coverage.Unreached(composition) {
		lines := texts[arm.Template.Pointer]
		if arm.File != "" {
			lines = texts[arm.File]
		}
		if arm.Last > len(lines) { // the template comes from the environment
			continue
		}
		lines = lines[arm.First-1 : arm.Last]
		t.arms = append(t.arms, unreachedArm{Arm: arm, lines: lines})
		for _, line := range lines {
			t.unreached[line]++
		}
	}
	return t
}

// lacking returns the first line of each unreached arm that counts, of those lines that the other version has fewer of.
func (t templateLines) lacking(other templateLines, counts func(unreachedArm) bool) []workspace.Place {
	isLacking := func(line string) bool {
		return line != "" && t.all[line] > other.all[line] && t.unreached[line] > other.unreached[line]
	}
	unchanged := map[string]int{}
	for _, arm := range other.arms {
		unchanged[arm.text()]++
	}
	var places []workspace.Place
	for _, arm := range t.arms {
		unchanged[arm.text()]--
		if i := slices.IndexFunc(arm.lines, isLacking); i >= 0 && unchanged[arm.text()] < 0 && counts(arm) {
			places = append(places, arm.Place(arm.First+i))
		}
	}
	return places
}

func (a unreachedArm) text() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(a.lines), func(line string) bool { return line == "" }), "\n")
}

// unusedAndLacking returns the patches and bases that had no effect, and that the other version does not have.
func unusedAndLacking(parts, others []coverage.Part) []workspace.Document {
	kept := map[digest]bool{}
	for _, other := range others {
		kept[essenceOfPart(other.Value)] = true
	}
	var found []workspace.Document
	for _, part := range parts {
		if !part.IsUsed && !kept[essenceOfPart(part.Value)] {
			found = append(found, part.Document)
		}
	}
	return found
}

// essenceOfPart leaves out what a migration to a pipeline has to spell out or spell otherwise.
func essenceOfPart(part document.Value) digest {
	if part.Get("kind").Exists() {
		return exactly(part)
	}
	sum := exactly(part.Get("fromFieldPath")).then(exactly(part.Get("toFieldPath").Or(part.Get("fromFieldPath")))).then(exactly(part.Get("combine")))
	for _, transform := range part.Get("transforms").Items() {
		settings := transform.Get(transform.Get("type").Str())
		if kind := settings.Get("type").Str(); kind == "Format" || kind == "Multiply" {
			settings = settings.Without("type")
		}
		sum = sum.then(exactly(settings))
	}
	return sum
}

// crossplaneFields are those that an XR may have beside what its XRD declares.
var crossplaneFields = []string{
	"crossplane", "claimRef", "compositionRef", "compositionSelector", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionUpdatePolicy", "resourceRefs", "writeConnectionSecretToRef", "publishConnectionDetailsTo", "environmentConfigRefs", "conditions",
}

// isDead reports whether a patch can have no effect in a cluster either: nothing uses its set, or it reads a field
// that the XRD does not have.
func isDead(patch workspace.Document, pairing project.Pairing) bool {
	if before, _, inSet := strings.Cut(patch.Pointer, "/patches/"); inSet && strings.Contains(before, "/patchSets/") {
		name := pairing.Composition.Part(strings.TrimPrefix(before, pairing.Composition.Pointer)).Get("name")
		if !strings.Contains(pairing.Composition.String(), `"patchSetName":`+name.String()) {
			return true
		}
	}
	from, _, _ := strings.Cut(patch.Get("fromFieldPath").Str(), "[")
	path := document.Keys(strings.Split(from, ".")...)
	readsXR := slices.Contains([]string{"", "FromCompositeFieldPath"}, patch.Get("type").Str())
	if !readsXR || len(path) < 2 || path[0].Key == "metadata" || slices.Contains(crossplaneFields, path[1].Key) {
		return false
	}
	apiVersion, _ := object.TypeOf(pairing.Composition.Dig("spec", "compositeTypeRef"))
	for i := 1; i < len(path); i++ {
		parent := project.SchemaOf(pairing.Definition, apiVersion, path[:i])
		if parent.Get("properties").Exists() && !parent.Get("x-kubernetes-preserve-unknown-fields").IsTrue() && !parent.Dig("properties", path[i].Key).Exists() {
			return true
		}
	}
	return false
}
