package openapi

import (
	"encoding/json"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Only returns an object with those of the keys that object has, in the order given.
func Only(object document.Value, keys ...string) document.Value {
	members := make([]document.Member, len(keys))
	for i, key := range keys {
		members[i] = document.Field(key, object.Get(key))
	}
	return document.NewObject(members...)
}

// Strings returns the items of an array of strings.
func Strings(array document.Value) []string {
	texts := make([]string, array.Len())
	for i, item := range array.Items() {
		texts[i] = item.Str()
	}
	return texts
}

// canonical spells equal values alike.
func canonical(v document.Value) string {
	text, err := json.Marshal(document.ToAny(v))
	if err != nil {
		return v.String() // it holds a number such as 1e400
	}
	return string(text)
}
