package search

import (
	"iter"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// Node is a place in a document. A search goes by the spelling of a value: it sees 0x1F and not 31.
type Node struct {
	Value document.Value
	// Written, if set, keeps a search to what is written below it, so that it follows no alias.
	Written *yaml.Node
}

// IsQuoted reports whether the node is a string by the way that it is written, whatever its text. With no file to
// tell, every string is.
func (n Node) IsQuoted() bool {
	written := yaml.NodeOf(n.Value)
	isBare := written != nil && written.Style == yaml.Plain && written.Tag() == ""
	return n.Value.Kind() == document.String && !isBare
}

// scalar returns the text of a scalar, and false for anything else.
func (n Node) scalar() (string, bool) {
	written := n.Written
	if written == nil && n.Value.Kind() == document.Null {
		written = yaml.NodeOf(n.Value)
	}
	if written != nil {
		return written.Text, written.Style.IsScalar()
	}
	return n.Value.Spelling(), !n.Value.IsContainer()
}

func (n Node) isList() bool {
	return n.Value.Kind() == document.Array && (n.Written == nil || n.Written.Style != yaml.Alias)
}

// children yields the items of a list or the values of a map.
func (n Node) children() iter.Seq2[document.Segment, Node] {
	return func(yield func(document.Segment, Node) bool) {
		if n.Written != nil {
			yieldWritten(n.Written, nil, yield)
			return
		}
		for i, item := range n.Value.Items() {
			if !yield(document.Index(i), Node{Value: item}) {
				return
			}
		}
		for key, value := range n.Value.WrittenMembers() {
			if !yield(document.Key(key), Node{Value: value}) {
				return
			}
		}
	}
}

// yieldWritten yields the children that are written in a node. The members of `<<: {a: 1}` count as those of the
// outer mapping, unless that has the same key; overridden holds its keys.
func yieldWritten(n *yaml.Node, overridden map[string]bool, yield func(document.Segment, Node) bool) bool {
	var own map[string]bool
	for i := range n.Children() {
		child := &n.Children()[i]
		more := true
		switch {
		case n.Style.IsList():
			more = yield(document.Index(i), Node{Value: child.Value, Written: child})
		case !child.IsMerge:
			more = overridden[child.Name] || yield(document.Key(child.Name), Node{Value: child.Value, Written: child})
		case child.Style.IsMap() && overridden == nil && own == nil:
			own = ownKeys(n)
			more = yieldWritten(child, own, yield)
		}
		if !more {
			return false
		}
	}
	return true
}

func ownKeys(mapping *yaml.Node) map[string]bool {
	keys := map[string]bool{}
	for i := range mapping.Children() {
		keys[mapping.Children()[i].Name] = true
	}
	return keys
}
