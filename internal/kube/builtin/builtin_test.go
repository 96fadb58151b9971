package builtin

import (
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"
	smd "sigs.k8s.io/structured-merge-diff/v6/schema"
)

func TestEachMergeSchemaIsTheLibrarys(t *testing.T) {
	compared := map[string]bool{}
	for name := range scheme.Scheme.AllKnownTypes() {
		theirs, theirRef, stored := librarySchema(name)
		ours, ourRef, found := MergeSchema(name.ToAPIVersionAndKind())
		if found != stored || !ourRef.Equals(&theirRef) {
			t.Fatalf("%s: found is %v, want %v with the same type", name, found, stored)
		}
		if !found {
			continue
		}
		for _, got := range ours.Types {
			want, _ := theirs.FindNamedType(got.Name)
			if !compared[got.Name] && !sameType(&got, withScalarDefaultsOnly(want)) {
				t.Errorf("%s differs from the library's", got.Name)
			}
			compared[got.Name] = true
		}
	}
	if len(compared) < 500 {
		t.Errorf("only %d types were compared", len(compared))
	}
}

// sameType needs both tests. Equals compares a reference's own relationship by its address, and DeepEqual sees the
// indexes that a type builds once it is used.
func sameType(a, b *smd.TypeDef) bool { return a.Equals(b) || reflect.DeepEqual(a, b) }

func withScalarDefaultsOnly(definition smd.TypeDef) *smd.TypeDef {
	if m := definition.Map; m != nil {
		definition.Map = &smd.Map{ElementType: m.ElementType, ElementRelationship: m.ElementRelationship, Unions: m.Unions}
		for _, field := range m.Fields {
			if !isScalar(field.Default) {
				field.Default = nil
			}
			definition.Fields = append(definition.Fields, field)
		}
	}
	return &definition
}

func TestEachPatchRuleIsTheLibrarys(t *testing.T) {
	seen := map[reflect.Type]bool{}
	for name, kindType := range scheme.Scheme.AllKnownTypes() {
		ours, found := PatchRules(name.ToAPIVersionAndKind())
		if !found {
			t.Fatalf("%s is missing", name)
		}
		compareRules(t, seen, ours, strategicpatch.PatchMetaFromStruct{T: kindType})
	}
	if _, found := PatchRules("example.org/v1", "Deployment"); found {
		t.Error("a custom kind counts as built in")
	}
}

type lookup func(strategicpatch.LookupPatchMeta, string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error)

var lookups = []lookup{
	strategicpatch.LookupPatchMeta.LookupPatchMetadataForStruct,
	strategicpatch.LookupPatchMeta.LookupPatchMetadataForSlice,
}

func compareRules(t *testing.T, seen map[reflect.Type]bool, ours strategicpatch.LookupPatchMeta, theirs strategicpatch.PatchMetaFromStruct) {
	if seen[theirs.T] {
		return
	}
	seen[theirs.T] = true
	for _, key := range keysToTry(theirs.T) {
		for _, look := range lookups {
			ourNext, got, ourErr := look(ours, key)
			theirNext, want, theirErr := look(theirs, key)
			if (ourErr == nil) != (theirErr == nil) || !reflect.DeepEqual(got, want) {
				t.Errorf("%s of %s: got %v (%v), want %v (%v)", key, theirs.T, got, ourErr, want, theirErr)
			} else if ourErr == nil {
				compareRules(t, seen, ourNext, theirNext.(strategicpatch.PatchMetaFromStruct))
			}
		}
	}
}

// keysToTry takes the keys from the type itself, so that a field which the table lacks is noticed.
func keysToTry(t reflect.Type) []string {
	keys := []string{"unknown"}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			keys = append(keys, name, strings.ToUpper(name), field.Name)
		}
	}
	return keys
}
