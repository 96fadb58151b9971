package engine

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
)

// maxLookAlikeWork bounds the bytes of keys that a request compares, so that thousands of missing fields
// beside 100,000 keys stay cheap. Past it only small containers are searched.
const (
	maxLookAlikeWork = 32 << 20
	smallObjectBytes = 2 << 10
	workPerChild     = 32
)

// hint is a guess at what the author of a path meant, as the end of a message about that path.
type hint struct {
	message string
	detail  string // may quote a document
	isGuess bool   // the path may well be right as it is
}

func (h hint) severity() fault.Severity {
	if h.isGuess {
		return fault.SeverityInfo
	}
	return fault.SeverityWarning
}

func didYouMean(path string) hint { return hint{message: fmt.Sprintf("; did you mean %.300s?", path)} }

func (h hint) isEmpty() bool { return h.message == "" }

func (r *Run) maySearch(container document.Value) bool {
	return r.lookAlikeWork <= maxLookAlikeWork || container.Size() <= smallObjectBytes
}

// findTypo looks for a mistake that is very likely why a path finds nothing.
func (r *Run) findTypo(root document.Value, path fieldpath.Path, lookup fieldpath.Lookup) hint {
	missing := path.Segments()[lookup.Found]
	if missing.Selector != nil {
		return r.findSelectorTypo(path, lookup)
	}
	if missing.IsIndex() {
		return hint{}
	}
	if key, found := r.findLookAlike(missing.Key, lookup.Parent); found {
		return didYouMean(path.Respell(lookup.Found, key))
	}
	if found := findDottedKey(root, path); !found.isEmpty() {
		return found
	}
	return findDottedLabel(path, lookup.Found)
}

// findTypoOrMisfit is findTypo for a path that may have wildcards, and that passes over what it does not fit.
func (r *Run) findTypoOrMisfit(root document.Value, path fieldpath.Path, lookup fieldpath.Lookup) hint {
	switch missing := path.Segments()[lookup.Found]; {
	case missing.Wildcard:
		return hint{}
	case missing.Container() == document.Object && len(lookup.Parent.Items()) > 0:
		return didYouMean(path.IntoItems(lookup.Found))
	}
	if found := findDottedKeyIn(lookup.Parent, path, lookup.Found); !found.isEmpty() {
		return found
	}
	return r.findTypo(root, path, lookup)
}

func (r *Run) findLookAlike(missing string, object document.Value) (string, bool) {
	if !r.maySearch(object) {
		return "", false
	}
	for key := range object.Keys() {
		r.lookAlikeWork += len(key)
		if spelling.LooksAlike(missing, key) {
			return shownKey(object, key), true
		}
	}
	return "", false
}

// findSelectorTypo looks among the items of an array for the one that a selector with no match was meant to pick.
func (r *Run) findSelectorTypo(path fieldpath.Path, lookup fieldpath.Lookup) hint {
	if !r.maySearch(lookup.Parent) {
		return hint{}
	}
	selector := path.Segments()[lookup.Found].Selector
	for i, item := range lookup.Parent.Items() {
		field := selector.FieldOf(item)
		if field.IsSecret() {
			continue
		}
		r.lookAlikeWork += workPerChild + len(field.Text())
		if spelling.LooksAlike(selector.Text, field.Str()) {
			return hint{
				message: fmt.Sprintf("; item %d is spelt almost so", i),
				detail:  fmt.Sprintf("did you mean %.300s?", path.WithSelector(lookup.Found, selector.Key, field.Str())),
			}
		}
		if selector.MayHaveMeant(item) {
			return hint{
				message: fmt.Sprintf("; item %d has the value that YAML reads an unquoted %.80s as", i, selector.Text),
				detail:  fmt.Sprintf("did you mean %.300s?", path.WithSelector(lookup.Found, selector.Key, field.Text())),
				isGuess: true,
			}
		}
		if field.Exists() {
			continue
		}
		if key, found := r.findLookAlike(selector.Key, item); found {
			return didYouMean(path.WithSelector(lookup.Found, key, selector.Text))
		}
	}
	return hint{}
}

// findDottedKey looks for a key of the document that the path spells without the brackets that its dots need.
func findDottedKey(root document.Value, path fieldpath.Path) hint {
	at := root
	for i, segment := range path.Segments() {
		if !at.IsContainer() || segment.Selector != nil || segment.Wildcard {
			break
		}
		if found := findDottedKeyIn(at, path, i); !found.isEmpty() {
			return found
		}
		at = at.Child(segment.Segment)
	}
	return hint{}
}

func findDottedKeyIn(object document.Value, path fieldpath.Path, from int) hint {
	for key, end := range path.DottedKeys(from) {
		if object.Get(key).Exists() {
			return didYouMean(path.Splice(from, end, key))
		}
	}
	return hint{}
}

// findDottedLabel suggests brackets for a path that goes on below a label or an annotation, which can only be a
// string. existing is how many levels of the path the document has; a label among those is known to be no string.
func findDottedLabel(path fieldpath.Path, existing int) hint {
	segments := path.Segments()
	for name := max(2, existing); name < len(segments)-1; name++ {
		holder := segments[name-1].Key
		if segments[name-2].Key != "metadata" || holder != "labels" && holder != "annotations" {
			continue
		}
		for key, end := range path.DottedKeys(name) {
			if end == len(segments) {
				return didYouMean(path.Splice(name, end, key))
			}
		}
	}
	return hint{}
}

// findMissingPunctuation looks for the brackets or the dot that a write has left out, which makes it add objects.
func findMissingPunctuation(path fieldpath.Path, missing fieldpath.Lookup) hint {
	if found := findDottedKeyIn(missing.Parent, path, missing.Found); !found.isEmpty() {
		return found
	}
	for i := missing.Found + 1; i < len(path.Segments())-1; i++ {
		if meant, ok := path.WithSelectorAt(i); ok {
			return didYouMean(meant)
		}
	}
	return findDottedLabel(path, missing.Found)
}

// findOneLevelOff looks for a field that the path would find with one level put in or left out.
func (r *Run) findOneLevelOff(root document.Value, path fieldpath.Path, lookup fieldpath.Lookup) hint {
	plain := path.Stem()
	i := lookup.Found
	if i >= len(plain) || plain[i].IsIndex() || !r.maySearch(lookup.Parent) {
		return hint{}
	}
	for key, child := range lookup.Parent.Members() {
		r.lookAlikeWork += workPerChild + len(key) + child.Len()
		if child.At(plain[i:]).Exists() {
			return didYouMean(path.Splice(i, i, shownKey(lookup.Parent, key)))
		}
	}
	// The level too many is the one that is missing, or the one above it.
	for extra := i; extra >= max(i-1, 0); extra-- {
		if extra < len(plain)-1 && !plain[extra].IsIndex() && root.At(plain[:extra]).At(plain[extra+1:]).Exists() {
			return didYouMean(path.Splice(extra, extra+1))
		}
	}
	return hint{}
}
