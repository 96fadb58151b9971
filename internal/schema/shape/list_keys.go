package shape

import "github.com/patchbay-dev/patchbay/internal/document"

// ListKeysOf returns the fields by which a schema object tells the items of its list apart, or nil.
func ListKeysOf(schema document.Value) []string {
	var keys []string
	for _, key := range schema.Get("x-kubernetes-list-map-keys").Items() {
		keys = append(keys, key.Str())
	}
	if key := schema.Get("x-kubernetes-patch-merge-key").Str(); keys == nil && key != "" {
		return []string{key}
	}
	return keys
}

// ListKeys returns the fields that tell apart the items of the list at a path, or nil.
func (s *Shape) ListKeys(list document.Path) []string {
	for _, part := range s.At(list).all() {
		if part.ListKeys != nil {
			return part.ListKeys
		}
	}
	return nil
}
