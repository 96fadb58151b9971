package edit

import (
	"slices"
	"sort"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// rename leads from one key of a member to another.
type rename struct {
	from, to string
}

// renames are the members of a mapping that stay where they are written, under another key.
type renames struct {
	newKeys, oldKeys []rename // each by the other, and sorted by that
}

// lookUp returns where a key leads.
func lookUp(sorted []rename, key string) (string, bool) {
	if len(sorted) > 1 {
		sorted = sorted[sort.Search(len(sorted), func(i int) bool { return sorted[i].from >= key }):]
	}
	if len(sorted) == 0 || sorted[0].from != key {
		return "", false
	}
	return sorted[0].to, true
}

// findRenames knows a member by the position that a draft has kept for it, or by where its value was read.
func (e *editor) findRenames(n *yaml.Node, after document.Value) renames {
	if !after.IsRearranged() || !after.DescendsFrom(n.Value) {
		return renames{}
	}
	var found []rename
	for position, member := range after.FormerMembers() {
		read, hasPosition := n.Value.MemberAt(position)
		if !hasPosition {
			read = member
		} else if read.Key == member.Key {
			continue
		}
		index, isChild := childAt(n, read.Value.Offset())
		if !isChild || yaml.SourceOf(read.Value) != e.home {
			continue
		}
		child := &n.Children()[index]
		isMoved := hasPosition || !n.Value.Get(member.Key).Exists() && !after.Get(child.Name).Exists()
		if isMoved && member.Key != child.Name && e.canRename(n, child, member.Key) {
			found = append(found, rename{from: child.Name, to: member.Key})
		}
	}
	return sortRenames(found)
}

// sortRenames keeps the first new key of each member.
func sortRenames(found []rename) (r renames) {
	byFrom := func(a, b rename) int { return strings.Compare(a.from, b.from) }
	slices.SortStableFunc(found, byFrom)
	r.newKeys = slices.CompactFunc(found, func(a, b rename) bool { return a.from == b.from })
	for _, each := range r.newKeys {
		r.oldKeys = append(r.oldKeys, rename{from: each.to, to: each.from})
	}
	slices.SortFunc(r.oldKeys, byFrom)
	return r
}

// keyOf returns the key that a written member is to have, and false if another has taken its own.
func (r *renames) keyOf(child *yaml.Node) (key string, hasKey bool) {
	if key, isRenamed := lookUp(r.newKeys, child.Name); isRenamed {
		return key, true
	}
	_, isTaken := lookUp(r.oldKeys, child.Name)
	return child.Name, !isTaken
}

func (e *editor) canRename(n, child *yaml.Node, key string) bool {
	_, _, isSimple := e.text.keySpan(child)
	fits := e.isJSON || len(yaml.Quote(key)) <= yaml.LongestPlainKey
	return isSimple && fits && n.Value.Origin().Watches[child.Name] == nil
}

// rename changes only the key's bytes, and keeps its quotes.
func (u *mapUpdate) rename(child *yaml.Node, key string) {
	start, end, _ := u.text.keySpan(child)
	quoting := yaml.Plain
	switch {
	case u.text[start] == '\'':
		quoting = yaml.SingleQuoted
	case u.text[start] == '"' || u.mayBeJSON5() && !isIdentifier(key):
		quoting = yaml.DoubleQuoted
	}
	u.splice(start, end, u.newKey(key, quoting, !isBlock(u.node)))
}
