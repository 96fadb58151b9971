package document

import "strings"

// Freeze returns a copy of v that goroutines may share and that keeps no part of the request it came in alive.
// Nothing in it has an Origin.
func (v Value) Freeze() Value {
	if !v.IsContainer() {
		return Value{kind: v.kind, text: strings.Clone(v.text), extra: v.extra&secretMark | uint32(v.escapes())}
	}
	f := freezer{text: v.copyOfJSON()}
	frozen, _ := f.read(0)
	return frozen
}

// Shareable is Freeze, but that a value with an Origin stays as it is. It must not be one that is read on demand.
func (v Value) Shareable() Value {
	if v.Origin() != nil && !v.IsEdited() {
		return v
	}
	return v.Freeze()
}

// FrozenBytes is about how much memory Freeze's copy of v takes, for caches.
func (v Value) FrozenBytes() int {
	const bytesPerValue = 128
	return v.Size() + v.Count()*bytesPerValue
}

func (v Value) copyOfJSON() string {
	if v.text != "" && !v.node.spaced {
		return strings.Clone(v.text)
	}
	return string(AppendJSON(make([]byte, 0, v.Size()), v))
}

// freezer opens every container of a compact JSON text in one pass.
type freezer struct {
	text  string
	arena Arena
	// What the open containers hold so far, innermost last.
	items   []Value
	members []Member
}

// read returns the value that starts at a position, and where it ends.
func (f *freezer) read(start int) (v Value, end int) {
	switch f.text[start] {
	case '{':
		v, end = f.object(start)
	case '[':
		v, end = f.array(start)
	default:
		return JSONScalar(f.text, start)
	}
	v.text = f.text[start:end]
	v.node.size = len(v.text) + min(v.node.count, 1) // see Value.extent
	return v, end
}

func (f *freezer) object(start int) (Value, int) {
	first := len(f.members)
	at := start + 1
	for f.text[at] != '}' {
		var member Member
		member.Key, at = keyAt(f.text, at)
		member.Value, at = f.read(skipPunctuation(f.text, at))
		f.members = append(f.members, member)
	}
	object := f.arena.Object(f.members[first:])
	f.members = f.members[:first]
	return object, at + 1
}

func (f *freezer) array(start int) (Value, int) {
	first := len(f.items)
	at := start + 1
	for f.text[at] != ']' {
		var item Value
		item, at = f.read(skipPunctuation(f.text, at))
		f.items = append(f.items, item)
	}
	array := f.arena.Array(f.items[first:])
	f.items = f.items[:first]
	return array, at + 1
}
