package jsonschema

import (
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// shapeReader reads the shape of a document from schemas that have no meters yet. It leaves out what holds only
// sometimes, so a shape may allow more than its schema, and never less.
type shapeReader struct {
	parts map[*jsonschema.Schema]*shape.Part
	kinds map[*jsonschema.Schema]document.KindSet
	// annotated is as in survey. The library drops the keywords that a draft ignores.
	annotated map[string]document.Value
}

func newShapeReader(annotated map[string]document.Value) shapeReader {
	return shapeReader{
		parts:     map[*jsonschema.Schema]*shape.Part{nil: nil},
		kinds:     map[*jsonschema.Schema]document.KindSet{},
		annotated: annotated,
	}
}

func (sh shapeReader) part(s *jsonschema.Schema) *shape.Part {
	if part, seen := sh.parts[s]; seen {
		return part
	}
	part := &shape.Part{Kinds: sh.kindsOf(s), Required: s.Required}
	sh.parts[s] = part
	part.AllOf = sh.each(alwaysApplied(s))
	written := sh.annotated[pointerIn(s.Location)]
	part.Secret = shape.MarksSecret(written)
	part.ListKeys = shape.ListKeysOf(written)
	sh.addSometimes(part, s)
	if s.Enum != nil {
		part.Enum = toDocument(s.Enum.Values).Items()
	} else if s.Const != nil {
		part.Enum = []document.Value{toDocument(*s.Const)}
	}
	sh.addKeys(part, s)
	sh.addItems(part, s)
	return part
}

func (sh shapeReader) each(schemas []*jsonschema.Schema) []*shape.Part {
	var parts []*shape.Part
	for _, s := range schemas {
		parts = append(parts, sh.part(s))
	}
	return parts
}

func (sh shapeReader) addSometimes(part *shape.Part, s *jsonschema.Schema) {
	if len(sh.annotated) == 0 {
		return
	}
	part.Sometimes = sh.each(append(branches(s), s.RecursiveRef))
	if s.DynamicRef != nil {
		part.Sometimes = append(part.Sometimes, sh.part(s.DynamicRef.Ref))
	}
	inside := append(schemasIn(s.AdditionalProperties), s.UnevaluatedProperties, s.UnevaluatedItems, s.Contains)
	part.SometimesInside = sh.each(slices.AppendSeq(inside, maps.Values(s.PatternProperties)))
}

func (sh shapeReader) addKeys(part *shape.Part, s *jsonschema.Schema) {
	if s.Properties != nil {
		part.Properties = make(map[string]*shape.Part, len(s.Properties))
	}
	for key, property := range s.Properties {
		part.Properties[key] = sh.part(property)
	}
	if len(s.PatternProperties) > 0 {
		return
	}
	switch additional := s.AdditionalProperties.(type) {
	case *jsonschema.Schema:
		part.Additional = sh.part(additional)
	case bool:
		part.Closed = !additional
	default:
		part.Closed = !hasBranches(s) && s.UnevaluatedProperties != nil && sh.kindsOf(s.UnevaluatedProperties) == 0
	}
}

func (sh shapeReader) addItems(part *shape.Part, s *jsonschema.Schema) {
	part.FirstItems = sh.each(s.PrefixItems)
	part.Items = sh.part(s.Items2020)
	switch items := s.Items.(type) {
	case *jsonschema.Schema:
		part.Items = sh.part(items)
	case []*jsonschema.Schema:
		rest, _ := s.AdditionalItems.(*jsonschema.Schema)
		part.FirstItems = sh.each(items)
		part.Items = sh.part(rest)
	}
}

func alwaysApplied(s *jsonschema.Schema) []*jsonschema.Schema {
	if s.Ref == nil {
		return s.AllOf
	}
	return append([]*jsonschema.Schema{s.Ref}, s.AllOf...)
}

func (sh shapeReader) kindsOf(s *jsonschema.Schema) document.KindSet {
	if kinds, seen := sh.kinds[s]; seen {
		return kinds
	}
	kinds := sh.kindsOfAny(s.AnyOf) & sh.kindsOfAny(s.OneOf)
	if s.Bool != nil && !*s.Bool {
		kinds = 0
	}
	if s.Types != nil {
		kinds &= shape.KindsOfTypes(s.Types.ToStrings()...)
	}
	for _, branch := range alwaysApplied(s) {
		kinds &= sh.kindsOf(branch)
	}
	sh.kinds[s] = kinds
	return kinds
}

func (sh shapeReader) kindsOfAny(choices []*jsonschema.Schema) document.KindSet {
	if len(choices) == 0 {
		return document.AnyKind
	}
	var kinds document.KindSet
	for _, choice := range choices {
		kinds |= sh.kindsOf(choice)
	}
	return kinds
}
