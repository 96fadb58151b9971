package document

// MergePatch returns target with an RFC 7386 merge patch applied.
func MergePatch(target, patch Value) Value {
	if patch.kind != Object {
		return patch
	}
	if target.kind != Object {
		target = NewObject()
	}
	draft := NewDraft(target)
	for key, value := range patch.Members() {
		if value.kind == Null {
			draft.Remove(Path{Key(key)})
		} else {
			draft.Set(Path{Key(key)}, MergePatch(target.Get(key), value))
		}
	}
	return draft.Value()
}
