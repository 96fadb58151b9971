package shape

import "github.com/patchbay-dev/patchbay/internal/document"

// Part is what one schema object says of a value, in the terms that every sort of schema shares.
// Parts form cycles only through their children.
type Part struct {
	Kinds    document.KindSet
	Enum     []document.Value
	Required []string

	Properties map[string]*Part
	Additional *Part // for keys that Properties lacks
	Closed     bool  // undeclared keys are refused or dropped

	FirstItems []*Part
	Items      *Part    // for the items after FirstItems
	ListKeys   []string // the fields that tell the items apart

	AllOf []*Part

	Secret bool // it has writeOnly, or the format password
	// These hold only for some values, so they say nothing of a shape, but may mark a secret.
	Sometimes       []*Part // of the value itself
	SometimesInside []*Part // of its undeclared keys and its items
}

// child returns the part for a key or an index, or nil if there is none.
func (p *Part) child(segment document.Segment) *Part {
	if segment.IsIndex() {
		if segment.Index < len(p.FirstItems) {
			return p.FirstItems[segment.Index]
		}
		return p.Items
	}
	if property, declared := p.Properties[segment.Key]; declared {
		return property
	}
	return p.Additional
}

var kindsByType = map[string]document.KindSet{
	"null":    document.KindsOf(document.Null),
	"boolean": document.KindsOf(document.Bool),
	"integer": document.KindsOf(document.Integer),
	"number":  document.KindsOf(document.Integer, document.Float),
	"string":  document.KindsOf(document.String),
	"array":   document.KindsOf(document.Array),
	"object":  document.KindsOf(document.Object),
}

// KindsOfTypes returns the kinds that these values of the keyword type allow.
func KindsOfTypes(names ...string) document.KindSet {
	var kinds document.KindSet
	for _, name := range names {
		kinds |= kindsByType[name]
	}
	return kinds
}
