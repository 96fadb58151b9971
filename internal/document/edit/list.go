package edit

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

func (e *editor) updateList(n *yaml.Node, after document.Value) document.Value {
	origins := e.findOrigins(n, after)
	p := newPlan(n)
	previous := atFront
	unseen := 0 // the first of the old items that the walk has not passed
	passTo := func(end int) {
		for ; unseen < end; unseen++ {
			e.noteRemovedAnchors(&n.Children()[unseen])
		}
		unseen = end + 1
	}
	result := after.EditItems(func(i int, item document.Value) document.Value {
		from := origins[i]
		if from.index == noOrigin || from.moved {
			text := e.move(n, &p, from.index, item)
			p.added = append(p.added, entry{after: previous, value: item, text: text})
			return item
		}
		passTo(from.index)
		previous = from.index
		p.kept[previous] = true
		return e.updateChild(n, &n.Children()[previous], document.Index(i), item)
	})
	passTo(len(n.Children()))
	e.applyPlan(n, &p)
	return result
}

// move returns the lines of an old item with its comments, edited to hold a value. It returns "" if there is no
// such item, or its text cannot stand elsewhere.
func (e *editor) move(list *yaml.Node, p *plan, index int, value document.Value) string {
	if index == noOrigin || list.Style != yaml.BlockList || e.cautious {
		return ""
	}
	item := &list.Children()[index]
	if !e.text.startsLine(item.Entry) || e.file.HasAliases && contains(item, isAnchorOrAlias) {
		return ""
	}
	if p.moved == nil {
		p.moved = map[int]bool{}
	}
	p.moved[index] = true
	before := len(e.splices)
	e.updateChild(list, item, document.Index(index), value)
	inside := inOrder(e.splices[before:])
	e.splices = e.splices[:before]
	return spliced(string(e.text[:e.pastEntry(list, index)]), e.text.entryStart(list, index), inside)
}
