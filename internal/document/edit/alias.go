package edit

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Anchor is an anchor that has aliases, and whose value was changed or removed.
type Anchor struct {
	Document int
	Path     document.Path // of its value, or of the nearest parent that is left
	Name     string
	Followed bool // its aliases have the new value
}

// Note tells what became of the anchor's aliases.
func (a Anchor) Note(pointer string) fault.Diagnostic {
	if a.Followed {
		return fault.Note(fault.AnchorChanged, pointer, "the value of the anchor &%.80s changed, and its aliases changed with it", a.Name)
	}
	return fault.Note(fault.AnchorChanged, pointer,
		"the value of the anchor &%.80s changed, so it is spelt out where its aliases must keep the old one", a.Name)
}

type anchorChange struct {
	Anchor
	value document.Value // Absent if the anchor is gone
	told  bool
}

func (e *editor) noteAnchor(n *yaml.Node, value document.Value) {
	const bytesPerStep = 24
	if e.err != nil || n.Anchor() == "" || !e.file.HasAliases || document.EqualInText(n.Value, value) {
		return
	}
	if e.anchors == nil {
		e.anchors = map[*yaml.Properties]*anchorChange{}
	}
	e.stop(e.budget.Work(n.Value.Size()))
	e.stop(e.budget.Grow(bytesPerStep*len(e.path), 0))
	anchor := Anchor{Document: e.nth, Path: slices.Clone(e.path), Name: n.Anchor(), Followed: e.aliases == FollowAliases && value.Exists()}
	e.anchors[n.Props] = &anchorChange{Anchor: anchor, value: value}
}

// noteRemovedAnchors notes that the anchors in an entry are gone.
func (e *editor) noteRemovedAnchors(n *yaml.Node) {
	if !e.file.HasAliases {
		return
	}
	if n.Key != nil {
		e.noteAnchor(n.Key, document.Value{})
	}
	e.noteAnchor(n, document.Value{})
	for i := range n.Children() {
		e.noteRemovedAnchors(&n.Children()[i])
	}
}

// resolve returns what an alias would read as if it stayed, which is Absent if its anchor is gone.
func (e *editor) resolve(alias *yaml.Node) document.Value {
	change := e.anchors[alias.Target.Props]
	if change == nil {
		return alias.Value
	}
	if !change.told {
		change.told = true
		e.changedAnchors = append(e.changedAnchors, change.Anchor)
	}
	e.stop(e.budget.Work(change.value.Size()))
	if e.aliases == FollowAliases {
		e.stop(e.budget.Grow(change.value.Size()-alias.Value.Size(), change.value.Count()-alias.Value.Count()))
	}
	return change.value
}

func (e *editor) updateAlias(n *yaml.Node, after document.Value) document.Value {
	current := e.resolve(n)
	follows := e.aliases == FollowAliases && document.EqualInText(after, n.Value)
	if current.Exists() && (follows || document.EqualInText(after, current)) {
		return current
	}
	e.replace(n, after)
	return after
}

// updateAliasKey spells out a key that is an alias of a changed anchor.
func (e *editor) updateAliasKey(n *yaml.Node) {
	if n.Key != nil && n.Key.Style == yaml.Alias && !document.Equal(e.resolve(n.Key), n.Key.Value) {
		e.splice(n.Key.Start, n.Key.End, newString(n.Name, yaml.Plain, true))
	}
}

// contains reports whether a node, or anything that is written in it, passes a test.
func contains(n *yaml.Node, test func(*yaml.Node) bool) bool {
	if test(n) || n.Key != nil && test(n.Key) {
		return true
	}
	for i := range n.Children() {
		if contains(&n.Children()[i], test) {
			return true
		}
	}
	return false
}

func isAnchorOrAlias(n *yaml.Node) bool { return n.Anchor() != "" || n.Style == yaml.Alias }
