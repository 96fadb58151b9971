package lint

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// flow is what is known of a value on its way through a step.
type flow struct {
	name   string // for messages
	kinds  document.KindSet
	values []document.Value // all that it can be; nil unless an enum says
	shape  *schema.Shape    // nil once a transform has had it
}

var null = document.KindsOf(document.Null)

// kindsOf leaves null out, which fits so much that it would hide every mismatch.
func kindsOf(shape *schema.Shape) document.KindSet { return document.KindsOf(shape.Kinds()...) &^ null }

func flowOf(shape *schema.Shape, input engine.Input) flow {
	return flow{name: fmt.Sprintf("%.200s", input.Path), kinds: kindsOf(shape), values: shape.Enum(), shape: shape}
}

func (l *linter) checkTypes(u use, inputs []flow, to subject) {
	if u.patch.Format != nil {
		for i, input := range inputs {
			l.checkVerbs(u.patch.Format, i, input, u.Pointer+"/combine/string/fmt")
		}
		l.checkFlow(u, flow{name: "the combined value", kinds: document.KindsOf(document.String)}, to)
		return
	}
	arrives := l.checkFlow(u, inputs[0], to)
	if fallback := u.patch.Inputs[0].Default; arrives && fallback.IsSet() {
		l.checkFlow(u, flow{name: "the default", kinds: document.KindsOf(fallback.Kind()), values: []document.Value{fallback}}, to)
	}
}

func (l *linter) checkVerbs(format *transform.Format, nth int, f flow, pointer string) {
	if f.kinds != 0 && !anyKind(f.kinds, func(kind document.Kind) bool { return format.Takes(nth, kind) }) {
		l.report(fault.TypeMismatch, pointer, "%s is %s, which %%%s cannot format", f.name, f.kinds, format.Verbs(nth))
		return
	}
	l.checkVerbPortability(format, nth, f, pointer)
}

// checkFlow takes a value through the transforms to its field, and reports whether it can get there.
func (l *linter) checkFlow(u use, f flow, to subject) bool {
	for i, t := range u.patch.Transforms {
		pointer := u.Pointer + "/transforms/" + strconv.Itoa(i)
		if !l.spend(t.Pairs().Size()) {
			return false
		}
		yields := yieldsOf(t, f.kinds)
		if f.kinds != 0 && yields == 0 {
			l.report(fault.TypeMismatch, pointer, "%s is %s, which this %s transform cannot take", f.name, f.kinds, t.Type)
			return false
		}
		if format := t.Format(); format != nil {
			l.checkVerbPortability(format, 0, f, pointer)
		}
		if !u.conditional { // a condition may keep the other values away
			l.checkMapped(t, f, pointer)
		}
		f = flow{name: "the output of the " + t.Type + " transform", kinds: yields &^ null, values: l.outputsOf(t, f.values)}
	}
	return l.checkFit(f, to, u)
}

func yieldsOf(t transform.Transform, inputs document.KindSet) (outputs document.KindSet) {
	for kind := document.Null; kind <= document.Object; kind++ {
		if inputs.Has(kind) {
			outputs |= t.Yields(kind)
		}
	}
	return outputs
}

func anyKind(kinds document.KindSet, test func(document.Kind) bool) bool {
	for kind := document.Null; kind <= document.Object; kind++ {
		if kinds.Has(kind) && test(kind) {
			return true
		}
	}
	return false
}

// outputsOf runs a transform on each value that it may get, and leaves out those that fail.
func (l *linter) outputsOf(t transform.Transform, inputs []document.Value) (outputs []document.Value) {
	const mostBytes = 1 << 20
	if isCEL(t) { // it needs the documents
		return nil
	}
	size := 0
	for _, input := range inputs {
		output, err := t.Apply(transform.Env{Budget: l.budget}, input)
		size += output.Size()
		if size > mostBytes || !l.spend(output.Size()) {
			return nil
		}
		if err == nil {
			outputs = append(outputs, output)
		}
	}
	return outputs
}

func (l *linter) checkMapped(t transform.Transform, f flow, pointer string) {
	var lacking []string
	for _, value := range f.values {
		if t.Pairs().Exists() && value.Kind() == document.String && !t.Pairs().Get(value.Str()).Exists() {
			lacking = append(lacking, fmt.Sprintf("%.80q", value.Str()))
		}
	}
	if len(lacking) > 0 {
		slices.Sort(lacking)
		l.report(fault.UnmappedValue, pointer+"/map", "%s may be %s, which the map lacks, so the step would fail", f.name, listed(slices.Compact(lacking)))
	}
}

func (l *linter) checkFit(f flow, to subject, u use) bool {
	mismatch := func(what, is string, wanted *schema.Shape) bool {
		l.report(fault.TypeMismatch, u.Pointer+u.patch.ToPointer, "%s is %s, but %s%.200s of %s takes %s",
			what+f.name, is, what, u.patch.ToPath, to.name, kindsOf(wanted))
		return false
	}
	if !fits(f.kinds, to.shape) {
		return mismatch("", f.kinds.String(), to.shape)
	}
	items, isList := f.shape.Child(document.Index(0))
	wanted, _ := to.shape.Child(document.Index(0))
	if isList && f.kinds == document.KindsOf(document.Array) && !fits(kindsOf(items), wanted) {
		return mismatch("each item of ", kindsOf(items).String(), wanted)
	}
	return true
}

// fits lets any number pass for an integer, since a whole one is written as such.
func fits(kinds document.KindSet, shape *schema.Shape) bool {
	return kinds == 0 || anyKind(kinds, shape.Allows) || kinds.Has(document.Float) && shape.Allows(document.Integer)
}
