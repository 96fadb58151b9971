package guard

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
)

// node is a level in the tree that a list of paths makes.
type node struct {
	ends           bool // a path ends here, and so covers all below
	children       map[document.Segment]*node
	wildcard       *node
	selectors      []*selectorSet // in the order of the list
	selectorsByKey map[string]*selectorSet
	inside         document.KindSet // the containers that paths go on into
	hasKeys        bool             // a path goes on by a key
	isRespelt      bool             // addRespelt has made a second way to this node
}

// selectorSet holds the selectors of one level that share a key, by their text. The key "" picks scalar items.
type selectorSet struct {
	key    string
	byText map[string]*node
	// skipsStrings is set where the text stands for a number, a boolean or null, and not for a string spelt so.
	skipsStrings bool
}

func (n *node) add(segments []fieldpath.Segment, denies bool) {
	for _, segment := range segments {
		n.inside |= document.KindsOf(segment.Container())
		if segment.Wildcard {
			n.inside |= document.KindsOf(document.Object)
		}
		n.hasKeys = n.hasKeys || segment.Container() == document.Object
		child := n.childFor(segment)
		if denies && segment.Selector != nil && segment.Selector.Respelt.Exists() {
			n.addRespelt(segment.Selector, child)
		}
		n = child
	}
	n.ends = true
}

// addRespelt leads to a selector's child from the value that YAML reads its text as, too. A guard sees no file, in
// which 1.1 may be spelt 1.10, so .[v=1.10] has to deny both.
func (n *node) addRespelt(selector *fieldpath.Selector, child *node) {
	if child.isRespelt {
		return
	}
	child.isRespelt = true
	byText := map[string]*node{selector.Respelt.Text(): child}
	n.selectors = append(n.selectors, &selectorSet{key: selector.Key, byText: byText, skipsStrings: true})
}

func (n *node) childFor(segment fieldpath.Segment) *node {
	switch {
	case segment.Wildcard:
		if n.wildcard == nil {
			n.wildcard = &node{}
		}
		return n.wildcard
	case segment.Selector != nil:
		return nodeAt(&n.selectorsFor(segment.Selector.Key).byText, segment.Selector.Text)
	default:
		return nodeAt(&n.children, segment.Segment)
	}
}

func (n *node) selectorsFor(key string) *selectorSet {
	if n.selectorsByKey[key] == nil {
		if n.selectorsByKey == nil {
			n.selectorsByKey = map[string]*selectorSet{}
		}
		n.selectorsByKey[key] = &selectorSet{key: key}
		n.selectors = append(n.selectors, n.selectorsByKey[key])
	}
	return n.selectorsByKey[key]
}

func nodeAt[K comparable](children *map[K]*node, key K) *node {
	if *children == nil {
		*children = map[K]*node{}
	}
	if (*children)[key] == nil {
		(*children)[key] = &node{}
	}
	return (*children)[key]
}

// textOf returns what the set's selectors would compare in an item, if it has such a scalar.
func (s *selectorSet) textOf(item document.Value) (string, bool) {
	if s.key != "" {
		item = item.Get(s.key)
	}
	if s.skipsStrings && item.Kind() == document.String {
		return "", false
	}
	return item.Text(), item.Exists() && !item.IsContainer()
}

// match returns the node of the selector that picks an item, or nil.
func (s *selectorSet) match(item document.Value) *node {
	text, ok := s.textOf(item)
	if !ok {
		return nil
	}
	return s.byText[text]
}

// nodes are the levels, of any number of paths, that have reached one place in a document.
type nodes []*node

func listOf(n *node) nodes { return nodes(nil).with(n) }

func (list nodes) with(n *node) nodes {
	if n == nil {
		return list
	}
	return append(list, n)
}

func (list nodes) anyEnds() bool {
	return slices.ContainsFunc(list, func(n *node) bool { return n.ends })
}

func (list nodes) underKey(key string) nodes {
	var below nodes
	for _, n := range list {
		below = below.with(n.children[document.Key(key)]).with(n.wildcard)
	}
	return below
}

// leadInto reports whether a path goes on into a container of some kind.
func (list nodes) leadInto(kind document.Kind) bool {
	return slices.ContainsFunc(list, func(n *node) bool { return n.inside.Has(kind) })
}

func (list nodes) selectors() []*selectorSet {
	var all []*selectorSet
	for _, n := range list {
		all = append(all, n.selectors...)
	}
	return all
}
