package apply

import (
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// view lets structured-merge-diff read a document where it stands. objectView and listView are the same
// thing under the library's two other interfaces.
type (
	view       struct{ doc document.Value }
	objectView view
	listView   view
)

// viewOf returns nil for Absent, as the library expects.
func viewOf(v document.Value) value.Value {
	if !v.Exists() {
		return nil
	}
	return &view{v}
}

func (v *view) IsMap() bool    { return v.doc.Kind() == document.Object }
func (v *view) IsList() bool   { return v.doc.Kind() == document.Array }
func (v *view) IsBool() bool   { return v.doc.Kind() == document.Bool }
func (v *view) IsInt() bool    { return v.doc.Kind() == document.Integer }
func (v *view) IsFloat() bool  { return v.doc.Kind() == document.Float }
func (v *view) IsString() bool { return v.doc.Kind() == document.String }
func (v *view) IsNull() bool   { return v.doc.Kind() == document.Null }

func (v *view) AsMap() value.Map                       { return (*objectView)(v) }
func (v *view) AsMapUsing(value.Allocator) value.Map   { return v.AsMap() }
func (v *view) AsList() value.List                     { return (*listView)(v) }
func (v *view) AsListUsing(value.Allocator) value.List { return v.AsList() }
func (v *view) AsBool() bool                           { return v.doc.IsTrue() }
func (v *view) AsInt() int64                           { return v.doc.Int() }
func (v *view) AsFloat() float64                       { return v.doc.Float() }
func (v *view) AsString() string                       { return v.doc.Str() }
func (v *view) Unstructured() any                      { return document.ToAny(v.doc) }

func (o *objectView) Length() int         { return o.doc.Len() }
func (o *objectView) Empty() bool         { return o.doc.Len() == 0 }
func (o *objectView) Has(key string) bool { return o.doc.Get(key).Exists() }
func (o *objectView) Delete(key string)   { o.doc = o.doc.Without(key) }

func (o *objectView) Set(key string, v value.Value) { o.doc = o.doc.With(key, v.(*view).doc) }

func (o *objectView) Get(key string) (value.Value, bool) {
	member := o.doc.Get(key)
	return viewOf(member), member.Exists()
}

func (o *objectView) GetUsing(_ value.Allocator, key string) (value.Value, bool) { return o.Get(key) }

func (o *objectView) Equals(other value.Map) bool { return value.MapEquals(o, other) }

func (o *objectView) EqualsUsing(_ value.Allocator, other value.Map) bool { return o.Equals(other) }

func (o *objectView) Iterate(visit func(string, value.Value) bool) bool {
	for _, key := range differingKeys(make([]string, 0, 16), o.doc, document.Value{}) {
		if !visit(key, viewOf(o.doc.Get(key))) {
			return false
		}
	}
	return true
}

func (o *objectView) IterateUsing(_ value.Allocator, visit func(string, value.Value) bool) bool {
	return o.Iterate(visit)
}

// Zip leaves out the members that the two objects share. We use the library's zips only to find
// differences, and this makes a comparison cost as little as the change.
func (o *objectView) Zip(other value.Map, _ value.MapTraverseOrder, visit func(string, value.Value, value.Value) bool) bool {
	var right document.Value
	if object, ok := other.(*objectView); ok {
		right = object.doc
	}
	for _, key := range differingKeys(make([]string, 0, 16), o.doc, right) {
		if !visit(key, viewOf(o.doc.Get(key)), viewOf(right.Get(key))) {
			return false
		}
	}
	return true
}

func (o *objectView) ZipUsing(_ value.Allocator, other value.Map, order value.MapTraverseOrder, visit func(string, value.Value, value.Value) bool) bool {
	return o.Zip(other, order, visit)
}

// differingKeys sorts them, because the library inserts each into a sorted slice.
func differingKeys(keys []string, left, right document.Value) []string {
	for key, member := range left.Members() {
		if !document.Identical(member, right.Get(key)) {
			keys = append(keys, key)
		}
	}
	for key := range right.Keys() {
		if !left.Get(key).Exists() {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (l *listView) Length() int                                          { return l.doc.Len() }
func (l *listView) At(i int) value.Value                                 { return viewOf(l.doc.Item(i)) }
func (l *listView) AtUsing(_ value.Allocator, i int) value.Value         { return l.At(i) }
func (l *listView) Range() value.ListRange                               { return &itemRange{list: l, index: -1} }
func (l *listView) RangeUsing(value.Allocator) value.ListRange           { return l.Range() }
func (l *listView) Equals(other value.List) bool                         { return value.ListEquals(l, other) }
func (l *listView) EqualsUsing(_ value.Allocator, other value.List) bool { return l.Equals(other) }

type itemRange struct {
	list  *listView
	index int
}

func (r *itemRange) Next() bool {
	r.index++
	return r.index < r.list.Length()
}

func (r *itemRange) Item() (int, value.Value) { return r.index, r.list.At(r.index) }
