package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// renaming finds that the XR's Composition is gone, where another would render it. A cluster has written the old
// name into the XR, and only an XRD that enforces another replaces that.
func (d *Differ) renaming(r renderings) []Change {
	before := r.old.Composition
	isEnforced := r.new.Definition.Dig("spec", "enforcedCompositionRef").IsSet()
	if r.old.Err != nil || isEnforced || d.New.namesake(before, d.Old).Exists() {
		return nil
	}
	remark := fmt.Sprintf("its Composition %q is gone; a new XR would get %q, but one that exists keeps the old name in its compositionRef",
		object.Name(before.Value), object.Name(r.new.Composition.Value))
	return []Change{r.change(Change{Kind: Breaking, Place: before.Locate("/metadata/name"), Remark: remark})}
}

// In two versions of one message, the places that it cites may differ.
var placesAndIndexes = regexp.MustCompile(`\S+:[0-9]+|\[[0-9]+\]`)

func withoutNumbers(message string) string { return placesAndIndexes.ReplaceAllString(message, "") }

// breakages returns the errors of the new render that the old one did not have. For an XR that had no render, those
// are only what the real function refuses.
func (d *Differ) breakages(r renderings) []Change {
	failures := slices.DeleteFunc(r.new.Errors(), d.New.Ignores)
	if r.old.First().Err != nil {
		failures = slices.DeleteFunc(failures, func(failure workspace.Located) bool { return failure.Code != fault.NotPortable })
	}
	if len(failures) == 0 {
		return nil
	}
	key := func(failure workspace.Located) string { return string(failure.Code) + withoutNumbers(failure.Message) }
	known := map[string]int{}
	if r.oldErr == nil {
		renamer := r.renamer()
		for _, failure := range r.old.Errors() {
			failure.Message = renamer.Replace(failure.Message)
			known[key(failure)]++
		}
	}
	var changes []Change
	for _, failure := range failures {
		known[key(failure)]--
		if known[key(failure)] >= 0 {
			continue
		}
		change := Change{Kind: Breaking, Place: failure.Place, Remark: failure.Text(true)}
		if doc, pointer := r.new.Origins.Split(failure.Pointer); isSubject(failure.Pointer) {
			change.Path = doc.PathTo(pointer)
			change.Before = d.New.service.MarkSecrets(doc.Value, r.old.Definition.Value, r.new.Definition.Value).At(change.Path)
			change.Place = cmp.Or(r.changeInXRD(change.Path), change.Place)
		}
		changes = append(changes, r.change(change))
	}
	return changes
}

func isSubject(pointer string) bool {
	field, _, _ := strings.Cut(strings.TrimPrefix(pointer, "/"), "/")
	return field == "composite" || field == "claim"
}
