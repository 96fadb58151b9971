package yaml

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Style is the way in which a value is written.
type Style uint8

// The styles. JSON has Plain, DoubleQuoted, FlowList and FlowMap.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal // |
	Folded  // >
	Alias
	BlockList
	FlowList
	BlockMap
	FlowMap
	FlowPair // a mapping of one entry with no braces: [a: b]
)

// IsScalar reports whether the style is a scalar's. An alias is none, whatever it refers to.
func (s Style) IsScalar() bool { return s < Alias }

// IsBlockScalar reports whether the style is Literal or Folded.
func (s Style) IsBlockScalar() bool { return s == Literal || s == Folded }

// IsList reports whether the style is a list's.
func (s Style) IsList() bool { return s == BlockList || s == FlowList }

// IsMap reports whether the style is a mapping's.
func (s Style) IsMap() bool { return s >= BlockMap }

// Node is a value as it is written. Its offsets count bytes of the file's text.
type Node struct {
	Value    document.Value
	Text     string // a scalar's content before it is given a type: 0x1F, where Value has 31
	children []Node
	Props    *Properties
	Target   *Node // what an alias refers to

	// Start and End enclose the value, without its anchor and tag or the comments after it.
	// They are equal if nothing is written, as in `key:`.
	Start, End int

	Name string // its key, if it stands in a mapping
	Key  *Node  // set if that key is an alias or has properties
	// Entry is where its key, `?` or dash starts, and Lead is just past its colon or dash. With none of those
	// they are both where the value or its properties start.
	Entry, Lead int

	Indent   int32 // the column, from 0, of the entries of a block collection or the lines of a block scalar
	Style    Style
	IsMerge  bool // its key is the merge key <<
	HasColon bool // false for a key that stands alone: {a, b}
	isUnread bool // its children are yet to be found
}

// Children returns the items or entries that are written in the node, merge keys included.
func (n *Node) Children() []Node {
	if n.isUnread {
		n.readChildren()
	}
	return n.children
}

func (n *Node) readChildren() {
	n.isUnread = false
	if p := SourceOf(n.Value).parser; p != nil {
		p.readChildren(n)
	} else {
		n.readJSONChildren()
	}
}

// Resolved returns what an alias refers to, and any other node as it is. n may be nil.
func (n *Node) Resolved() *Node {
	if n != nil && n.Style == Alias {
		return n.Target
	}
	return n
}

// Properties are the anchor and the tag that stand before a value.
type Properties struct {
	Anchor           string
	Tag              string // with YAML's own tags shortened: !!str
	Start, End       int
	TagStart, TagEnd int

	node *Node // the anchored value, once it is complete
}

// Anchor returns the name of the node's anchor, or "".
func (n *Node) Anchor() string {
	if n.Props == nil {
		return ""
	}
	return n.Props.Anchor
}

// Tag returns the node's tag, or "".
func (n *Node) Tag() string {
	if n.Props == nil {
		return ""
	}
	return n.Props.Tag
}

// Outset is where the node starts, with its properties.
func (n *Node) Outset() int {
	if n.Props == nil {
		return n.Start
	}
	return n.Props.Start
}

// Child returns the node that a segment picks, through aliases and merge keys. It is nil if there is none, or n is nil.
func (n *Node) Child(step document.Segment) *Node {
	switch {
	case n == nil || !n.Value.Child(step).Exists():
		return nil
	case n.Style == Alias:
		return n.Target.Child(step)
	case step.IsIndex():
		return &n.Children()[step.Index]
	}
	for i := len(n.Children()) - 1; i >= 0; i-- {
		if child := &n.Children()[i]; child.Name == step.Key && !child.IsMerge {
			return child
		}
	}
	for i := range n.Children() {
		if child := n.Children()[i].inherited(step); child != nil {
			return child
		}
	}
	return nil
}

func (n *Node) inherited(step document.Segment) *Node {
	if !n.IsMerge {
		return nil
	}
	for i, parent := range n.Value.Items() {
		if parent.Child(step).Exists() {
			return n.Child(document.Index(i)).Child(step)
		}
	}
	return n.Child(step)
}

// At returns the node at a path below n, or nil.
func (n *Node) At(path document.Path) *Node {
	for _, step := range path {
		n = n.Child(step)
	}
	return n
}

// File is a text with the place of every value in it.
type File struct {
	Text string
	// Masked is Text, but each comment in JSON is a run of # if it ends its line, and else of InlineComment.
	Masked     string
	Source     *Source // nil if there is no document
	Format     document.Format
	Documents  []Node // those that are not empty
	HasAliases bool
	// HasOddBreaks says that some line ends in neither LF nor CR LF.
	HasOddBreaks bool
}

// Values returns the documents that are not empty. f may be nil.
func (f *File) Values() []document.Value {
	if f == nil {
		return nil
	}
	values := make([]document.Value, len(f.Documents))
	for i := range f.Documents {
		values[i] = f.Documents[i].Value
	}
	return values
}

// Position returns the line and column of an offset, both from 1.
func (f *File) Position(offset int) (line, column int) { return document.Position(f.Text, offset) }

// Find returns the line and column of a JSON Pointer into the nth document. A pointer to something absent is
// placed at the nearest parent that is there. A nil File places everything on the first line.
func (f *File) Find(nth int, pointer string) (line, column int) {
	if f == nil || nth >= len(f.Documents) {
		return 1, 1
	}
	node := &f.Documents[nth]
	offset := node.Outset()
	for _, step := range node.Value.PathTo(pointer) {
		node = node.Child(step)
		if node == nil {
			break
		}
		offset = node.Entry
		if step.IsIndex() {
			offset = node.Outset()
		}
	}
	return f.Position(offset)
}

// Node returns what is written for a JSON Pointer into the nth document: for an alias, its anchor's value.
// It is nil if there is nothing, or f is nil.
func (f *File) Node(nth int, pointer string) *Node {
	tokens, isPointer := document.SplitPointer(pointer)
	if f == nil || nth >= len(f.Documents) || !isPointer {
		return nil
	}
	root := &f.Documents[nth]
	return root.At(root.Value.PathOf(tokens)).Resolved()
}

// CheckOneDocument refuses a file with no document, or with several.
func (f *File) CheckOneDocument() error {
	switch len(f.Documents) {
	case 0:
		return fault.New(fault.MalformedBody, "", "the input is empty: expected a JSON or YAML document")
	case 1:
		return nil
	default:
		return document.SyntaxError(f.Text, f.Documents[1].Outset(), "expected one YAML document, but a second one starts")
	}
}
