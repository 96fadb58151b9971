package runner

import (
	"reflect"
	"strings"
)

// A loop that builds a list with append, or a string with printf, copies it at each turn and drops the copy before.
// So what these functions return is charged only for as long as something holds it.

// builders return new memory that no other value points into.
var builders = setOf("append push mustAppend mustPush prepend mustPrepend concat rest mustRest initial mustInitial without mustWithout " +
	"print println printf cat join")

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

// garbagePerDocument bounds what a run may drop, as a multiple of the limit on a document. That is about a second's work.
const garbagePerDocument = 64

// garbage is what a run knows of the memory that builders have taken.
type garbage struct {
	built    int              // bytes that are charged, and may be given back
	refunded int              // bytes that have been
	changed  map[uintptr]dict // by set or merge, which can put a value where no variable leads
}

func (g *garbage) noteChange(entries dict) {
	if g.changed == nil {
		g.changed = map[uintptr]dict{}
	}
	g.changed[reflect.ValueOf(entries).Pointer()] = entries
}

// noteCall takes a call that has been charged so many bytes. The result of any function but a builder may point into
// an argument, as a substring does, and then keeps all of that for good.
func (g *garbage) noteCall(f *function, args arguments, result any, bytes int) {
	if f.builds {
		g.built += bytes
		return
	}
	if f.carries {
		return
	}
	switch result.(type) {
	case nil, bool, int, int64, float64:
		return
	}
	for i := range args {
		g.built -= len(args.text(i))
	}
	if f.name == "slice" || f.name == "mustSlice" {
		g.built -= lengthOf(args[0]) * bytesPerItem
	}
}

// sweeper gives back, between the turns of one loop, what was built in the loop and is no longer held. What the
// callers of the loop hold is older, so it need only look at the variables.
type sweeper struct {
	builtBefore int
	held        int // at the last sweep
}

func (s *sweeper) sweep(r *run) error {
	g := &r.garbage
	built := g.built - s.builtBefore
	if built < int(r.budget.DocumentBytes)/4+2*s.held || g.refunded > garbagePerDocument*int(r.budget.DocumentBytes) {
		return nil
	}
	clear(r.variables[len(r.variables):cap(r.variables)]) // or the stacks would hold what they have dropped
	clear(r.operands[len(r.operands):cap(r.operands)])
	c := census{seen: map[container]bool{}}
	for i := range r.variables {
		c.waiting = append(c.waiting, r.variables[i].value)
	}
	for _, entries := range g.changed {
		c.waiting = append(c.waiting, entries)
	}
	s.held = c.count()
	dropped := max(built-s.held, 0)
	g.built -= dropped
	g.refunded += dropped
	if err := r.budget.Grow(-dropped, 0); err != nil {
		return err
	}
	return r.budget.Work(s.held)
}

// census adds up the memory that some values hold. A string counts wherever it stands, and a container once.
type census struct {
	waiting []any
	seen    map[container]bool
	bytes   int
}

type container struct {
	address uintptr
	length  int
}

func (c *census) count() int {
	for len(c.waiting) > 0 {
		last := len(c.waiting) - 1
		value := c.waiting[last]
		c.waiting = c.waiting[:last]
		switch value := value.(type) {
		case string:
			c.bytes += len(value)
		case veiled:
			c.waiting = append(c.waiting, value.value)
		default: // the dicts of the data are among the changed ones if they hold anything new
			c.enter(reflect.ValueOf(value))
		}
	}
	return c.bytes
}

func (c *census) enter(value reflect.Value) {
	if value.Kind() != reflect.Slice && value.Kind() != reflect.Map {
		return
	}
	key := container{address: value.Pointer(), length: value.Len()}
	if c.seen[key] {
		return
	}
	c.seen[key] = true
	c.bytes += value.Len() * bytesPerItem
	for name, item := range value.Seq2() {
		c.waiting = append(c.waiting, name.Interface(), item.Interface())
	}
}
