// Package stored knows what an API server makes of an object of a built-in kind once an apply has merged it: the
// form in which it keeps the object, and the fields that it never lets change.
package stored

import (
	"encoding/base64"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// Form returns an applied object as an API server would store it in the place of live, which is Absent for a create.
// It adds no default, but keeps those that live has, so an apply that changes nothing gives live back. An object of a
// custom kind comes back as it is.
func Form(live, applied document.Value) document.Value {
	root := rootOf(applied)
	if root == nil {
		return applied
	}
	applied = root.normalize(withoutStringData(applied))
	if rootOf(live) != root {
		return applied
	}
	applied = root.keepUnset(live, applied)
	if document.Equal(withoutTimes(live), withoutTimes(applied)) {
		return live
	}
	return applied
}

func withoutTimes(obj document.Value) document.Value {
	entries := obj.At(object.ManagedFieldsPath)
	if entries.Len() == 0 {
		return obj
	}
	return obj.WithAt(object.ManagedFieldsPath, entries.EditItems(func(_ int, entry document.Value) document.Value {
		return entry.Without("time")
	}))
}

// withoutStringData moves a Secret's stringData into its data. What is not text stays, for a check to find.
func withoutStringData(obj document.Value) document.Value {
	texts := obj.Get("stringData")
	if object.Kind(obj) != "Secret" || texts.Kind() != document.Object {
		return obj
	}
	data := document.NewDraft(obj.Get("data"))
	for key, text := range texts.Members() {
		if text.IsSet() && text.Kind() != document.String {
			return obj
		}
		data.Set(document.Keys(key), document.NewString(base64.StdEncoding.EncodeToString([]byte(text.Str()))))
	}
	return obj.With("data", data.Value().WithMarksOf(texts)).Without("stringData")
}

// normalize gives each quantity and each run of bytes the one spelling that the server has for it.
func (f *field) normalize(v document.Value) document.Value {
	switch {
	case f == nil:
		return v
	case f.goType == quantityType:
		return f.normalQuantity(v)
	case f.goType == bytesType && strings.ContainsAny(v.Str(), "\r\n"):
		return document.NewString(strings.NewReplacer("\r", "", "\n", "").Replace(v.Str())).MadeFrom(v)
	case v.Kind() == document.Array:
		return v.EditItems(func(_ int, item document.Value) document.Value { return f.element.normalize(item) })
	default:
		return v.EditMembers(func(key string, member document.Value) document.Value { return f.member(key).normalize(member) })
	}
}

func (f *field) normalQuantity(v document.Value) document.Value {
	quantity, isQuantity := Quantity(v)
	if !isQuantity {
		return v
	}
	if f.isMapValue { // of a list of resources
		quantity.RoundUp(resource.Milli)
	}
	if text := quantity.String(); text != v.Str() {
		return document.NewString(text).MadeFrom(v)
	}
	return v
}

// The library would spell out any exponent.
var shortQuantity = regexp.MustCompile(`^[+-]?[\d.]{1,40}([A-Za-z]{1,2}|[eE][+-]?\d{1,2})?$`)

// Quantity reads a string or a number as a quantity, unless it has far more digits than any real one.
func Quantity(v document.Value) (resource.Quantity, bool) {
	text := strings.TrimSpace(v.Text())
	if !shortQuantity.MatchString(text) {
		return resource.Quantity{}, false
	}
	if v.IsNumber() {
		text = v.Decimal()
	}
	quantity, err := resource.ParseQuantity(text)
	return quantity, err == nil
}

// IsLess is false unless both are quantities.
func IsLess(a, b document.Value) bool {
	first, isFirst := Quantity(a)
	second, isSecond := Quantity(b)
	return isFirst && isSecond && first.Cmp(second) < 0
}

// keepUnset gives what is blank in an applied value the form that it has in live: left out, or with its default.
func (f *field) keepUnset(live, applied document.Value) document.Value {
	switch {
	case f == nil || document.Identical(live, applied):
		return applied
	case f.isBlank(applied) && (f.isAllocated || !f.essence(live).Exists()):
		return live
	case applied.Kind() == document.Array:
		return applied.EditItems(func(i int, item document.Value) document.Value {
			if !f.element.isSameItem(live.Item(i), item) {
				return item
			}
			return f.element.keepUnset(live.Item(i), item).Or(item)
		})
	case applied.Kind() != document.Object || live.Kind() != document.Object:
		return applied
	case f.element != nil:
		return applied.EditMembers(func(key string, value document.Value) document.Value {
			if old := live.Get(key); !value.IsSet() && old.Kind() == document.String && old.Str() == "" {
				return old
			}
			return value
		})
	}
	var members []document.Member
	for key, pair := range document.PairMembers(applied, live) {
		members = append(members, document.Field(key, f.member(key).keepUnset(pair[1], pair[0])))
	}
	return document.NewObject(members...)
}

// isSameItem keeps an item that has moved from taking the defaults of another.
func (f *field) isSameItem(live, applied document.Value) bool {
	return f != nil && live.Kind() == document.Object && applied.Kind() == document.Object &&
		live.Get("name").Str() == applied.Get("name").Str()
}
