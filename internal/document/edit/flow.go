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
	// commas holds the offset of the comma after each entry, or noComma.
	commas []int
	last   int // the last entry that stays
}

func (e *editor) editFlow(n *yaml.Node, p *plan) {
	f := flowEdit{editor: e, plan: p, node: n, style: e.flowStyleOf(n), last: p.lastKept()}
	for i := range n.Children {
		f.commas = append(f.commas, e.commaAfter(n.Children[i].End))
	}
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
func (e *editor) commaAfter(at int) int {
	at = e.text.skipWhiteSpace(at)
	for e.text[at] == '#' {
		at = e.text.skipWhiteSpace(e.text.end(at))
	}
	if e.text[at] != ',' {
		return noComma
	}
	return at
}

// holdsComments reports whether comments stand between the entries of a collection in brackets.
func (e *editor) holdsComments(n *yaml.Node) bool { return e.commentsFrom(n, atFront) }

// commentsFrom is holdsComments for what follows the entry at an index.
func (e *editor) commentsFrom(n *yaml.Node, index int) bool {
	start := n.Start
	if index != atFront {
		start = n.Children[index].End
	}
	for i := index + 1; i < len(n.Children); i++ {
		if strings.Contains(string(e.text[start:n.Children[i].Entry]), "#") {
			return true
		}
		start = n.Children[i].End
	}
	return strings.Contains(string(e.text[start:n.End]), "#")
}

func (f *flowEdit) hasTrailingComma() bool {
	return len(f.commas) > 0 && f.commas[len(f.commas)-1] != noComma
}

// withComma returns the end of an entry with its comma.
func (f *flowEdit) withComma(i int) int { return max(f.node.Children[i].End, f.commas[i]+1) }

// commaIsNear reports whether an entry's comma, if it has one, stands right after it.
func (f *flowEdit) commaIsNear(i int) bool {
	return f.commas[i] == noComma || f.commas[i] == f.text.skipBlanks(f.node.Children[i].End)
}

// hasOwnLines reports whether an entry shares its lines with no other, and with no bracket.
func (f *flowEdit) hasOwnLines(i int) bool {
	return f.text.startsLine(f.node.Children[i].Entry) && f.commaIsNear(i) && f.text.endsLine(f.withComma(i))
}

// spliceAfter puts text at the end of an entry, in the place of what stands up to end.
func (f *flowEdit) spliceAfter(i, end int, text string) {
	child := &f.node.Children[i]
	// A colon or a tag with no value after it would run together with a comma or a bracket.
	if leaf := lastLeaf(child); leaf.Start == leaf.End && (leaf.HasColon || leaf.Props != nil) {
		text = " " + text
	}
	f.splice(child.End, end, text)
}

func (f *flowEdit) insertAtFront() {
	added := f.added[atFront]
	if len(added) == 0 {
		return
	}
	first := f.firstKept()
	entry := f.node.Children[first].Entry
	text := f.flowEntries(f.node, f.style, added)
	if f.hasOwnLines(first) {
		f.insert(f.entryStart(f.node, first), f.text.withBreaks(f.text.indentation(entry)+text+",\n", entry))
		return
	}
	f.insert(entry, f.text.withBreaks(text+f.style.separator(), entry))
}

// insertAfter adds what follows an entry. It reports whether that went after the entry's comma, which must then stay.
func (f *flowEdit) insertAfter(i int) (usesComma bool) {
	added := f.added[i]
	if len(added) == 0 {
		return false
	}
	child := &f.node.Children[i]
	text := f.flowEntries(f.node, f.style, added)
	if !f.commaIsNear(i) || !f.text.commentFollows(f.withComma(i)) || !f.text.startsLine(child.Entry) {
		f.spliceAfter(i, child.End, f.text.withBreaks(f.style.separator()+text, child.End))
		return false
	}
	if f.commas[i] == noComma {
		f.spliceAfter(i, child.End, ",")
	}
	if i < f.last || f.hasTrailingComma() {
		text += ","
	}
	at := f.text.next(child.End)
	f.insert(at, f.text.withBreaks(f.text.indentation(child.Entry)+text+"\n", at))
	return true
}

// remove takes out an entry with its comma.
func (f *flowEdit) remove(i int) {
	child := &f.node.Children[i]
	end := f.withComma(i)
	switch {
	case f.hasOwnLines(i):
		f.delete(f.entryStart(f.node, i), f.text.next(end))
	case !f.commaIsNear(i):
		f.delete(child.Entry, child.End)
		f.delete(f.commas[i], f.text.skipBlanks(end))
	case f.text.endsLine(end) || i > f.last && !f.text.startsLine(child.Entry):
		f.delete(f.text.skipBlanksBack(child.Entry), end)
	default:
		f.delete(child.Entry, f.text.skipBlanks(end))
	}
}

// removeTail takes out the entries after the last that stays, and the comma that they needed.
func (f *flowEdit) removeTail(keepsComma bool) {
	children := f.node.Children
	if f.last == len(children)-1 {
		return
	}
	if !f.commentsFrom(f.node, f.last) {
		f.spliceAfter(f.last, children[len(children)-1].End, "")
		return
	}
	if comma := f.commas[f.last]; !keepsComma && !f.hasTrailingComma() {
		f.delete(comma, comma+1)
	}
	for i := f.last + 1; i < len(children); i++ {
		f.remove(i)
	}
}

// replaceAll is for a collection that keeps no entry.
func (f *flowEdit) replaceAll() {
	children := f.node.Children
	text := f.flowEntries(f.node, f.style, f.added[atFront])
	closer := f.node.End - 1
	switch {
	case f.holdsComments(f.node):
	case text == "":
		f.delete(f.node.Start+1, closer)
		return
	default:
		f.splice(children[0].Entry, children[len(children)-1].End, f.text.withBreaks(text, closer))
		return
	}
	for i := range children {
		f.remove(i)
	}
	if text != "" && f.text.startsLine(closer) {
		f.insert(f.text.skipBlanksBack(closer), f.text.withBreaks(f.style.indent+text+"\n", closer))
	} else {
		f.insert(closer, f.text.withBreaks(text, closer))
	}
}
