package openapi

import (
	"cmp"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// bound is a keyword that limits a number, or the length of a string, an array or an object.
type bound struct {
	keyword   string
	kinds     document.KindSet
	side      int    // -1 for the least, and 1 for the most
	exclusive string // the keyword that rules out the limit itself

	limit       document.Value
	isExclusive bool
}

var (
	numberKinds = document.KindsOf(document.Integer, document.Float)

	allBounds = []bound{
		{keyword: "minimum", kinds: numberKinds, side: -1, exclusive: "exclusiveMinimum"},
		{keyword: "maximum", kinds: numberKinds, side: 1, exclusive: "exclusiveMaximum"},
		{keyword: "minLength", kinds: document.KindsOf(document.String), side: -1},
		{keyword: "maxLength", kinds: document.KindsOf(document.String), side: 1},
		{keyword: "minItems", kinds: document.KindsOf(document.Array), side: -1},
		{keyword: "maxItems", kinds: document.KindsOf(document.Array), side: 1},
		{keyword: "minProperties", kinds: document.KindsOf(document.Object), side: -1},
		{keyword: "maxProperties", kinds: document.KindsOf(document.Object), side: 1},
	}
)

func boundsOf(schema document.Value) []bound {
	var bounds []bound
	for _, b := range allBounds {
		if b.limit = schema.Get(b.keyword); b.limit.Exists() {
			b.isExclusive = schema.Get(b.exclusive).IsTrue()
			bounds = append(bounds, b)
		}
	}
	return bounds
}

func (b *bound) isBrokenBy(v document.Value) bool {
	if !b.kinds.Has(v.Kind()) {
		return false
	}
	var order int
	switch {
	case v.Kind() == document.String:
		order = cmp.Compare(int64(utf8.RuneCountInString(v.Str())), b.limit.Int())
	case v.IsContainer():
		order = cmp.Compare(int64(v.Len()), b.limit.Int())
	case v.Kind() == document.Integer && b.limit.Kind() == document.Integer:
		order = cmp.Compare(v.Int(), b.limit.Int())
	default:
		order = cmp.Compare(v.Float(), b.limit.Float())
	}
	return order == b.side || order == 0 && b.isExclusive
}
