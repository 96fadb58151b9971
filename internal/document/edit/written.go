package edit

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// written is how a value stands in the text that it was read from. Its lines end in LF, and are indented from the
// column of its key or dash.
type written struct {
	value    document.Value // as it was read
	style    yaml.Style
	tag      string
	token    string // a scalar, or a collection in brackets with no anchor or alias inside
	hasToken bool
	indent   int // of a block collection below its key, or unknownIndent

	isHome        bool // it was read from the file that is being edited
	isIntricate   bool // the text that comes of it must be read again
	keepsBrackets bool // they were its author's choice
	holdsComments bool
	closing       string // the comments before its closing bracket
	below         string // the comments that stand further in below its last entry

	entryText
}

// entryText is what stands around a value in its collection.
type entryText struct {
	name, key      string // its key, and how that is spelt
	gap            string // the blanks after its colon or dash
	prefix, suffix string // the comments of JSON that share a line with it
	loose          string // the lines between the entry before it and above
	above          string // the comments directly above it
	comment        string // at the end of its line, with the blanks before it
}

const unknownIndent = -1

// unwritten stands for a value that was computed, or that comes from the other format.
var unwritten = &written{indent: unknownIndent}

// prefersBlock reports whether brackets would lose something of a collection.
func (t *written) prefersBlock() bool {
	return (t.style == yaml.BlockMap || t.style == yaml.BlockList) && (t.isHome || t.holdsComments)
}

// needsBareness reports whether a string has no quotes, and some reader gives it a type for that, as to a date.
func (t *written) needsBareness() bool {
	return t.hasToken && t.style == yaml.Plain && t.tag == "" && yaml.Spell(t.token) != t.token
}

// describer reads off a file how its values are written.
type describer struct {
	file   *yaml.File
	text   lines
	isHome bool
}

func (d describer) describe(v document.Value) *written {
	entry := d.file.EntryAt(v.Offset())
	if entry.Node == nil {
		return unwritten
	}
	t := &written{value: entry.Value, indent: unknownIndent, isHome: d.isHome, isIntricate: d.file.HasOddBreaks}
	if entry.Parent != nil {
		t.entryText = d.around(entry)
	}
	if entry.Style == yaml.Alias {
		anchored := d.file.EntryAt(entry.Target.Start)
		anchored.Node = entry.Target // that of a key is no entry
		entry = anchored
	}
	t.style = entry.Style
	t.tag = d.tag(entry.Node)
	switch {
	case entry.Style.IsScalar():
		t.token, t.hasToken = d.scalar(entry)
	case isBlock(entry.Node):
		d.block(t, entry)
	default:
		d.brackets(t, entry, v.IsEdited())
	}
	return t
}

func (d describer) tag(n *yaml.Node) string {
	switch {
	case n.Tag() == "":
		return ""
	case d.file.Source.HasTagPrefixes && n.CustomTag() != "" && n.Tag()[0] != '!':
		return "!<" + n.Tag() + ">"
	case d.file.Source.HasTagPrefixes:
		return n.Tag()
	default:
		return d.file.Text[n.Props.TagStart:n.Props.TagEnd]
	}
}

func (d describer) scalar(entry yaml.Entry) (token string, exists bool) {
	token = d.file.Text[entry.Start:entry.End]
	switch {
	case entry.Style.IsBlockScalar():
		header := d.file.Text[entry.Start:d.text.headerEnd(entry.Node)]
		body := d.file.Text[min(d.text.next(entry.Start), entry.End):d.text.next(entry.End)]
		gainsBreak := entry.End == len(d.text) && !strings.Contains(header, "-")
		return header + "\n" + wholeLines(body, d.column(entry)), !gainsBreak && d.text.next(entry.Start) <= entry.End
	case !strings.ContainsAny(token, "\r\n"):
		return token, true
	default:
		return dedented(token, d.column(entry)), entry.Parent == nil || isBlock(entry.Parent)
	}
}

func (d describer) block(t *written, entry yaml.Entry) {
	end := d.text.next(entry.End)
	t.holdsComments = strings.Contains(d.file.Text[entry.Lead:end], "#")
	if entry.Parent == nil {
		return
	}
	column := int(entry.Parent.Indent)
	t.below = wholeLines(d.file.Text[end:d.text.pastDeeperComments(end, column, false)], column)
	if d.isHome && entry.Parent.Style == yaml.BlockMap {
		t.indent = int(entry.Indent) - column
	}
}

func (d describer) brackets(t *written, entry yaml.Entry, isEdited bool) {
	if entry.Style == yaml.FlowPair {
		return
	}
	t.keepsBrackets = d.isHome || t.tag != "" || entry.Parent != nil && isBlock(entry.Parent)
	t.holdsComments = holdsComments(d.text, entry.Node)
	if t.holdsComments {
		t.closing = d.commentsIn(d.pastEntry(entry.Node, len(entry.Children())-1), entry.End)
	}
	if isEdited || !t.keepsBrackets || d.file.Source.HasTagPrefixes || holdsAnchorOrAlias(entry.Node) {
		return
	}
	t.hasToken = true
	t.token = d.file.Text[entry.Start:entry.End]
	if strings.ContainsAny(t.token, "\r\n") {
		t.token = dedented(t.token, d.column(entry))
	}
}

// column is that of an entry's key or dash, or inside brackets the indentation of its line.
func (d describer) column(entry yaml.Entry) int {
	switch {
	case entry.Parent == nil:
		return 0
	case isBlock(entry.Parent):
		return int(entry.Parent.Indent)
	default:
		start := d.text.start(entry.Entry)
		return d.text.skipBlanks(start) - start
	}
}

func holdsAnchorOrAlias(n *yaml.Node) bool {
	for i := range n.Children() {
		if contains(&n.Children()[i], isAnchorOrAlias) {
			return true
		}
	}
	return false
}

// holdsComments reports whether comments stand at any depth in a collection in brackets.
func holdsComments(text lines, n *yaml.Node) bool {
	return strings.ContainsAny(string(text[n.Start:n.End]), commentMarks) && contains(n, func(inner *yaml.Node) bool {
		hasInline := inner != n && (text[inner.Entry] == yaml.InlineComment || text.pastInlineComments(inner.End) > inner.End)
		return hasInline || !inner.Style.IsScalar() && text.commentsFrom(inner, atFront)
	})
}
