package pipeline

import "github.com/patchbay-dev/patchbay/internal/document"

// Merge lays one value over another. Two objects merge key by key, at any depth; otherwise over wins, if it exists.
func Merge(base, over document.Value) document.Value {
	if base.Kind() != document.Object || over.Kind() != document.Object {
		return over.Or(base)
	}
	merged := document.NewDraft(base)
	for key, value := range over.Members() {
		merged.Set(document.Keys(key), Merge(base.Get(key), value))
	}
	return merged.Value()
}

// WithDefaults is Merge(defaults, v), but keeps the keys of v first and in their order.
func WithDefaults(v, defaults document.Value) document.Value {
	if v.Kind() != document.Object {
		return v.Or(defaults)
	}
	filled := document.NewDraft(v)
	for key, value := range defaults.Members() {
		filled.Set(document.Keys(key), WithDefaults(v.Get(key), value))
	}
	return filled.Value()
}
