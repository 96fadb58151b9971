// Package document holds JSON and YAML documents as ordered trees.
//
// A Value never changes once it is made; a Draft is the one way to edit in place. Objects and arrays
// parsed from JSON stay as text until something looks inside, and go back out as that text. Looking
// inside is therefore a write to memory: a value that goroutines share must come from Freeze.
package document

import "iter"

// Kind is the type of a Value.
type Kind uint8

// The kinds. An Integer fits int64; any other number is a Float, however it is spelt.
const (
	Absent Kind = iota
	Null
	Bool
	Integer
	Float
	String
	Array
	Object
)

var kindPhrases = [...]string{"absent", "null", "a boolean", "an integer", "a number", "a string", "an array", "an object"}

// String names the kind as a message would: "an object".
func (k Kind) String() string { return kindPhrases[k] }

// Value is any JSON value. The zero Value is Absent, which is what a lookup that finds nothing returns,
// so lookups can be chained. Compare values with Equal, never with ==.
//
// It is four words in four fields, which is the most that the compiler keeps in registers.
type Value struct {
	text string // a string's content, any other scalar as JSON, or the JSON of a container that came as JSON
	node *node  // set for arrays and objects, and for a scalar that has an Origin
	// extra is the offset of a value that has an Origin, and the escapes of any other string. Its top bit is secretMark.
	extra uint32
	kind  Kind
}

// Member is a key of an object with its value.
type Member struct {
	Key   string
	Value Value
}

// NewNull returns null.
func NewNull() Value { return Value{kind: Null, text: "null"} }

// NewBool returns true or false.
func NewBool(b bool) Value {
	if b {
		return Value{kind: Bool, text: "true"}
	}
	return Value{kind: Bool, text: "false"}
}

// NewString returns a string.
func NewString(s string) Value { return Value{kind: String, text: s, extra: countEscapes(s)} }

// NewArray returns an array that takes over the slice of items. None may be Absent.
func NewArray(items ...Value) Value {
	n := &node{items: items, extent: emptyContainer}
	for _, item := range items {
		item.Seal()
		n.include(itemOverhead, item.extent())
	}
	return Value{kind: Array, node: n}
}

// NewObject returns an object that takes over the slice of members. Keys must differ.
// Members whose value is Absent are left out.
func NewObject(members ...Member) Value {
	n := &node{members: members[:0], extent: emptyContainer}
	for _, m := range members {
		if m.Value.Exists() {
			m.Value.Seal()
			n.members = append(n.members, m)
			n.include(memberOverhead(m.Key), m.Value.extent())
		}
	}
	return Value{kind: Object, node: n}
}

// Field returns a member, for NewObject.
func Field(key string, value Value) Member { return Member{Key: key, Value: value} }

// NonEmptyString is a string, or Absent for the empty one, which Kubernetes does not tell from a missing field.
func NonEmptyString(s string) Value {
	if s == "" {
		return Value{}
	}
	return NewString(s)
}

// TextField is a member that is left out of its object if the text is empty.
func TextField(key, text string) Member { return Field(key, NonEmptyString(text)) }

// NewTextList returns an array of strings, or Absent for a nil slice.
func NewTextList(texts []string) Value {
	if texts == nil {
		return Value{}
	}
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = NewString(text)
	}
	return NewArray(items...)
}

// Kind returns the type of v.
func (v Value) Kind() Kind { return v.kind }

// Exists reports whether v is a value at all. Null exists.
func (v Value) Exists() bool { return v.kind != Absent }

// IsSet reports whether v is neither absent nor null.
func (v Value) IsSet() bool { return v.kind > Null }

// IsNumber reports whether v is an Integer or a Float.
func (v Value) IsNumber() bool { return v.kind == Integer || v.kind == Float }

// IsContainer reports whether v is an array or an object.
func (v Value) IsContainer() bool { return v.kind >= Array }

// IsTrue reports whether v is the boolean true.
func (v Value) IsTrue() bool { return v.kind == Bool && v.text == "true" }

// Or returns v if it exists, and otherwise fallback.
func (v Value) Or(fallback Value) Value {
	if v.Exists() {
		return v
	}
	return fallback
}

// Str returns the content of a string, and "" for anything else.
func (v Value) Str() string {
	if v.kind != String {
		return ""
	}
	return v.text
}

// Text returns the content of a string or another scalar as JSON, and "" for anything else.
func (v Value) Text() string {
	if v.IsContainer() {
		return ""
	}
	return v.text
}

// Len counts the items of an array or the members of an object.
func (v Value) Len() int {
	if !v.IsContainer() {
		return 0
	}
	n := v.open()
	return len(n.items) + len(n.members) - int(n.holes)
}

// Get returns the value of a key. It is Absent unless v is an object with that key.
func (v Value) Get(key string) Value {
	if v.kind != Object {
		return Value{}
	}
	n := v.open()
	if n.watched {
		n.origin.noteLookup(key)
	}
	return n.get(key)
}

// Dig follows keys through nested objects.
func (v Value) Dig(keys ...string) Value {
	for _, key := range keys {
		v = v.Get(key)
	}
	return v
}

// Item returns an item by index. It is Absent unless v is an array that long.
func (v Value) Item(i int) Value {
	if v.kind != Array || i < 0 || i >= len(v.open().items) {
		return Value{}
	}
	return v.node.items[i]
}

// Items returns the items of an array, and nil for anything else. Callers must not change the slice.
func (v Value) Items() []Value {
	if v.kind != Array {
		return nil
	}
	items := v.open().items
	return items[:len(items):len(items)]
}

// Members yields the keys and values of an object in order, and nothing for anything else.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.kind != Object {
			return
		}
		for _, m := range v.open().members {
			if m.Value.Exists() && !yield(m.Key, m.Value) {
				return
			}
		}
	}
}

// Keys yields the keys of an object in order.
func (v Value) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range v.Members() {
			if !yield(key) {
				return
			}
		}
	}
}

// Holds reports whether v, or a value at any depth in it, passes a test. Absent holds nothing.
func (v Value) Holds(test func(Value) bool) bool {
	if v.Exists() && test(v) {
		return true
	}
	for _, member := range v.Members() {
		if member.Holds(test) {
			return true
		}
	}
	for _, item := range v.Items() {
		if item.Holds(test) {
			return true
		}
	}
	return false
}

// With returns a copy of an object with one key set, or dropped if value is Absent.
// Anything that is not an object counts as an empty one.
func (v Value) With(key string, value Value) Value { return v.WithAt(Path{Key(key)}, value) }

// Without returns a copy of an object without some keys.
func (v Value) Without(keys ...string) Value {
	draft := NewDraft(v)
	for _, key := range keys {
		draft.Remove(Path{Key(key)})
	}
	return draft.Value()
}

// WithAt returns a copy of v with the value at path set as by Draft.Set.
func (v Value) WithAt(path Path, value Value) Value {
	draft := NewDraft(v)
	draft.Set(path, value)
	return draft.Value()
}

// Size is about how many bytes v takes as JSON. A part that is shared counts each time it appears.
func (v Value) Size() int { return v.extent().size }

// Count is how many items and keys v holds, at any depth.
func (v Value) Count() int { return v.extent().count }

// Depth is how deep containers nest in v: 0 for a scalar. After a removal it may be an overestimate.
func (v Value) Depth() int { return int(v.extent().depth) }

// String returns v as compact JSON.
func (v Value) String() string {
	if v.IsContainer() && v.text != "" && !v.node.spaced {
		return v.text
	}
	return string(AppendJSON(make([]byte, 0, v.Size()), v))
}
