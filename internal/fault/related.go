package fault

import (
	"fmt"
	"slices"
	"strings"
)

// Relation is what another place has to do with a fault.
type Relation string

// The relations.
const (
	RelationField  Relation = "field"  // the field at fault, where the fault's own pointer names a whole step
	RelationWriter Relation = "writer" // the step that wrote the value at fault
	RelationOther  Relation = "other"  // any other place that the message names
)

// Related is a second place in the request that bears on a fault. In a message it prints as its pointer.
type Related struct {
	Relation Relation
	Pointer  string
}

func (r Related) String() string { return r.Pointer }

// Writer names the step that wrote the value at fault.
func Writer(pointer string) Related { return Related{Relation: RelationWriter, Pointer: pointer} }

// Other names any other place.
func Other(pointer string) Related { return Related{Relation: RelationOther, Pointer: pointer} }

// At returns a fault at a pointer. An argument of type Related is printed in the message, and kept as data too.
func At(pointer, format string, args ...any) Fault {
	f := Fault{Pointer: pointer, Message: fmt.Sprintf(format, args...)}
	for _, arg := range args {
		if related, ok := arg.(Related); ok {
			f.Related = append(f.Related, related)
		}
	}
	return f
}

// Relate adds a related place that the message does not name.
func (f *Fault) Relate(relation Relation, pointer string) {
	f.Related = append(slices.Clip(f.Related), Related{Relation: relation, Pointer: pointer})
}

// Append continues the message. The arguments are as for At.
func (f *Fault) Append(format string, args ...any) {
	more := At("", format, args...)
	f.Message += more.Message
	f.Related = slices.Concat(f.Related, more.Related)
}

// Prepend starts the message. The arguments are as for At.
func (f *Fault) Prepend(format string, args ...any) {
	start := At("", format, args...)
	f.Message = start.Message + f.Message
	f.Related = slices.Concat(f.Related, start.Related)
}

// Find returns the pointer of the first related place of a kind, or "".
func (f Fault) Find(relation Relation) string {
	for _, related := range f.Related {
		if related.Relation == relation {
			return related.Pointer
		}
	}
	return ""
}

// Citing returns the fault with each related pointer in its message spelt another way, such as file:line.
func (f Fault) Citing(spell func(pointer string) string) Fault {
	// The longest goes first, since /spec/1 is also the start of /spec/10.
	related := slices.Clone(f.Related)
	slices.SortFunc(related, func(a, b Related) int { return len(b.Pointer) - len(a.Pointer) })

	var pairs []string
	for _, r := range related {
		if r.Pointer != "" && r.Relation != RelationField {
			pairs = append(pairs, r.Pointer, spell(r.Pointer))
		}
	}
	f.Message = strings.NewReplacer(pairs...).Replace(f.Message)
	return f
}
