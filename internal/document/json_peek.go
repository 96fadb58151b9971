package document

// Peek is Get for one look into each of many objects. It leaves one that is still JSON text as it is.
func (v Value) Peek(key string) Value {
	if v.kind != Object || v.node.unread == nil || v.node.watched {
		return v.Get(key)
	}
	from := v.node.unread
	at := int(v.node.offset) - len(v.text) + 1
	for range -v.node.holes {
		name, start := from.key(at)
		var value Value
		if value, at = from.value(start); name == key {
			return value
		}
	}
	return Value{}
}
