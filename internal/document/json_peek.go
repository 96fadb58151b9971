package document

// Peek is Get for one look into each of many objects. It leaves one that is still JSON text as it is.
func (v Value) Peek(key string) Value {
	if v.kind != Object || v.node.unread == nil || v.node.watched {
		return v.Get(key)
	}
	inside := v.enter()
	for range -v.node.holes {
		if name, value := inside.key(), inside.value(); name == key {
			return value
		}
	}
	return Value{}
}
