package edit

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// layout is how far block collections are indented below their key.
type layout struct {
	mapIndent, listIndent int
}

var kubectlLayout = layout{mapIndent: 2, listIndent: 0}

const itemIndent = len("- ")

// taste is what the neighbours of a new value suggest for it.
type taste struct {
	quoting  yaml.Style
	brackets *flowStyle // for a collection on one line
	gap      string     // after a dash
}

// shape is the text of a value outside brackets.
type shape struct {
	tag        string
	token      string // for the line of its key or dash, though it may take several
	lines      string // of a block scalar
	hasEntries bool   // they follow, in block style
}

// first is all that stands on the line of the key or dash, which is at a column.
func (s shape) first(column int) string {
	return indented(tagged(s.tag, s.token), spaces(column))
}

func tagged(tag, token string) string {
	if tag == "" || token == "" {
		return tag + token
	}
	return tag + " " + token
}

func (w *writer) shapeOf(p part, like taste) shape {
	v, t := p.value, p.text
	if !v.IsContainer() {
		return w.scalarShape(p, like.quoting)
	}
	s := shape{tag: cmp.Or(t.tag, v.Tag())}
	w.isIntricate = w.isIntricate || s.tag != "" || t.keepsBrackets
	switch {
	case w.copiesBrackets(v, t):
		s.token = t.token
	case v.Len() == 0:
		s.token = emptyCollection(v)
	case t.holdsComments || t.prefersBlock():
		s.hasEntries = true
	case like.brackets != nil:
		s.token = w.onOneLine(*like.brackets, v, t)
	case t.keepsBrackets && t.value.Len() > 0:
		s.token = w.onOneLine(plainFlowStyle, v, t)
	default:
		s.hasEntries = true
	}
	return s
}

func (w *writer) onOneLine(style flowStyle, v document.Value, t *written) string {
	start := len(w.out)
	w.style = style
	w.collection(v, t, spaces(itemIndent))
	return w.takeFrom(start)
}

func (w *writer) scalarShape(p part, quoting yaml.Style) shape {
	v, t := p.value, p.text
	switch {
	case w.copiesScalar(v, t, quoting, false) && t.style.IsBlockScalar():
		header, lines, _ := strings.Cut(t.token, "\n")
		return shape{tag: t.tag, token: header, lines: lines}
	case w.copiesScalar(v, t, quoting, false):
		return shape{tag: t.tag, token: t.token}
	case isQuoted(quoting) || w.cautious || !yaml.FitsBlockScalar(v.Str()):
		return shape{tag: customTag(v, t), token: newScalar(v, quoting, false)}
	}
	w.isIntricate = true
	text, endsLine := strings.CutSuffix(v.Str(), "\n")
	s := shape{tag: customTag(v, t), token: "|-"}
	if endsLine {
		s.token = "|"
	}
	indent := spaces(w.layout.mapIndent)
	if p.isItem {
		indent = spaces(itemIndent)
	}
	if w.hasRoom(text, len(indent)) {
		s.lines = indent + indented(text, indent) + "\n"
	}
	return s
}

// hasRoom reports whether lines may be indented by so much, which multiplies their size.
func (w *writer) hasRoom(text string, width int) bool {
	if len(w.out)+width*strings.Count(text, "\n") > w.budget.ReplyBytes() {
		w.stop(w.budget.ReplyTooLarge())
	}
	return w.err == nil
}

// lines writes whole lines at a column.
func (w *writer) lines(text string, column int) {
	if text != "" && w.hasRoom(text, column) {
		w.write(indented("\n"+text, spaces(column))[1:])
	}
}

// comments is lines for what must not become part of a block scalar above it.
func (w *writer) comments(text string, column int) {
	header := w.header
	if header == "" {
		w.lines(text, column)
		return
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimLeft(line, " \t"); line != "\n" || !strings.Contains(header, "+") {
			w.lines(line, column)
		}
	}
}

// document writes a value as a root.
func (w *writer) document(v document.Value) {
	p := w.newPart("", false, v)
	s := w.shapeOf(p, taste{})
	if first := s.first(0); first != "" || !s.hasEntries {
		w.write(cmp.Or(first, "null"), "\n")
	}
	w.lines(s.lines, 0)
	if s.hasEntries {
		w.entries(v, p.text, 0, false)
	}
}

// entries writes a collection as whole lines. If it starts inline, the first is indented already.
func (w *writer) entries(v document.Value, t *written, column int, startsInline bool) {
	for p := range w.parts(v, t) {
		like := taste{}
		if p.isNative && isQuoted(p.place.style) && p.place != p.text {
			like.quoting = p.place.style
		}
		w.entry(p, like, column, startsInline)
		startsInline = false
	}
	w.comments(t.closing, column)
}

func (w *writer) entry(p part, like taste, column int, startsInline bool) {
	above, gap := p.place.above, cmp.Or(like.gap, " ")
	if p.isNative {
		above, gap = p.place.loose+above, cmp.Or(p.place.gap, gap)
	}
	if startsInline && strings.Contains(above, "#") {
		w.out = append(bytes.TrimRight(w.out, " "), '\n')
		startsInline = false
	}
	if !startsInline {
		w.comments(above, column)
		w.write(spaces(column))
	}
	w.lead(p, column)

	s := w.shapeOf(p, like)
	comment := cmp.Or(p.place.comment, p.text.comment)
	if s.hasEntries && p.isItem && s.tag == "" && comment == "" {
		w.write(gap)
		w.entries(p.value, p.text, column+len("-")+len(gap), true)
	} else if w.hasRoom(s.token, column) {
		if first := s.first(column); first != "" {
			w.write(gap, first)
		}
		w.write(comment, "\n")
		w.rest(p, s, column)
	}
	if !p.isNative { // or else they are the loose lines of the next entry
		w.comments(p.text.below, column)
	}
}

// rest writes the lines below the key or dash of a value.
func (w *writer) rest(p part, s shape, column int) {
	w.lines(s.lines, column)
	switch {
	case strings.HasPrefix(s.token, "|") || strings.HasPrefix(s.token, ">"):
		w.header = s.token
	case !s.hasEntries:
	case p.isItem:
		w.entries(p.value, p.text, column+itemIndent, false)
	case p.text.indent != unknownIndent:
		w.entries(p.value, p.text, column+p.text.indent, false)
	case p.value.Kind() == document.Array:
		w.entries(p.value, p.text, column+w.layout.listIndent, false)
	default:
		w.entries(p.value, p.text, column+w.layout.mapIndent, false)
	}
}

// lead writes a dash, or a key and its colon.
func (w *writer) lead(p part, column int) {
	if p.isItem {
		w.write("-")
		return
	}
	key := w.key(p, yaml.Plain, false)
	if len(key) > yaml.LongestPlainKey {
		w.write("? ", key, "\n", spaces(column), ":")
		return
	}
	w.write(key, ":")
}
