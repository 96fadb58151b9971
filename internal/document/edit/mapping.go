package edit

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// mapUpdate is the update of one mapping.
type mapUpdate struct {
	*editor
	node  *yaml.Node
	after document.Value
	renames

	result document.Draft
	// These are set only for a mapping with merge keys.
	own       map[string]bool // the keys that are written in it
	inherited document.Draft  // what the merge keys that stay will give
}

func (e *editor) updateMap(n *yaml.Node, after document.Value) document.Value {
	u := mapUpdate{editor: e, node: n, after: after, renames: e.findRenames(n, after), result: document.NewDraft(after)}
	p := newPlan(n)
	for i := range n.Children() {
		child := &n.Children()[i]
		if child.IsMerge {
			p.kept[i] = u.updateMerge(child)
		} else {
			p.kept[i] = u.updateMember(child)
		}
		if !p.kept[i] {
			e.noteRemovedAnchors(child)
		}
	}
	last := p.lastKept()
	for key, value := range after.Members() {
		if u.needsWriting(key, value) {
			p.added = append(p.added, entry{after: last, key: key, value: value})
		}
	}
	u.checkNewKeys(p.added)
	u.followMerges()
	e.applyPlan(n, &p)
	return u.result.Value()
}

func (u *mapUpdate) updateMember(child *yaml.Node) (stays bool) {
	key, hasKey := u.keyOf(child)
	value := u.after.Get(key)
	if u.node.Value.Origin().Watches[child.Name] != nil {
		last := u.node.Value.Get(child.Name)
		if u.err == nil && !document.EqualInText(value, last) {
			u.stop(yaml.RepeatError(u.node.Value, "a step changes a key that has two values"))
		}
		if !child.Value.Is(last) {
			u.updateChild(u.node, child, document.Key(key), child.Value)
			return true
		}
	}
	if !hasKey || !value.Exists() {
		return false
	}
	if key != child.Name {
		u.rename(child, key)
	}
	u.updateAliasKey(child)
	step := document.Key(key)
	if read := u.updateChild(u.node, child, step, value); !document.Identical(read, value) {
		u.result.Set(document.Path{step}, read)
	}
	return true
}

// needsWriting reports whether a member must be added, being neither written nor rightly inherited.
func (u *mapUpdate) needsWriting(key string, value document.Value) bool {
	if _, isRenamed := lookUp(u.oldKeys, key); isRenamed {
		return false
	}
	if u.own == nil {
		_, isVacated := lookUp(u.newKeys, key)
		return isVacated || !u.node.Value.Get(key).Exists()
	}
	inherited := u.inherited.Peek().Get(key)
	return !u.own[key] && !document.EqualInText(value, inherited) && (!inherited.Exists() || !u.follows(key))
}
