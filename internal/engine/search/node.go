package search

import (
	"iter"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// Node is a place in a document. Where its text is known, a search goes by that: it sees 0x1F and not 31, and
// follows no alias.
type Node struct {
	Value   document.Value
	Written *yaml.Node // may be nil
}

// IsQuoted reports whether the node is a string by the way that it is written, whatever its text. With no text to
// tell, every string is.
func (n Node) IsQuoted() bool {
	isBare := n.Written != nil && n.Written.Style == yaml.Plain && n.Written.Tag() == ""
	return n.Value.Kind() == document.String && !isBare
}

// scalar returns the text of a scalar, and false for anything else.
func (n Node) scalar() (string, bool) {
	if n.Written != nil {
		return n.Written.Text, n.Written.Style.IsScalar()
	}
	return n.Value.Text(), !n.Value.IsContainer()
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
		for key, value := range n.Value.Members() {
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
	for i := range n.Children {
		child := &n.Children[i]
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
	for i := range mapping.Children {
		keys[mapping.Children[i].Name] = true
	}
	return keys
}
