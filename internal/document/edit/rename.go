package edit

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// renames are the members of a mapping that stay where they are written, under another key.
type renames struct {
	newKeys, oldKeys map[string]string // each by the other
}

// findRenames knows a member by the position that a draft has kept for it, or by where its value was read.
func (e *editor) findRenames(n *yaml.Node, after document.Value) renames {
	var r renames
	if !after.IsRearranged() || !after.DescendsFrom(n.Value) {
		return r
	}
	positions := after.FormerPositions()
	read := make([]document.Value, 0, n.Value.Len())
	for _, value := range n.Value.Members() {
		read = append(read, value)
	}
	for i, key := range slices.Collect(after.Keys()) {
		value := after.Get(key)
		hasPosition := positions != nil && positions[i] >= 0 && positions[i] < len(read)
		if hasPosition {
			value = read[positions[i]]
		}
		index, found := childAt(n, value.Offset())
		if !found || yaml.SourceOf(value) != e.home {
			continue
		}
		child := &n.Children()[index]
		isMoved := hasPosition || !n.Value.Get(key).Exists() && !after.Get(child.Name).Exists()
		if isMoved && key != child.Name && e.canRename(n, child, key) {
			r.add(child.Name, key)
		}
	}
	return r
}

func (r *renames) add(old, key string) {
	if r.newKeys == nil {
		r.newKeys = map[string]string{}
		r.oldKeys = map[string]string{}
	}
	if _, isRenamed := r.newKeys[old]; !isRenamed {
		r.newKeys[old] = key
		r.oldKeys[key] = old
	}
}

// keyOf returns the key that a written member is to have, and false if another has taken its own.
func (r *renames) keyOf(child *yaml.Node) (key string, hasKey bool) {
	if key, isRenamed := r.newKeys[child.Name]; isRenamed {
		return key, true
	}
	_, isTaken := r.oldKeys[child.Name]
	return child.Name, !isTaken
}

func (e *editor) canRename(n, child *yaml.Node, key string) bool {
	_, _, isSimple := e.text.keySpan(child)
	return isSimple && n.Value.Origin().Watches[child.Name] == nil && len(yaml.Quote(key)) <= yaml.LongestPlainKey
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
