package yaml

import (
	"errors"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Nodes take twice the memory of the values, and an edit needs few of them. So on demand the parser first reads only
// values, and later goes over one collection again, leaping over those inside it, whose ends the values know.

// errNeedsAllNodes ends the first reading of a text whose collections cannot be read again one by one.
var errNeedsAllNodes = errors.New("the text has an alias, a merge key, a repeated key, a tag prefix or an odd line break")

func (p *parser) needAllNodes() {
	if p.defersNodes {
		p.stop(errNeedsAllNodes)
	}
}

// parseYAML reads a text with its nodes.
func (r Reader) parseYAML(text string) (*File, error) {
	p := r.newParser(text, document.YAML)
	p.defersNodes = r.OnDemand && !r.AsKubectl
	file, err := p.file()
	if !errors.Is(err, errNeedsAllNodes) {
		return file, err
	}
	r.Admit = nil
	return r.newParser(text, document.YAML).file()
}

// readChildren finds the entries of a collection of the text that p has read.
func (p *parser) readChildren(n *Node) {
	p.keepsNodes = true
	p.known = append(p.known[:0], n.Value.Items()...)
	for _, value := range n.Value.Members() {
		p.known = append(p.known, value)
	}
	p.pos = n.Start
	p.lineStart = n.Start - int(n.Indent)
	var again Node
	switch n.Style {
	case BlockMap:
		p.blockMap(&again, int(n.Indent), nil)
	case BlockList:
		p.blockList(&again)
	default:
		p.lineStart = 0
		p.content(&again, 0, true)
	}
	n.children = again.children
}

// leaps passes a collection that stands directly inside the one that is being read again.
func (p *parser) leaps(n *Node, style Style, start int) bool {
	if p.depth != 1 || len(p.known) == 0 {
		return false
	}
	n.Value = p.known[len(p.children)]
	n.Style = style
	n.Start = start
	n.End = n.Value.EndOffset()
	n.isUnread = true
	p.pos = n.End
	return true
}
