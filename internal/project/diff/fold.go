package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
)

// Fold is a change that one line makes to one field or resource, and the XRs that have it.
type Fold struct {
	Change      // as the first XR has it
	XRs         []string
	OtherValues bool // not all of them have the first one's values
}

// Folds returns the changes with those that XRs share as one, the gravest first.
func (r *Report) Folds() []*Fold {
	var folds []*Fold
	byKey := map[string]*Fold{}
	for _, change := range r.Changes {
		key := fmt.Sprint(change.Kind, change.ownName, change.subject, withoutIndexes(change.Path), change.Place, change.Before.Exists(), change.After.Exists())
		if change.Kind == Breaking {
			key = fmt.Sprint(change.Kind, withoutIndexes(change.Path), change.Place)
		}
		if change.Kind == Unchecked || change.subject != "" || change.Composition == "" {
			key += change.Remark
		}
		fold := byKey[key]
		if fold == nil {
			fold = &Fold{Change: change}
			byKey[key] = fold
			folds = append(folds, fold)
		}
		if last := len(fold.XRs) - 1; last < 0 || fold.XRs[last] != change.XR {
			fold.XRs = append(fold.XRs, change.XR)
		}
		sameValues := document.Equal(fold.Before, change.Before) && document.Equal(fold.After, change.After) && fold.Field == change.Field
		fold.OtherValues = fold.OtherValues || len(change.Path) > 0 && !sameValues
	}
	return folds
}

func withoutIndexes(path document.Path) document.Path {
	return slices.DeleteFunc(slices.Clone(path), document.Segment.IsIndex)
}

// Verdict says in one line what the new version does, as in "deletes 1 resource; looks like a rename". A resource
// of a Composition counts once, however many XRs have it.
func (r *Report) Verdict() string {
	affected := map[Kind]map[string]bool{}
	note := func(kind Kind, subject string) {
		if affected[kind] == nil {
			affected[kind] = map[string]bool{}
		}
		affected[kind][subject] = true
	}
	const renamed, status, composition, xrd Kind = "renamed", "status", "composition", "xrd"
	for _, change := range r.Changes {
		resource := change.Composition + "\x00" + change.Resource
		switch {
		case change.Kind == Unchecked:
			note(Unchecked, change.subject+change.Place.String())
		case change.Kind == Breaking:
			note(Breaking, change.XR)
		case change.subject != "" && change.Composition != "":
			note(composition, change.subject)
		case change.subject != "":
			note(xrd, change.subject)
		case change.Resource == "":
			note(status, change.XR)
		case change.Kind == Update && affected[Replace][resource]:
		default:
			note(change.Kind, resource)
		}
		if change.RenamedTo != "" {
			note(renamed, resource)
		}
	}

	var parts []string
	add := func(kind Kind, verb, noun string) {
		if count := len(affected[kind]); count > 0 {
			parts = append(parts, verb+" "+spelling.Count(count, noun))
		}
	}
	if count := len(affected[Unchecked]); count > 0 {
		parts = append(parts, "leaves "+spelling.Count(count, "change")+" unchecked")
	}
	add(Breaking, "breaks", "XR")
	add(Delete, "deletes", "resource")
	if count := len(affected[renamed]); count > 0 {
		parts = append(parts, renamesAmong(count, len(affected[Delete])))
	}
	add(Replace, "replaces", "resource")
	add(Create, "creates", "resource")
	add(Update, "updates", "resource")
	add(status, "changes the status of", "XR")
	add(composition, "updates", "Composition")
	add(xrd, "updates", "XRD")
	return cmp.Or(strings.Join(parts, "; "), "no changes")
}

func renamesAmong(renamed, deleted int) string {
	switch renamed {
	case deleted:
		return "looks like a rename"
	case 1:
		return "1 of them looks like a rename"
	default:
		return fmt.Sprintf("%d of them look like a rename", renamed)
	}
}

// Subject names what changes.
func (c Change) Subject() string {
	switch {
	case c.subject != "":
		return c.subject
	case c.Resource == "":
		return "the XR"
	case c.ResourceKind == "":
		return c.Resource
	default:
		return c.Resource + " (" + c.ResourceKind + ")"
	}
}

// Description says how it changes. It is empty where the kind says it all.
func (f *Fold) Description() string {
	var parts []string
	switch {
	case f.RenamedTo != "":
		parts = append(parts, fmt.Sprintf("looks like a rename to %q, but Crossplane deletes this one and creates another", f.RenamedTo))
	case f.Kind == Breaking || len(f.Path) == 0:
	case !f.Before.Exists() && !f.After.Exists():
		parts = append(parts, "moves "+f.Field)
	case !f.Before.Exists():
		parts = append(parts, fmt.Sprintf("adds %s: %s", f.Field, project.Abridged(f.After)))
	case !f.After.Exists():
		parts = append(parts, fmt.Sprintf("removes %s: %s", f.Field, project.Abridged(f.Before)))
	default:
		parts = append(parts, fmt.Sprintf("%s: %s -> %s", f.Field, project.Abridged(f.Before), project.Abridged(f.After)))
	}
	if f.Remark != "" {
		parts = append(parts, f.Remark)
	}
	return strings.Join(parts, "; ")
}

// Who names the first XR that has the change, and counts the others. It is empty for a change that is no XR's.
func (f *Fold) Who() string {
	who := f.XRs[0]
	if f.Derived.Exists() {
		who = "this derived " + object.Kind(f.Derived)
	}
	if len(f.XRs) > 1 {
		who += fmt.Sprintf(" and %d more", len(f.XRs)-1)
	}
	if f.OtherValues {
		who += ", with other values too"
	}
	return who
}

// DerivedYAML returns the lines of the first XR if that is a derived one, and only the first of a long one's.
func (f *Fold) DerivedYAML() []string {
	const mostLines = 30
	if !f.Derived.Exists() {
		return nil
	}
	text, _ := yaml.Append(nil, f.Derived.Redacted(), math.MaxInt)
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], fmt.Sprintf("# and %d more lines, which --output json has", len(lines)-mostLines))
	}
	return lines
}
