package yaml

import (
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// parseJSON returns no file and no error for a text that is not JSON, and need not be. The YAML parser would not do for
// JSON: it respells numbers, and refuses some of JSON's escapes and its long keys.
func (r Reader) parseJSON(text string, format document.Format) (*File, error) {
	start := len(text) - len(strings.TrimPrefix(text, document.ByteOrderMark))
	if r.OnDemand {
		if file, err := r.outlineJSON(text, start); file != nil || err != nil {
			return file, err
		}
	}
	plain := commentedJSON{bare: text, masked: text}
	roots, count, isValid := r.scanJSON(text, start)
	if !isValid && r.JSONComments && (format == document.JSON || format == document.Unknown && opensLikeJSON(text[start:])) {
		plain = uncomment(text)
		roots, count, isValid = r.scanJSON(plain.bare, start)
	}
	switch {
	case !isValid && format == document.JSON:
		return nil, r.explainJSON(text[start:])
	case !isValid:
		return nil, nil
	}
	if err := r.admit(count); err != nil {
		return nil, err
	}

	w := jsonWalker{parser: r.newParser(text, document.JSON), commentedJSON: plain}
	w.pos = start
	w.keepsNodes = true
	w.source.hasNodes = true
	w.KeepsRepeats = true
	w.source.file = &File{Text: text, Masked: plain.masked, Format: document.JSON, Source: w.source, Documents: make([]Node, roots)}
	for i := range roots {
		w.item(&w.source.file.Documents[i])
	}
	if repeats := w.source.repeats; len(repeats) > 0 && !r.KeepsRepeats {
		return nil, document.SyntaxError(text, repeats[0].offset, fmt.Sprintf("invalid JSON: duplicate key %.80q", repeats[0].key))
	}
	return w.source.file, nil
}

// scanJSON returns how many values follow one another from an offset on, and how many items and keys they hold.
func (r Reader) scanJSON(text string, at int) (roots, count int, isValid bool) {
	onlyObjects := true
	for at = document.SkipJSONSpace(text, at); at < len(text); at = document.SkipJSONSpace(text, at) {
		onlyObjects = onlyObjects && text[at] == '{'
		if roots > 0 && (!r.JSONStreams || !onlyObjects) {
			return 0, 0, false
		}
		end, held, isValid := r.json().ScanJSON(text, at)
		if !isValid {
			return 0, 0, false
		}
		at = end
		roots++
		count += held
	}
	return roots, count, true
}

// blameJSON explains the failure of a text that was meant as JSON in JSON's terms.
func (r Reader) blameJSON(text string, format document.Format, err error) error {
	if err == nil || fault.From(err).Code == fault.Overloaded || format != document.Unknown {
		return err
	}
	if looksLikeJSON(text) || r.JSONComments && opensLikeJSON(text) && holdsJSONComment(text) {
		return r.explainJSON(text)
	}
	return err
}

func (r Reader) explainJSON(text string) error {
	if !r.JSONComments {
		_, err := r.json().JSON(text)
		return err
	}
	plain := uncomment(text)
	_, err := r.json().JSON(plain.bare)
	if plain.mayBeJSON5 {
		return fault.Rewrite(err, func(f *fault.Fault) { f.Message += "; JSON5 is not supported" })
	}
	return err
}

func opensLikeJSON(text string) bool {
	text = text[document.SkipJSONSpace(text, 0):]
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") || startsJSONComment(text)
}

func looksLikeJSON(text string) bool {
	inside := strings.TrimLeft(text, "{[ \t\r\n")
	opens := strings.ContainsAny(text[:len(text)-len(inside)], "{[")
	return startsJSONComment(inside) || opens && (inside == "" || inside[0] == '"')
}

// jsonWalker goes through a text that is known to be valid, so it checks nothing.
type jsonWalker struct {
	*parser
	commentedJSON
}

func (w *jsonWalker) skipSeparators() {
	for c := w.bare[w.pos]; c <= ' ' || c == ',' || c == ':'; c = w.bare[w.pos] {
		w.pos++
	}
}

// entryStart returns where the entry at pos starts, with the comments before it on its line.
func (w *jsonWalker) entryStart() int {
	start := w.pos
	if !w.hasInline {
		return start
	}
	for at := start - 1; at >= 0 && (w.masked[at] == InlineComment || isBlank(w.masked[at])); at-- {
		if w.masked[at] == InlineComment {
			start = at
		}
	}
	return start
}

func (w *jsonWalker) item(n *Node) {
	w.skipSeparators()
	n.Entry = w.entryStart()
	n.Lead = w.pos
	w.value(n)
}

func (w *jsonWalker) member(mapping *collection, n *Node) {
	key := Node{Start: w.pos}
	n.Entry = w.entryStart()
	key.Value, w.pos = document.JSONScalar(w.bare, w.pos)
	n.Name = key.Value.Str()
	n.HasColon = true
	n.Lead = w.pos + strings.IndexByte(w.bare[w.pos:], ':') + 1
	w.skipSeparators()
	w.value(n)
	w.setMember(mapping, &key, document.Field(n.Name, n.Value))
	w.children = append(w.children, *n)
}

func (w *jsonWalker) value(n *Node) {
	n.Start = w.pos
	switch w.bare[w.pos] {
	case '{':
		w.container(n, FlowMap, '}')
	case '[':
		w.container(n, FlowList, ']')
	default:
		n.Value, w.pos = document.JSONScalar(w.bare, w.pos)
		n.Text = n.Value.Text()
		n.End = w.pos
		if n.Value.Kind() == document.String {
			n.Style = DoubleQuoted
		}
	}
	w.place(n)
}

func (w *jsonWalker) container(n *Node, style Style, closer byte) {
	inside := w.open(n, style, w.pos)
	repeats := len(w.source.repeats)
	w.pos++
	var child Node
	for w.skipSeparators(); w.bare[w.pos] != closer; w.skipSeparators() {
		child = Node{}
		if style == FlowMap {
			w.member(&inside, &child)
		} else {
			w.item(&child)
			w.addItem(&child)
		}
	}
	w.pos++
	w.close(n, &inside, w.pos)
	if len(w.source.repeats) == repeats {
		n.Value = w.arena.WithJSON(n.Value, w.bare[n.Start:n.End])
	}
}
