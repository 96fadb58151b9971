package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// survey counts what makes a schema slow to compile. It looks at every object, since a reference can make any of
// them a schema.
type survey struct {
	objects        int // and booleans
	pointerBytes   int // of all of those
	depth          int
	references     int
	farReferences  map[string]bool // those that may lead outside the places where schemas are expected
	ids            int
	longestID      int
	itemPairs      int // that the check for repeats in an array may compare
	dynamicAnchors []document.Path
	annotated      map[string]document.Value // by pointer, the objects that mark a secret or give a list its keys
}

func (s *survey) add(at document.Path, pointerBytes int, v document.Value) {
	s.depth = max(s.depth, len(at))
	if v.Kind() == document.Object || v.Kind() == document.Bool {
		s.objects++
		s.pointerBytes += pointerBytes
	}
	if shape.MarksSecret(v) || shape.ListKeysOf(v) != nil {
		s.annotated[at.Pointer()] = v
	}
	containers := 0
	for i, item := range v.Items() {
		const indexBytes = 4
		s.add(append(at, document.Index(i)), pointerBytes+indexBytes, item)
		if item.IsContainer() {
			containers++
		}
	}
	s.itemPairs += max(containers-1, 0) * v.Count()
	for key, value := range v.Members() {
		if value.Kind() == document.String {
			s.addName(at, key, value.Str())
		}
		s.add(append(at, document.Key(key)), pointerBytes+1+len(key), value)
	}
}

func (s *survey) addName(at document.Path, keyword, name string) {
	switch keyword {
	case "$id", "id":
		if !strings.HasPrefix(name, "#") {
			s.ids++
			s.longestID = max(s.longestID, len(name))
		}
	case "$ref", "$dynamicRef", "$recursiveRef":
		s.references++
		if !leadsToDefinition(name) {
			s.farReferences[name] = true
		}
	case "$dynamicAnchor":
		s.dynamicAnchors = append(s.dynamicAnchors, slices.Clone(at))
	}
}

func leadsToDefinition(reference string) bool {
	name, found := strings.CutPrefix(reference, "#/definitions/")
	return reference == "#" || found && !strings.Contains(name, "/")
}

// chargeForCompiling takes the time of one compilation. The memory was taken when the schema was read.
func (s *survey) chargeForCompiling(budget *limit.Budget) error {
	const pointerBytesPerComparison = 64
	comparisons := s.objects + s.pointerBytes/pointerBytesPerComparison
	lookUps := len(s.farReferences) + len(s.dynamicAnchors) + s.ids
	return cmp.Or(
		budget.Charge(limit.JSONSchemaPair, limit.Product(s.objects+s.references, comparisons)),
		budget.Charge(limit.JSONSchemaLookUp, limit.Product(lookUps, s.objects)),
		budget.Charge(limit.JSONSchemaNameByte, limit.Product(s.pointerBytes, s.depth)),
		budget.Charge(limit.JSONSchemaURLByte, limit.Product(s.references+s.ids, s.longestID, min(s.depth, s.ids))),
		budget.Charge(limit.JSONSchemaItemPair, s.itemPairs),
	)
}
