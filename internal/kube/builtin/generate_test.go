package builtin

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	smd "sigs.k8s.io/structured-merge-diff/v6/schema"
)

var update = flag.Bool("update", false, "write table.tsv from the libraries")

func TestTheTableIsWhatTheLibrariesSay(t *testing.T) {
	g := generator{t: t, records: map[string]string{}}
	for name, goType := range scheme.Scheme.AllKnownTypes() {
		record := kindRecord{Struct: g.goType(goType)}
		if types, ref, stored := librarySchema(name); stored {
			record.Merge = g.reference(types, ref).Name
		}
		if lifecycle, isPlanned := reflect.New(goType).Interface().(interface{ APILifecycleRemoved() (int, int) }); isPlanned {
			_, record.Removed = lifecycle.APILifecycleRemoved()
		}
		g.add(kindKey(name.ToAPIVersionAndKind()), record)
	}

	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(g.records)) {
		text.WriteString(key + "\t" + g.records[key] + "\n")
	}
	if *update {
		if err := os.WriteFile("table.tsv", []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if text.String() != table {
		t.Error("table.tsv is out of date; run this test with -update")
	}
}

func librarySchema(name schema.GroupVersionKind) (*smd.Schema, smd.TypeRef, bool) {
	var empty unstructured.Unstructured
	empty.SetGroupVersionKind(name)
	sample, err := applyconfigurations.NewTypeConverter(scheme.Scheme).ObjectToTyped(&empty)
	if err != nil {
		return nil, smd.TypeRef{}, false
	}
	return sample.Schema(), sample.TypeRef(), true
}

type generator struct {
	t       *testing.T
	records map[string]string
}

func (g generator) encode(record any) []byte {
	text, err := json.Marshal(record)
	if err != nil {
		g.t.Fatal(err)
	}
	return text
}

func (g generator) add(key string, record any) { g.records[key] = string(g.encode(record)) }

// begin reports whether a record is still to be made. Types can hold themselves.
func (g generator) begin(key string) bool {
	_, begun := g.records[key]
	if !begun {
		g.records[key] = ""
	}
	return !begun
}

func (g generator) reference(types *smd.Schema, ref smd.TypeRef) *typeRecord {
	if ref == (smd.TypeRef{}) {
		return nil
	}
	record := g.atom(types, ref.Inlined)
	record.Relationship = ref.ElementRelationship
	record.Nullable = ref.Nullable
	if ref.NamedType != nil {
		record.Name = *ref.NamedType
		if g.begin(mergeKey(record.Name)) {
			definition, _ := types.FindNamedType(record.Name)
			g.add(mergeKey(record.Name), g.atom(types, definition.Atom))
		}
	}
	return record
}

func (g generator) atom(types *smd.Schema, atom smd.Atom) *typeRecord {
	record := &typeRecord{Scalar: atom.Scalar}
	if list := atom.List; list != nil {
		record.List = &listRecord{Items: g.reference(types, list.ElementType), Relationship: list.ElementRelationship, Keys: list.Keys}
	}
	if m := atom.Map; m != nil {
		record.Map = &mapRecord{Items: g.reference(types, m.ElementType), Relationship: m.ElementRelationship, Unions: m.Unions}
		for _, field := range m.Fields {
			made := fieldRecord{Name: field.Name, Type: g.reference(types, field.Type)}
			if isScalar(field.Default) {
				made.Default = g.encode(field.Default)
			}
			record.Map.Fields = append(record.Map.Fields, made)
		}
	}
	return record
}

func isScalar(v any) bool {
	kind := reflect.ValueOf(v).Kind()
	return kind != reflect.Invalid && kind != reflect.Map && kind != reflect.Slice
}

func (g generator) goType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + g.goType(t.Elem())
	case reflect.Slice, reflect.Array:
		return "[]" + g.goType(t.Elem())
	case reflect.Struct:
		name := strings.TrimPrefix(t.PkgPath(), "k8s.io/") + "." + t.Name()
		if g.begin(structKey(name)) {
			g.add(structKey(name), g.fields(t))
		}
		return name
	default:
		return t.Kind().String()
	}
}

// fields lists a struct's fields as JSON has them, with those of an inlined struct after its own.
func (g generator) fields(t reflect.Type) []Field {
	own, inlined := []Field{}, []Field{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || name == "-":
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			inlined = append(inlined, g.fields(field.Type)...)
		default:
			if name == "" {
				name = field.Name
			}
			made := Field{Name: name, Type: g.goType(field.Type), Strategy: field.Tag.Get("patchStrategy"), MergeKey: field.Tag.Get("patchMergeKey")}
			if holder := indirect(field.Type); holder.Kind() == reflect.Map {
				made.Values = g.goType(holder.Elem())
			}
			own = append(own, made)
		}
	}
	return append(own, inlined...)
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
