package yaml

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// parser descends through a text. Each method fills in the Node that it is given, and leaves pos after it.
//
// The first error is kept in err and moves pos to the end of the text, where every loop stops, so the methods
// return no errors.
type parser struct {
	Reader
	text      string
	pos       int
	lineStart int
	err       error

	hasOddBreaks    bool // a line may end in something other than LF or CR LF
	hasNoBreakSpace bool
	depth           int

	anchors      map[string]*Properties
	tagPrefixes  map[string]string // by handle, from the document's %TAG directives
	copiedValues int               // by aliases
	copiedBytes  int

	// What the open collections hold so far, innermost last.
	items    []document.Value
	members  []document.Member
	children []Node

	arena       document.Arena
	keepsNodes  bool
	defersNodes bool             // it makes those of the roots, and readChildren the others
	known       []document.Value // what the collection that readChildren is in holds
	source      *Source
	origin      *document.Origin // of most values; nil if they get none
}

func (r Reader) newParser(text string, format document.Format) *parser {
	p := &parser{Reader: r, text: text, source: &Source{reader: r, text: text, format: format}}
	if !r.AsKubectl {
		p.origin = &document.Origin{Source: p.source}
	}
	return p
}

// file reads the whole text, with its nodes.
func (p *parser) file() (*File, error) {
	file := &File{Text: p.text, Masked: p.text, Format: document.YAML, Source: p.source}
	p.keepsNodes = !p.defersNodes
	err := p.stream(func(root Node) {
		root.isUnread = p.defersNodes && root.Value.IsContainer()
		file.Documents = append(file.Documents, root)
	})
	if err != nil {
		return nil, err
	}
	if p.defersNodes {
		p.source.parser = p
	}
	file.HasAliases = p.copiedValues > 0
	file.HasOddBreaks = p.hasOddBreaks
	p.source.file = file
	p.source.hasNodes = true
	return file, nil
}

// noIndent is the indentation of what encloses a document's root.
const noIndent = -1

// stream reads the whole text, and yields each document that is not empty.
func (p *parser) stream(yield func(root Node)) error {
	if p.Admit != nil || len(p.text) > p.Limits.Items { // or no count could be refused
		if err := p.admit(EstimateValues(p.text)); err != nil {
			return err
		}
	}
	const usualOpenMembers = 32
	p.members = make([]document.Member, 0, usualOpenMembers)
	p.checkCharacters()
	if p.hasOddBreaks {
		p.needAllNodes()
	}
	p.skipByteOrderMark()
	p.skipToToken(0, true)
	for first := true; !p.atEnd(); first = false {
		var root Node
		p.document(&root, first)
		isEmpty := root.Value.Kind() == document.Null && root.Text == "" && root.Style != Alias
		if p.err == nil && !isEmpty {
			yield(root)
		}
	}
	return p.err
}

func (p *parser) document(root *Node, first bool) {
	hasDirectives := p.directives()
	hasMarker := p.atMarker("---")
	if hasMarker {
		p.pos += len("---")
	} else if !first || hasDirectives || p.atMarker("...") {
		p.fail(p.pos, "a document must start with --- here")
	}
	p.blockValue(root, place{indent: noIndent, opensInline: !hasMarker})
	root.Entry = root.Outset()
	root.Lead = root.Entry
	if root.Value.Depth() > p.maxDepth() {
		p.stop(p.tooDeep())
	}
	startsLine := p.skipToToken(root.End, false)
	if !p.atDocumentEnd() {
		p.failAfterValue(startsLine)
	}
	for p.atMarker("...") {
		p.pos += len("...")
		p.skipToToken(p.pos, false)
	}
}

// atMarker reports whether the line starts with --- or ..., and pos is there.
func (p *parser) atMarker(marker string) bool {
	return p.pos == p.lineStart && strings.HasPrefix(p.text[p.pos:], marker) && p.isSeparator(p.pos+len(marker))
}

func (p *parser) atEitherMarker() bool {
	return p.peek() == '-' && p.atMarker("---") || p.peek() == '.' && p.atMarker("...")
}

func (p *parser) atDirective() bool { return p.pos == p.lineStart && p.peek() == '%' }

func (p *parser) atDocumentEnd() bool {
	return p.atEnd() || p.pos == p.lineStart && (p.atEitherMarker() || p.atDirective())
}

func (p *parser) maxDepth() int { return p.Limits.Nesting + p.Envelope }

func (p *parser) tooDeep() error { return p.Limits.CheckNesting(p.Limits.Nesting + 1) }
