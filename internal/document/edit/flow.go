package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

const noComma = -1

// flowEdit adds and removes the entries of a collection in brackets, and their commas.
type flowEdit struct {
	*editor
	*plan
	node  *yaml.Node
	style flowStyle
	last  int // the last entry that stays
}

func (e *editor) editFlow(n *yaml.Node, p *plan) {
	f := flowEdit{editor: e, plan: p, node: n, style: e.flowStyleOf(n), last: p.lastKept()}
	if f.last == atFront {
		f.replaceAll()
		return
	}
	f.insertAtFront()
	for i := 0; i < f.last && e.err == nil; i++ {
		if p.kept[i] {
			f.insertAfter(i)
		} else {
			f.remove(i)
		}
	}
	f.removeTail(f.insertAfter(f.last))
}

// commaAfter returns the offset of the comma that comes next, past white space and comments, or noComma.
func (l lines) commaAfter(at int) int {
	for {
		switch at = l.skipWhiteSpace(l.pastInlineComments(at)); l[at] {
		case '#':
			at = l.end(at)
		case ',':
			return at
		case yaml.InlineComment:
		default:
			return noComma
		}
	}
}

// commentsFrom reports whether comments stand between the entries of a collection in brackets, after that at an index.
func (l lines) commentsFrom(n *yaml.Node, index int) bool {
	start := n.Start
	if index != atFront {
		start = l.pastInlineComments(n.Children()[index].End)
	}
	for i := index + 1; i < len(n.Children()); i++ {
		if strings.ContainsAny(string(l[start:n.Children()[i].Entry]), commentMarks) {
			return true
		}
		start = l.pastInlineComments(n.Children()[i].End)
	}
	return start < n.End && strings.ContainsAny(string(l[start:n.End]), commentMarks)
}

// end returns the end of an entry, with the comments between it and its comma.
func (f *flowEdit) end(i int) int { return f.text.pastInlineComments(f.node.Children()[i].End) }

// comma returns the offset of the comma after an entry, or noComma.
func (f *flowEdit) comma(i int) int { return f.text.commaAfter(f.node.Children()[i].End) }

func (f *flowEdit) hasTrailingComma() bool {
	return len(f.kept) > 0 && f.comma(len(f.kept)-1) != noComma
}

// withComma returns the end of an entry with its comma.
func (f *flowEdit) withComma(i int) int { return max(f.end(i), f.comma(i)+1) }

// commaIsNear reports whether an entry's comma, if it has one, stands right after it.
func (f *flowEdit) commaIsNear(i int) bool {
	return f.comma(i) == noComma || f.comma(i) == f.text.skipBlanks(f.end(i))
}

// hasOwnLines reports whether an entry shares its lines with no other, and with no bracket.
func (f *flowEdit) hasOwnLines(i int) bool {
	return f.text.startsLine(f.node.Children()[i].Entry) && f.commaIsNear(i) && f.text.endsLine(f.withComma(i))
}

// spliceAfter puts text at the end of an entry, in the place of what stands up to end.
func (f *flowEdit) spliceAfter(i, end int, text string) {
	child := &f.node.Children()[i]
	// A colon or a tag with no value after it would run together with a comma or a bracket.
	if leaf := lastLeaf(child); leaf.Start == leaf.End && (leaf.HasColon || leaf.Props != nil) {
		text = " " + text
	}
	f.splice(f.end(i), end, text)
}

func (f *flowEdit) insertAtFront() {
	added := f.addedAfter(atFront)
	if len(added) == 0 {
		return
	}
	first := f.firstKept()
	entry := f.node.Children()[first].Entry
	text, comment := f.flowEntries(f.node, f.style, added)
	if f.hasOwnLines(first) {
		f.insert(f.text.entryStart(f.node, first), f.text.withBreaks(f.text.indentation(entry)+text+","+comment+"\n", entry))
		return
	}
	f.insert(entry, f.text.withBreaks(text+f.style.separatorAfter(comment), entry))
}

// insertAfter adds what follows an entry. It reports whether that went after the entry's comma, which must then stay.
func (f *flowEdit) insertAfter(i int) (usesComma bool) {
	added := f.addedAfter(i)
	if len(added) == 0 {
		return false
	}
	child := &f.node.Children()[i]
	text, comment := f.flowEntries(f.node, f.style, added)
	if !f.hasOwnLines(i) || comment == "" && !f.text.commentFollows(f.withComma(i)) {
		f.spliceAfter(i, f.end(i), f.text.withBreaks(f.style.separatorAfter("")+text+f.style.ended(comment), f.end(i)))
		return false
	}
	if f.comma(i) == noComma {
		f.spliceAfter(i, f.end(i), ",")
	}
	if i < f.last || f.hasTrailingComma() {
		text += ","
	}
	at := f.text.next(f.end(i))
	f.insert(at, f.text.withBreaks(f.text.indentation(child.Entry)+text+comment+"\n", at))
	return true
}

// remove takes out an entry with its comma.
func (f *flowEdit) remove(i int) {
	child := &f.node.Children()[i]
	end := f.withComma(i)
	switch {
	case f.hasOwnLines(i):
		f.delete(f.text.entryStart(f.node, i), f.text.next(end))
	case !f.commaIsNear(i):
		f.delete(child.Entry, f.end(i))
		f.delete(f.comma(i), f.text.skipBlanks(end))
	case f.text.endsLine(end) || i > f.last && !f.text.startsLine(child.Entry):
		f.delete(f.text.skipBlanksBack(child.Entry), end)
	default:
		f.delete(child.Entry, f.text.skipBlanks(end))
	}
}

// removeTail takes out the entries after the last that stays, and the comma that they needed.
func (f *flowEdit) removeTail(keepsComma bool) {
	children := f.node.Children()
	if f.last == len(children)-1 {
		return
	}
	if !keepsComma && !f.text.commentsFrom(f.node, f.last) {
		f.spliceAfter(f.last, f.end(len(children)-1), "")
		return
	}
	if comma := f.comma(f.last); !keepsComma && !f.hasTrailingComma() {
		f.delete(comma, comma+1)
	}
	for i := f.last + 1; i < len(children); i++ {
		f.remove(i)
	}
}

// replaceAll is for a collection that keeps no entry.
func (f *flowEdit) replaceAll() {
	children := f.node.Children()
	text, comment := f.flowEntries(f.node, f.style, f.addedAfter(atFront))
	closer := f.node.End - 1
	switch {
	case f.text.commentsFrom(f.node, atFront):
	case text == "":
		f.delete(f.node.Start+1, closer)
		return
	default:
		f.splice(children[0].Entry, f.end(len(children)-1), f.text.withBreaks(text+f.style.ended(comment), closer))
		return
	}
	for i := range children {
		f.remove(i)
	}
	if text != "" && f.text.startsLine(closer) {
		f.insert(f.text.skipBlanksBack(closer), f.text.withBreaks(f.style.indent+text+comment+"\n", closer))
	} else {
		f.insert(closer, f.text.withBreaks(text+f.style.ended(comment), closer))
	}
}
