package document

import "iter"

// Source is a text that values were read from. Its reader knows how each of them is written there.
type Source interface {
	Format() Format
}

// Origin is where a value was read. It goes wherever the value is copied, and an edited container keeps its own.
// Most values of a text share one, and their offsets tell them apart.
type Origin struct {
	Source   Source // nil for a text that was typed for one value
	Tag      string // a custom tag, which is part of the value
	Spelling string // of a number or a boolean that JSON spells in another way
	// Watches are called when Get is asked for their key of the object.
	Watches map[string]func()
	// Shadowed are the members of the object that a later one with the same key hides.
	Shadowed []Member

	positions []int32 // see FormerPositions; nil while nothing has moved
	rebuilt   bool    // the positions are not known
}

func (o *Origin) noteLookup(key string) {
	if watch := o.Watches[key]; watch != nil {
		watch()
	}
}

// Origin returns nil for a value that was computed, or that came in a JSON text that is not being edited.
func (v Value) Origin() *Origin {
	if v.node == nil {
		return nil
	}
	return v.node.origin
}

// Source returns the text that v was read from, or nil.
func (v Value) Source() Source {
	if origin := v.Origin(); origin != nil {
		return origin.Source
	}
	return nil
}

// Offset is where a value that has an Origin starts in its source.
func (v Value) Offset() int { return int(v.extra &^ secretMark) }

// EndOffset is where a container that has an Origin ends in its source.
func (v Value) EndOffset() int { return int(v.node.offset) }

// Relocated returns a value that has an Origin with another offset, such as that of an alias of it.
func (v Value) Relocated(offset int) Value {
	v.extra = v.extra&secretMark | uint32(offset)
	return v
}

// Tag returns the custom tag that v was read with, or "".
func (v Value) Tag() string {
	if origin := v.Origin(); origin != nil {
		return origin.Tag
	}
	return ""
}

// Spelling is Text, but for a number or a boolean as it was read: 0644, 3.10, NO.
func (v Value) Spelling() string {
	if origin := v.Origin(); origin != nil && origin.Spelling != "" {
		return origin.Spelling
	}
	return v.Text()
}

// WithSpelling returns a scalar, which is no string, that YAML is to spell in a certain way.
func (v Value) WithSpelling(spelling string) Value {
	v.node = &node{origin: &Origin{Spelling: spelling}}
	return v.Relocated(0)
}

// IsEdited reports whether v is a container that has an Origin, and is no longer as that has it.
func (v Value) IsEdited() bool { return v.node != nil && v.node.edited }

// DescendsFrom reports whether v was read where another value was. It may have been edited since.
func (v Value) DescendsFrom(read Value) bool {
	return v.Source() != nil && v.Source() == read.Source() && v.Offset() == read.Offset()
}

// Is reports whether v is the very value that was read, and not only one that is written the same.
func (v Value) Is(read Value) bool {
	if read.Source() == nil {
		return Identical(v, read)
	}
	return v.DescendsFrom(read) && !v.IsEdited()
}

// InPlaceOf returns a container that was made from the parts of another, as an edited copy of that one. It has
// that one's keys, so it is secret if that was.
func (v Value) InPlaceOf(old Value) Value {
	if old.IsSecret() {
		v = v.AsSecret()
	}
	if old.Origin() == nil || !v.IsContainer() || v.kind != old.kind {
		return v
	}
	v.Seal()
	from := v.open()
	origin := *old.Origin()
	origin.positions = nil
	origin.rebuilt = true
	n := &node{
		extent: from.extent, items: from.items, members: from.members, holes: from.holes,
		origin: &origin, offset: old.node.offset, edited: true, watched: old.node.watched,
	}
	return Value{kind: v.kind, node: n, extra: v.extra}.Relocated(old.Offset())
}

// WrittenMembers is Members for a search. It first yields those that a repeated key hides, so that the search goes on
// to use that key if it would have found something there.
func (v Value) WrittenMembers() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.kind == Object && v.node.watched {
			for _, m := range v.node.origin.Shadowed {
				if !yield(m.Key, m.Value) {
					return
				}
			}
		}
		v.Members()(yield)
	}
}

// FindTag returns the first custom tag in v and where it stands, or "".
func (v Value) FindTag() (Path, string) {
	if v.Tag() != "" || !v.IsContainer() || v.text != "" {
		return nil, v.Tag()
	}
	for i, item := range v.node.items {
		if below, tag := item.FindTag(); tag != "" {
			return append(Path{Index(i)}, below...), tag
		}
	}
	for _, m := range v.node.members {
		if below, tag := m.Value.FindTag(); tag != "" {
			return append(Path{Key(m.Key)}, below...), tag
		}
	}
	return nil, ""
}
