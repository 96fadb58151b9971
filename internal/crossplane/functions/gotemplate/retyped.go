package gotemplate

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// readsAsOtherType reports whether YAML takes a text without quotes for anything but a string.
func readsAsOtherType(text string) bool {
	return readsAsNothing(text) || text[0] == '{' || text[0] == '[' || yaml.PlainScalar(text).Kind() != document.String
}

// mayBeRetyped is false for JSON that was printed as such.
func mayBeRetyped(piece runner.Piece, text string) bool {
	if !piece.IsString || !readsAsOtherType(text) {
		return false
	}
	return text[0] != '{' && text[0] != '[' || !piece.PrintsYAML()
}

// readsAsNothing reports whether a text is blank or a comment, as the colour #fff is.
func readsAsNothing(text string) bool {
	text = strings.TrimLeft(text, " ")
	return text == "" || text[0] == '#'
}

// noteRetypedValue tells of a value that one action printed from a string, and that YAML read as another type.
func (e *examination) noteRetypedValue(path document.Path, node *yaml.Node) {
	isBare := node.Style == yaml.Plain || node.Style == yaml.FlowMap || node.Style == yaml.FlowList
	if !isBare || node.Value.Kind() == document.String || node.Tag() != "" || len(path) == 0 {
		return
	}
	piece, found := e.stringBehindValue(node)
	if !found || !e.isFirstTime(piece, fault.Retyped) || piece.PrintsYAML() {
		return
	}
	e.reportField(piece, path, fault.Note(fault.Retyped, "",
		"%s has %s in %s, though {{ %s }} printed a string; pipe it through quote to keep it one",
		e.owner, node.Value.Kind(), e.pathText(path), piece.Action()))
}

// stringBehindValue finds the string that is all of a value's text, unless the author meant it to change its type.
func (e *examination) stringBehindValue(node *yaml.Node) (runner.Piece, bool) {
	if node.Start == node.End {
		return e.stringReadAsNothing(e.start + node.Lead)
	}
	piece := e.piecesOf(node)[0]
	if !piece.IsString || piece.Start != e.start+node.Start || piece.End != e.start+node.End {
		return piece, false
	}
	// An author who writes "true" or "3" in an action and prints it bare means the boolean or the number.
	text := e.output.TextOf(piece)
	isMeant := e.program.template.Names(text) && (node.Value.IsContainer() || node.Value.Text() == text)
	return piece, !isMeant
}

// stringReadAsNothing finds an empty string, or one that starts a comment, among the spaces from an offset of the output.
func (e *examination) stringReadAsNothing(start int) (runner.Piece, bool) {
	text := e.output.Text
	end := len(text) - len(strings.TrimLeft(text[min(start, len(text)):], " "))
	for _, piece := range slices.Concat(e.output.EmptyStringsIn(start, end), e.output.PiecesIn(start, end+1)) {
		if piece.IsString && piece.Start >= start && readsAsNothing(e.output.TextOf(piece)) {
			return piece, true
		}
	}
	return runner.Piece{}, false
}

// noteRetypedKey tells of a key that one action printed from a string, and that YAML spelt anew after reading it as
// another type: on becomes "true", and 1.10 becomes "1.1".
func (e *examination) noteRetypedKey(path document.Path, entry *yaml.Node) {
	start := e.start + entry.Entry
	piece := e.output.PiecesIn(start, start)[0]
	if !piece.IsString || piece.Start != start || piece.End >= e.start+entry.Lead {
		return
	}
	text := e.output.TextOf(piece)
	isWholeKey := strings.TrimLeft(e.text[piece.End-e.start:entry.Lead], " ") == ":"
	if !isWholeKey || text == entry.Name || !readsAsOtherType(text) || !e.isFirstTime(piece, fault.Retyped) {
		return
	}
	e.reportField(piece, path, fault.Note(fault.Retyped, "",
		"%s has the key %s, because the string that {{ %s }} printed is read as %s; pipe it through quote to keep its spelling",
		e.owner, e.pathText(path), piece.Action(), yaml.PlainScalar(text).Kind()))
}
