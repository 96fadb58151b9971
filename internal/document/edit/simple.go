package edit

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// Reading a text again is a quarter of the cost of an edit. Two kinds of splice are the commonest, and can change
// the meaning of nothing around them: a scalar in the place of another, and new keys on lines of their own below one.

// noteSimple says whether the last splice was of those kinds.
func (e *editor) noteSimple(isSimple bool) {
	if isSimple {
		e.simpleSplices++
	}
}

// isSimple reports whether the whole edit is of those kinds, in a text that has nothing out of the ordinary.
func (e *editor) isSimple() bool {
	isOrdinary := !e.file.HasAliases && !e.file.HasOddBreaks && len(e.text) == len(e.file.Text)
	mayTurnToJSON := !e.isJSON && len(e.file.Documents) == 1 && !isBlock(&e.file.Documents[0])
	return isOrdinary && !mayTurnToJSON && !e.isIntricate && e.madeSplices > 0 && e.simpleSplices == e.madeSplices
}

func isSimpleScalar(n *yaml.Node) bool {
	return (n.Style == yaml.Plain || isQuoted(n.Style)) && n.Start < n.End && n.Props == nil
}

func areSimple(added []entry) bool {
	return !slices.ContainsFunc(added, func(a entry) bool { return !isPrintable(a.key, "") || !isSimpleValue(a.value) })
}

// isSimpleValue is false for a value with a string that takes several lines, or a number that YAML may round.
func isSimpleValue(v document.Value) bool {
	for key, value := range v.Members() {
		if !isPrintable(key, "") || !isSimpleValue(value) {
			return false
		}
	}
	hasOddItem := slices.ContainsFunc(v.Items(), func(item document.Value) bool { return !isSimpleValue(item) })
	return !hasOddItem && v.Kind() != document.Float && isPrintable(v.Str(), "")
}
