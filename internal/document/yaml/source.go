package yaml

import (
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Source is a text that values were read from. It is safe for concurrent use.
type Source struct {
	// HasTagPrefixes says that a tag may mean something else in another text.
	HasTagPrefixes bool

	reader        Reader
	text          string
	format        document.Format
	hasReferences bool // to anchors or tag prefixes, so that a part of the text does not stand alone
	hasNodes      bool // it was read for more than its values
	repeats       []*repeat
	lookedUp      atomic.Pointer[repeat]

	parser  *parser // that reads nodes on demand, or nil
	parsing sync.Once
	file    *File
}

// SourceOf returns the text that a value was read from, or nil.
func SourceOf(v document.Value) *Source {
	source, _ := v.Source().(*Source)
	return source
}

// Format returns the syntax of the text.
func (s *Source) Format() document.Format { return s.format }

// Size is about how many values the text holds, for the price of its nodes. An item of a flow collection counts once
// more, for the garbage that a very long one leaves as it grows.
func (s *Source) Size() int { return EstimateNodes(s.text) + strings.Count(s.text, ",") }

// File returns the nodes of the text. Few texts that are read for their values are ever asked, so it reads those again.
func (s *Source) File() *File {
	s.parsing.Do(func() {
		if !s.hasNodes {
			s.reader.Admit = nil
			s.file, _ = s.reader.newParser(s.text, s.format).file() // it has been read once
		}
	})
	return s.file
}

// Excerpt returns a part of the text that decides how all that is inside a container is written.
func (s *Source) Excerpt(container document.Value) string {
	if s.hasReferences {
		return s.text
	}
	end := container.EndOffset()
	for line := range strings.Lines(s.text[end:]) {
		content := strings.TrimLeft(line, " \t\r\n")
		if end > container.EndOffset() && content != "" && content[0] != '#' {
			break
		}
		end += len(line)
	}
	return s.text[container.Offset():end]
}

// Apart returns a container as it reads from its Excerpt, so that the nodes of a small part of a text do not cost those
// of the whole. Where that cannot be done, it returns the container itself.
func (s *Source) Apart(container document.Value) document.Value {
	excerpt := s.Excerpt(container)
	if s.hasNodes || len(excerpt) > len(s.text)/2 || container.IsEdited() || container.HoldsSecret() {
		return container
	}
	before := s.text[strings.LastIndexAny(s.text[:container.Offset()], "\r\n")+1 : container.Offset()]
	indent := len(before)
	if excerpt[0] == '[' || excerpt[0] == '{' {
		excerpt = s.text[container.Offset():container.EndOffset()]
		indent -= len(strings.TrimLeft(before, " "))
	}
	reader := s.reader
	reader.Admit = nil
	file, err := reader.newParser(strings.Repeat(" ", indent)+excerpt, s.format).file()
	if err != nil || len(file.Documents) != 1 || !document.EqualInText(file.Documents[0].Value, container) {
		return container
	}
	return file.Documents[0].Value
}

// Entry is a node and its place in a collection. The parent of a root is nil.
type Entry struct {
	*Node
	Parent *Node
	Index  int
}

// EntryAt returns the value that starts at an offset. Its Node is nil if none does.
func (f *File) EntryAt(offset int) Entry {
	var parent *Node
	for nodes := f.Documents; ; nodes = parent.Children() {
		i := sort.Search(len(nodes), func(i int) bool { return nodes[i].Start > offset }) - 1
		if i < 0 {
			return Entry{}
		}
		if nodes[i].Start == offset {
			return Entry{Node: &nodes[i], Parent: parent, Index: i}
		}
		parent = &nodes[i]
	}
}

// NodeOf returns the node of a value from a file that was parsed, through any alias. For any other it returns nil.
func NodeOf(v document.Value) *Node {
	source := SourceOf(v)
	if source == nil || !source.hasNodes {
		return nil
	}
	return source.file.EntryAt(v.Offset()).Resolved()
}

// place lets the value of a finished node know where it was read.
func (p *parser) place(n *Node) {
	origin := p.origin
	switch {
	case origin == nil || p.err != nil || n.isUnread:
		return
	case n.Style == Alias:
		n.Value = n.Value.Relocated(n.Start)
		return
	case n.Value.Origin() != nil: // it has repeated keys
		n.Value.Origin().Tag = n.CustomTag()
		return
	case n.Props != nil && n.CustomTag() != "":
		origin = &document.Origin{Source: p.source, Tag: n.CustomTag()}
	case n.Value.Kind() > document.Null && n.Value.Kind() < document.String && n.Text != n.Value.Text():
		origin = &document.Origin{Source: p.source, Spelling: n.Text}
	}
	n.Value = p.arena.Place(n.Value, origin, n.Start, n.End)
}

// CustomTag returns the node's tag, unless that is one of YAML's own, which only say what type a value has.
func (n *Node) CustomTag() string {
	switch tag := n.Tag(); tag {
	case "!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!binary", "!!timestamp", "!!merge", "!!map", "!!seq", "!!set", "!!omap", "!!pairs":
		return ""
	default:
		return tag
	}
}
