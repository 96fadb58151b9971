package edit

import (
	"cmp"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Inside brackets a comment takes a line break, which spoils an author's one-line collection. So only the comments of
// the file itself are written there, which would otherwise be lost.

// flowEntries returns new entries of a collection, with commas between them. The line comment of the last is apart,
// since a comma may have to come before it.
func (w *writer) flowEntries(n *yaml.Node, style flowStyle, added []entry) (text, comment string) {
	w.style = style
	for i, a := range added {
		if w.err != nil {
			break
		}
		if i > 0 {
			w.write(style.separatorAfter(comment))
		}
		p := w.newPart(a.key, n.Style.IsList(), a.value)
		comment = w.flowEntry(p, style.quoting, style.indent)
	}
	return w.take(), comment
}

// flowEntry returns the comment that is to end the entry's line.
func (w *writer) flowEntry(p part, quoting yaml.Style, indent string) (comment string) {
	var around entryText
	if p.place.isHome {
		around = p.place.entryText
	}
	if p.isNative {
		around.above = around.loose + around.above
	}
	w.flowComments(around.above, indent)
	w.write(around.prefix)
	if !p.isItem {
		key := w.key(p, w.style.keyQuoting(p.key), true)
		if !w.isJSON && len(key) > yaml.LongestPlainKey {
			w.write("? ")
		}
		w.write(key, w.style.colon)
	}
	w.flowValue(p, quoting, indent)
	w.write(around.suffix)
	return indented(around.comment, indent)
}

// flowComments writes comment lines where a line is indented already, and indents the next.
func (w *writer) flowComments(text, indent string) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			w.write(line, indent)
		}
	}
}

func (w *writer) flowValue(p part, quoting yaml.Style, indent string) {
	v, t := p.value, p.text
	if quoting == yaml.Plain && w.style.quotesStrings {
		quoting = yaml.DoubleQuoted
	}
	w.isIntricate = w.isIntricate || v.Tag() != ""
	switch {
	case w.isJSON && v.Tag() != "":
		w.stop(fault.Failed("%s", lostTag(v.Tag())))
	case !v.IsContainer() && w.copiesScalar(v, t, quoting, true):
		w.write(tagged(t.tag, t.token))
	case !v.IsContainer() && w.isJSON:
		w.write(v.String())
	case !v.IsContainer():
		w.write(tagged(customTag(v, t), newScalar(v, quoting, true)))
	default:
		if tag := cmp.Or(t.tag, v.Tag()); tag != "" {
			w.write(tag, " ")
		}
		w.collection(v, t, indent)
	}
}

// collection writes a collection with no tag, on a line with some indentation.
func (w *writer) collection(v document.Value, t *written, indent string) {
	brackets := emptyCollection(v)
	keepsComments := t.isHome && t.holdsComments
	switch {
	case w.copiesBrackets(v, t) && w.hasRoom(t.token, len(indent)):
		w.write(indented(t.token, indent))
		return
	case v.Len() == 0 && !keepsComments:
		w.write(brackets)
		return
	}

	style := w.style
	if keepsComments && style.step == "" {
		style.step = "  "
	}
	style.linePerEntry = style.step != ""
	style.indent = indent + cmp.Or(style.step, "  ")
	next, end := "", ""
	if style.linePerEntry {
		next, end = "\n"+style.indent, "\n"+indent
	} else if v.Kind() == document.Object {
		next, end = style.padding, style.padding
	}
	w.write(brackets[:1])
	comment := ""
	for p := range w.parts(v, t) {
		w.write(next)
		comment = w.flowEntry(p, yaml.Plain, style.indent)
		next = style.separatorAfter(comment)
	}
	if comment != "" {
		end = "\n" + indent
	}
	w.write(comment)
	if keepsComments && t.closing != "" {
		w.write(indented("\n"+strings.TrimSuffix(t.closing, "\n"), style.indent))
	}
	w.write(end, brackets[1:])
}

func (w *writer) copiesBrackets(v document.Value, t *written) bool {
	return t.hasToken && !v.IsEdited() && !w.cautious
}

func emptyCollection(v document.Value) string {
	if v.Kind() == document.Array {
		return "[]"
	}
	return "{}"
}
