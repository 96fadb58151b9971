package apply

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
)

// everyShape has a field for each way in which a value can merge. MAP and LIST stand for relationships.
const everyShape = `types:
- name: root
  map:
    fields:
    - {name: text, type: {scalar: string}}
    - {name: struct, type: {namedType: root}}
    - {name: open, type: {namedType: __untyped_deduced_}}
    - {name: labels, type: {map: {elementType: {scalar: string}, elementRelationship: MAP}}}
    - {name: whole, type: {map: {elementType: {namedType: root}, elementRelationship: atomic}}}
    - {name: free, type: {map: {elementType: {namedType: __untyped_deduced_}, elementRelationship: MAP}}}
    - {name: set, type: {list: {elementType: {scalar: untyped}, elementRelationship: LIST}}}
    - {name: ports, type: {list: {elementType: {namedType: port}, elementRelationship: LIST, keys: [protocol, port]}}}
- name: port
  map:
    fields:
    - {name: port, type: {scalar: numeric}}
    - {name: protocol, type: {scalar: string}, default: a}
    - {name: struct, type: {namedType: root}}
- name: __untyped_atomic_
  scalar: untyped
  list: {elementType: {namedType: __untyped_atomic_}, elementRelationship: atomic}
  map: {elementType: {namedType: __untyped_atomic_}, elementRelationship: atomic}
- name: __untyped_deduced_
  scalar: untyped
  list: {elementType: {namedType: __untyped_atomic_}, elementRelationship: atomic}
  map: {elementType: {namedType: __untyped_deduced_}, elementRelationship: separable}
`

func parseShapes(t *testing.T, objects, lists string) (typed.ParseableType, *mergeType) {
	t.Helper()
	parser, err := typed.NewParser(typed.YAMLObject(strings.NewReplacer("MAP", objects, "LIST", lists).Replace(everyShape)))
	if err != nil {
		t.Fatal(err)
	}
	root := parser.Type("root")
	return root, resolveType(root.Schema, root.TypeRef)
}

var fewScalars = []document.Value{document.NewString("a"), document.NewString("b"), document.NewInt(1), document.NewInt(2), document.NewNull()}

// drawValue draws from few keys and scalars, so that two values overlap and a list repeats its keys.
func drawValue(t *rapid.T, of *mergeType, depth int) document.Value {
	choices := slices.Concat(fewScalars, slices.Repeat([]document.Value{document.NewObject(), document.NewArray()}, 3))
	choices = slices.DeleteFunc(choices, func(v document.Value) bool { return !of.allows(v.Kind()) })
	v := rapid.SampledFrom(choices).Draw(t, "value")
	switch {
	case depth == 0 || !v.IsContainer():
		return v
	case v.Kind() == document.Object:
		return drawObject(t, of, depth)
	}
	var items []document.Value
	for range rapid.IntRange(0, 4).Draw(t, "items") {
		if item := drawValue(t, of.items, depth-1); !of.mergesItems() || of.identifies(item) {
			items = append(items, item)
		}
	}
	return document.NewArray(items...)
}

func drawObject(t *rapid.T, of *mergeType, depth int) document.Value {
	names := slices.Sorted(maps.Keys(of.fields))
	if of.undeclared != nil {
		names = append(names, "x", "y")
	}
	object := document.NewObject()
	for _, name := range names {
		if rapid.Bool().Draw(t, name) {
			object = object.With(name, drawValue(t, of.field(name), depth-1))
		}
	}
	return object
}

func assertSameFields(t *rapid.T, what string, ours fieldset.Set, theirs *fieldpath.Set) {
	got, err := ours.AppendJSON(nil)
	want, theirErr := theirs.ToJSON()
	if err != nil || theirErr != nil || string(got) != string(want) {
		t.Fatalf("%s\ngot  %s (%v)\nwant %s (%v)", what, got, err, want, theirErr)
	}
}

func TestFieldsAgreeWithStructuredMergeDiff(t *testing.T) {
	theirType, ourType := parseShapes(t, "separable", "associative")
	theirAtomicType, ourAtomicType := parseShapes(t, "atomic", "atomic")
	objects := rapid.Custom(func(t *rapid.T) document.Value { return drawObject(t, ourType, 4) })

	documenttest.Property(t, 2000, rapid.SliceOfN(objects, 2, 2), func(t *rapid.T, pair []document.Value) {
		t.Logf("from %s to %s", pair[0], pair[1])
		before := must(theirType.FromUnstructured(document.ToAny(pair[0]), typed.AllowDuplicates))
		after := must(theirType.FromUnstructured(document.ToAny(pair[1]), typed.AllowDuplicates))

		ours, theirs := appliedFields(ourType, pair[0]), must(before.ToFieldSet())
		assertSameFields(t, "applied", ours, theirs)
		assertSameFields(t, "with parents", withParents(ourType, ours), theirs.EnsureNamedFieldsAreMembers(theirType.Schema, theirType.TypeRef))

		whole, changed := withAtomsWhole(ourAtomicType, ours)
		if reconciled := must(typed.ReconcileFieldSetWithSchema(theirs, must(theirAtomicType.FromUnstructured(nil)))); reconciled != nil {
			theirs = reconciled
		}
		assertSameFields(t, "with atoms whole", whole, theirs)
		if changed == whole.Equal(ours) {
			t.Fatalf("changed is %t", changed)
		}

		comparison := must(before.Compare(after))
		assertSameFields(t, "added", changeKinds{added: true}.inside(ourType, pair[0], pair[1]), comparison.Added)
		assertSameFields(t, "modified", changeKinds{modified: true}.inside(ourType, pair[0], pair[1]), comparison.Modified)
		assertSameFields(t, "removed", changeKinds{removed: true}.inside(ourType, pair[0], pair[1]), comparison.Removed)
	})
}

// must fails a property by a panic, which rapid reports with the input.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
