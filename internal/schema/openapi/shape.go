package openapi

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Part returns what the node and all below it say of a document.
func (n *Node) Part() *shape.Part { return partsByNode{}.of(n) }

type partsByNode map[*Node]*shape.Part

func (parts partsByNode) of(n *Node) *shape.Part {
	if n == nil {
		return nil
	}
	if part, seen := parts[n]; seen {
		return part
	}
	part := &shape.Part{Kinds: n.ownKinds(), Enum: n.Keywords.Get("enum").Items(), Required: n.Required, Closed: n.Closed}
	part.Secret = shape.MarksSecret(n.Keywords)
	part.ListKeys = shape.ListKeysOf(n.Keywords)
	parts[n] = part
	if n.Properties != nil {
		part.Properties = make(map[string]*shape.Part, len(n.Properties))
	}
	for key, property := range n.Properties {
		part.Properties[key] = parts.of(property)
	}
	part.Additional = parts.of(n.Additional)
	part.Items = parts.of(n.Items)
	for _, branch := range n.allOf {
		part.AllOf = append(part.AllOf, parts.of(branch))
	}
	for _, choice := range slices.Concat(n.anyOf, n.oneOf) {
		part.Sometimes = append(part.Sometimes, parts.of(choice))
	}
	return part
}

// ownKinds is what the node's type allows, or without one what its choices do.
func (n *Node) ownKinds() document.KindSet {
	if n.kinds != document.AnyKind {
		return n.kinds
	}
	return kindsOfAny(n.anyOf) & kindsOfAny(n.oneOf)
}

func kindsOfAny(choices []*Node) document.KindSet {
	if len(choices) == 0 {
		return document.AnyKind
	}
	var kinds document.KindSet
	for _, choice := range choices {
		kinds |= choice.allKinds()
	}
	return kinds
}

func (n *Node) allKinds() document.KindSet {
	kinds := n.ownKinds()
	for _, branch := range n.allOf {
		kinds &= branch.allKinds()
	}
	return kinds
}
