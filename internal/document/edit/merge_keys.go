package edit

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// follows reports whether an inherited key takes what its anchor now has, since nothing was written to it here.
func (u *mapUpdate) follows(key string) bool {
	return u.aliases == FollowAliases && !u.own[key] && document.EqualInText(u.after.Get(key), u.node.Value.Get(key))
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
		for i := range u.node.Children() {
			if key, hasKey := u.keyOf(&u.node.Children()[i]); hasKey && !u.node.Children()[i].IsMerge {
				u.own[key] = true
			}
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
	for i := range merge.Children() {
		item := &merge.Children()[i]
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
	read := u.update(merge, wanted)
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
