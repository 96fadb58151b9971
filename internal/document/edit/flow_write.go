package edit

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// flowWriter writes values in a style, and gives up once its text passes a size.
type flowWriter struct {
	flowStyle
	out []byte
	max int
}

// flowText returns a value for a line with some indentation.
func (e *editor) flowText(style flowStyle, v document.Value, indent string) string {
	w := flowWriter{flowStyle: style, max: e.budget.ReplyBytes()}
	w.value(v, indent)
	return e.written(&w)
}

// flowEntries returns new entries of a collection, with commas between them.
func (e *editor) flowEntries(n *yaml.Node, style flowStyle, added []entry) string {
	w := flowWriter{flowStyle: style, max: e.budget.ReplyBytes()}
	for i, a := range added {
		if i > 0 && !w.write(style.separator()) {
			break
		}
		switch {
		case n.Style.IsMap():
			w.member(a.key, a.value, style.indent)
		case a.value.Kind() == document.String && style.quoting != yaml.Plain && !style.isJSON:
			w.write(quote(a.value.Str(), style.quoting))
		default:
			w.value(a.value, style.indent)
		}
	}
	return e.written(&w)
}

func (e *editor) written(w *flowWriter) string {
	if len(w.out) > w.max {
		e.stop(e.budget.ReplyTooLarge())
	}
	return string(w.out)
}

func (w *flowWriter) write(text string) (hasRoom bool) {
	w.out = append(w.out, text...)
	return len(w.out) <= w.max
}

func (w *flowWriter) string(s string) {
	switch {
	case w.isJSON:
		w.out = document.AppendQuoted(w.out, s)
	case w.quotesAll:
		w.write(yaml.Quote(s))
	default:
		w.write(flowString(s))
	}
}

func (w *flowWriter) member(key string, v document.Value, indent string) {
	if !w.isJSON && len(yaml.Quote(key)) > yaml.LongestPlainKey {
		w.write("? ")
	}
	w.string(key)
	w.write(w.colon)
	w.value(v, indent)
}

func (w *flowWriter) value(v document.Value, indent string) {
	switch {
	case v.Kind() == document.String:
		w.string(v.Str())
	case v.Len() == 0:
		w.write(v.String())
	case v.Kind() == document.Array:
		w.collection(v, indent, "[", "]")
	default:
		w.collection(v, indent, "{"+w.padding, w.padding+"}")
	}
}

func (w *flowWriter) collection(v document.Value, indent, open, closer string) {
	inner := indent + w.step
	separator := w.comma
	if w.step != "" {
		open = open[:1] + "\n" + inner
		separator = ",\n" + inner
		closer = "\n" + indent + closer[len(closer)-1:]
	}
	next := open
	for _, item := range v.Items() {
		if !w.write(next) {
			return
		}
		w.value(item, inner)
		next = separator
	}
	for key, value := range v.Members() {
		if !w.write(next) {
			return
		}
		w.member(key, value, inner)
		next = separator
	}
	w.write(closer)
}
