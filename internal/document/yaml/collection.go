package yaml

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Up to this many keys, a scan finds a repeated one sooner than a map would.
const scannedKeys = 24

// collection is a list or mapping that is being read. What it holds so far is on the parser's stacks.
type collection struct {
	firstItem, firstMember, firstChild int

	positions map[string]int  // of its keys among its members, once it is wide
	inherited map[string]bool // keys that came by a merge key, and may be given again
	repeated  map[string]func()
	shadowed  []document.Member
}

func (p *parser) open(n *Node, style Style, start int) collection {
	n.Style = style
	n.Start = start
	p.depth++
	if p.depth > p.maxDepth() {
		p.stop(p.tooDeep())
	}
	return collection{firstItem: len(p.items), firstMember: len(p.members), firstChild: len(p.children)}
}

func (p *parser) close(n *Node, c *collection, end int) {
	p.depth--
	n.End = end
	switch {
	case p.depth == 0 && len(p.known) > 0: // it is being read again, and has its value
	case n.Style.IsList():
		n.Value = p.arena.Array(p.items[c.firstItem:])
	default:
		n.Value = p.arena.Object(p.members[c.firstMember:])
	}
	p.items = p.items[:c.firstItem]
	p.members = p.members[:c.firstMember]
	if c.repeated != nil {
		n.Value = p.arena.Place(n.Value, &document.Origin{Source: p.source, Watches: c.repeated, Shadowed: c.shadowed}, n.Start, n.End)
	}
	if p.keepsNodes {
		n.children = slices.Clone(p.children[c.firstChild:])
		p.children = p.children[:c.firstChild]
	}
}

// withRoom doubles a stack that is full. Append grows a large one by a quarter, and leaves four times its size as garbage.
func withRoom[T any](stack []T) []T {
	if len(stack) < cap(stack) {
		return stack
	}
	return slices.Grow(stack, len(stack)+1)
}

func (p *parser) addItem(item *Node) {
	p.items = append(withRoom(p.items), item.Value)
	if p.keepsNodes {
		p.children = append(withRoom(p.children), *item)
	}
}

// missingValue makes value the null of a key that has no colon.
func (p *parser) missingValue(key, value *Node) {
	value.Value = document.NewNull()
	value.Lead = key.End
	value.Start = key.End
	value.End = key.End
	p.place(value)
}

func (p *parser) addEntry(mapping *collection, key, value *Node) {
	if p.err != nil {
		return
	}
	value.Name = p.keyName(key)
	value.IsMerge = isMergeKey(key)
	if value.IsMerge {
		p.merge(mapping, key, value.Value)
	} else {
		p.setMember(mapping, key, document.Field(value.Name, value.Value))
	}
	if !p.keepsNodes {
		return
	}
	if key.Props != nil || key.Style == Alias {
		value.Key = new(*key)
	}
	p.children = append(withRoom(p.children), *value)
}

func (p *parser) setMember(mapping *collection, key *Node, member document.Member) {
	at := p.findMember(mapping, member.Key)
	switch {
	case at < 0:
		p.appendMember(mapping, member)
	case p.AsKubectl || mapping.inherited[member.Key]:
		p.members[at] = member
		delete(mapping.inherited, member.Key)
	case p.KeepsRepeats:
		mapping.shadowed = append(mapping.shadowed, p.members[at])
		p.members[at] = member
		p.noteRepeat(mapping, member.Key, key.Outset())
	default:
		p.fail(key.Outset(), fmt.Sprintf("duplicate key %.80q", member.Key))
	}
}

// findMember returns the position of a key on the stack of members, or -1.
func (p *parser) findMember(mapping *collection, key string) int {
	if mapping.positions != nil {
		if at, found := mapping.positions[key]; found {
			return at
		}
		return -1
	}
	for at := mapping.firstMember; at < len(p.members); at++ {
		if p.members[at].Key == key {
			return at
		}
	}
	return -1
}

func (p *parser) appendMember(mapping *collection, member document.Member) {
	p.members = append(withRoom(p.members), member)
	if mapping.positions != nil {
		mapping.positions[member.Key] = len(p.members) - 1
	} else if len(p.members)-mapping.firstMember > scannedKeys {
		mapping.positions = make(map[string]int, 4*scannedKeys)
		for at := mapping.firstMember; at < len(p.members); at++ {
			mapping.positions[p.members[at].Key] = at
		}
	}
}

func isMergeKey(key *Node) bool {
	if key.Text != "<<" {
		return false
	}
	tag := key.Tag()
	return tag == "" && key.Style == Plain || tag == "!!merge" || tag == "!"
}

// MergedMaps returns the mappings that the value of a merge key names, the one that prevails first.
func MergedMaps(v document.Value) []document.Value {
	if v.Kind() == document.Array {
		return v.Items()
	}
	return []document.Value{v}
}

func (p *parser) merge(mapping *collection, key *Node, from document.Value) {
	p.needAllNodes()
	if mapping.inherited == nil || p.AsKubectl {
		mapping.inherited = map[string]bool{}
	}
	for _, parent := range MergedMaps(from) {
		if parent.Kind() != document.Object {
			p.fail(key.Outset(), "the merge key << takes a mapping or a list of mappings")
			return
		}
		for name, value := range parent.Members() {
			p.inherit(mapping, document.Field(name, value))
		}
	}
}

func (p *parser) inherit(mapping *collection, member document.Member) {
	at := p.findMember(mapping, member.Key)
	switch {
	case at < 0:
		p.appendMember(mapping, member)
	case p.AsKubectl && !mapping.inherited[member.Key]:
		p.members[at] = member
	default:
		return
	}
	mapping.inherited[member.Key] = true
}

// finishKey is finish for a key. Most keys need no Value, and get none.
func (p *parser) finishKey(key *Node) {
	if key.Props != nil || key.Style == Plain && (p.hasNoBreakSpace || p.Plain != nil || !isSurelyString(key.Text)) {
		p.finish(key, key.Props)
	}
}

func (p *parser) keyName(key *Node) string {
	switch kind := key.Value.Kind(); {
	case kind == document.Absent:
		return key.Text
	case key.Value.IsContainer():
		p.fail(key.Outset(), "a key is a list or mapping; quote text that starts with {{")
	case p.KeyName != nil && key.Style == Plain && key.Tag() == "" && key.Text != "" && key.Text != key.Value.Text():
		return p.KeyName(key.Text, key.Value.Text())
	case kind == document.Null && (p.KeyName == nil || key.Text != "null"):
		p.fail(key.Outset(), "a key is null; quote it")
	}
	return key.Value.Text()
}
