package edit

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// mapUpdate is the update of one mapping.
type mapUpdate struct {
	*editor
	node         *yaml.Node
	after        document.Value
	changedPaths *pathTree

	result document.Draft
	// These are set only for a mapping with merge keys.
	own       map[string]bool // the keys that are written in it
	inherited document.Draft  // what the merge keys that stay will give
}

func (e *editor) updateMap(n *yaml.Node, after document.Value, changedPaths *pathTree) document.Value {
	u := mapUpdate{editor: e, node: n, after: after, changedPaths: changedPaths, result: document.NewDraft(after)}
	p := newPlan(n)
	for i := range n.Children {
		child := &n.Children[i]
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
			p.add(last, entry{key: key, value: value})
		}
	}
	if len(p.added) > 0 {
		e.checkNewKeys(n, p.added[last])
	}
	u.followMerges()
	e.applyPlan(n, &p)
	return u.result.Value()
}

func (u *mapUpdate) updateMember(child *yaml.Node) (stays bool) {
	value := u.after.Get(child.Name)
	if !value.Exists() {
		return false
	}
	u.updateAliasKey(child)
	step := document.Key(child.Name)
	if read := u.updateChild(u.node, child, step, value, u.changedPaths.branch(step)); !document.Identical(read, value) {
		u.result.Set(document.Path{step}, read)
	}
	return true
}

// needsWriting reports whether a member must be added, being neither written nor rightly inherited.
func (u *mapUpdate) needsWriting(key string, value document.Value) bool {
	if u.own == nil {
		return !u.node.Value.Get(key).Exists()
	}
	inherited := u.inherited.Peek().Get(key)
	return !u.own[key] && !document.Equal(value, inherited) && (!inherited.Exists() || !u.follows(key))
}

// follows reports whether an inherited key takes what its anchor now has, since nothing was written to it here.
func (u *mapUpdate) follows(key string) bool {
	return u.aliases == FollowAliases && !u.own[key] && document.Equal(u.after.Get(key), u.node.Value.Get(key))
}

func (u *mapUpdate) followMerges() {
	for key, value := range u.inherited.Peek().Members() {
		if u.follows(key) && !document.Identical(value, u.after.Get(key)) {
			u.result.Set(document.Keys(key), value)
		}
	}
}

// updateMerge keeps a merge key unless it would bring a key that must not be there. If it goes, what it gave is
// written out.
func (u *mapUpdate) updateMerge(merge *yaml.Node) (stays bool) {
	if u.own == nil {
		u.own = map[string]bool{}
		for i := range u.node.Children {
			child := &u.node.Children[i]
			u.own[child.Name] = u.own[child.Name] || !child.IsMerge
		}
	}
	sources, stays := u.mergeSources(merge)
	if !stays {
		return false
	}
	for _, source := range sources {
		for key, value := range source.Members() {
			if !u.inherited.Peek().Get(key).Exists() {
				u.inherited.Set(document.Keys(key), value)
			}
		}
	}
	return true
}

// mergeSources returns the mappings that a merge key will name, and false if it cannot stay.
func (u *mapUpdate) mergeSources(merge *yaml.Node) ([]document.Value, bool) {
	switch {
	case merge.Style.IsMap():
		return []document.Value{u.updateMergedMap(merge)}, true
	case merge.Style == yaml.Alias:
		sources := yaml.MergedMaps(u.resolve(merge))
		return sources, u.canInherit(sources...)
	}
	var sources []document.Value
	for i := range merge.Children {
		item := &merge.Children[i]
		source := item.Value
		if item.Style == yaml.Alias {
			source = u.resolve(item)
		} else if len(u.anchors) > 0 && contains(item, isAnchorOrAlias) {
			return nil, false
		}
		sources = append(sources, source)
	}
	stays := u.canInherit(sources...) && (merge.Anchor() == "" || len(u.anchors) == 0)
	return sources, stays
}

// updateMergedMap edits a mapping that is written right after its merge key, as if its members stood in the outer one.
func (u *mapUpdate) updateMergedMap(merge *yaml.Node) document.Value {
	wanted := merge.Value.EditMembers(func(key string, value document.Value) document.Value {
		isHidden := u.own[key] || u.inherited.Peek().Get(key).Exists()
		if isHidden && u.after.Get(key).Exists() {
			return value
		}
		return u.after.Get(key)
	})
	u.ancestors = append(u.ancestors, u.node)
	read := u.update(merge, wanted, u.changedPaths)
	u.ancestors = u.ancestors[:len(u.ancestors)-1]
	return read
}

func (u *mapUpdate) canInherit(sources ...document.Value) bool {
	for _, source := range sources {
		if source.Kind() != document.Object {
			return false
		}
		for key := range source.Keys() {
			if !u.after.Get(key).Exists() && !u.follows(key) {
				return false
			}
		}
	}
	return true
}
