package edit

import (
	"iter"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// writer makes the text of values that are new to a place. Those that were read from YAML, or from the file that is
// being edited, it writes as they were read. After an error its text is of no use.
type writer struct {
	budget *limit.Budget
	home   *yaml.Source // nil if the text is for no file
	isJSON bool
	// A block scalar takes in the empty lines and deeper comments that come to stand below it. When that has spoilt
	// an edit, a cautious editor makes it again: it writes no block scalar, and leaves no such lines below one.
	cautious bool

	layout layout
	style  flowStyle
	out    []byte
	header string // of the block scalar that out ends in, or ""

	paidFor     map[*yaml.Source]bool
	isIntricate bool // it has copied text that could change the meaning of what stands around it
	err         error
}

// Print returns a value as a YAML document. What was read from YAML keeps its text.
func Print(budget *limit.Budget, v document.Value) (string, error) {
	w := writer{budget: budget, layout: kubectlLayout}
	w.document(v)
	return w.take(), w.err
}

// CheckFitsJSON refuses a value that holds a custom tag.
func CheckFitsJSON(v document.Value) error {
	path, tag := v.FindTag()
	if tag == "" {
		return nil
	}
	return fault.New(fault.StepFailed, path.Pointer(), "%s", lostTag(tag)+"; keep the document as YAML text")
}

func lostTag(tag string) string {
	const longest = 80
	return "JSON cannot hold the tag " + tag[:min(len(tag), longest)] + ", which is part of its value"
}

func (w *writer) stop(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *writer) write(texts ...string) {
	for _, text := range texts {
		if len(w.out)+len(text) > w.budget.ReplyBytes() {
			w.stop(w.budget.ReplyTooLarge())
			return
		}
		w.out = append(w.out, text...)
	}
	w.header = ""
}

// take returns the text so far, and starts another.
func (w *writer) take() string { return w.takeFrom(0) }

func (w *writer) takeFrom(start int) string {
	text := string(w.out[start:])
	w.out = w.out[:start]
	w.header = ""
	return text
}

// written returns how a value was written where it was read.
func (w *writer) written(v document.Value) *written {
	t := unwritten
	switch source := v.Source().(type) {
	case *frozenText:
		if !w.isJSON {
			t = &source.values[v.Offset()]
		}
	case *yaml.Source:
		if source == w.home || !w.isJSON && source.Format() == document.YAML && w.payFor(source) {
			file := source.File()
			t = describer{file: file, text: lines(file.Masked), isHome: source == w.home}.describe(v)
			w.stop(w.budget.Work(len(t.token) + len(t.loose) + len(t.above) + len(t.below)))
		}
	}
	w.isIntricate = w.isIntricate || t.isIntricate
	return t
}

// payFor charges the nodes of a text, once.
func (w *writer) payFor(source *yaml.Source) bool {
	if !w.paidFor[source] {
		if w.paidFor == nil {
			w.paidFor = map[*yaml.Source]bool{}
		}
		w.paidFor[source] = true
		w.stop(w.budget.Reserve(limit.BytesPerYAMLValue * source.Size()))
	}
	return w.err == nil
}

// part is an item or a member that is to be written.
type part struct {
	key    string
	isItem bool
	value  document.Value
	text   *written
	// place is what its entry is to look like. In a copy of a collection, a new value takes the old one's.
	place    *written
	isNative bool // the collection around it is a copy of the one that it stood in
}

func (w *writer) newPart(key string, isItem bool, v document.Value) part {
	t := w.written(v)
	return part{key: key, isItem: isItem, value: v, text: t, place: t}
}

// parts yields the entries of a collection, until there is an error.
func (w *writer) parts(v document.Value, t *written) iter.Seq[part] {
	return func(yield func(part) bool) {
		w.refuseRepeats(v)
		formers := formerValues(v, t)
		next := func(i int, key string, value document.Value) bool {
			p := w.newPart(key, v.Kind() == document.Array, value)
			p.isNative = t != unwritten && !v.IsEdited()
			if i < len(formers) && formers[i].Exists() {
				p.place = w.written(formers[i])
				p.isNative = true
			}
			return w.err == nil && yield(p)
		}
		for i, item := range v.Items() {
			if !next(i, "", item) {
				return
			}
		}
		i := 0
		for key, value := range v.Members() {
			if !next(i, key, value) {
				return
			}
			i++
		}
	}
}

// formerValues returns, for each entry of an edited collection, the value that was read there, or Absent.
func formerValues(v document.Value, t *written) []document.Value {
	if t == unwritten || !v.IsEdited() {
		return nil
	}
	var formers []document.Value
	positions := v.FormerPositions()
	if positions == nil {
		for key := range v.Keys() {
			formers = append(formers, t.value.Get(key))
		}
		return formers
	}
	read := slices.Clip(t.value.Items())
	for _, value := range t.value.Members() {
		read = append(read, value)
	}
	formers = make([]document.Value, len(positions))
	for i, position := range positions {
		if position >= 0 && position < len(read) {
			formers[i] = read[position]
		}
	}
	return formers
}

// refuseRepeats stops at a mapping that would lose all but one value of a repeated key.
func (w *writer) refuseRepeats(v document.Value) {
	if origin := v.Origin(); origin != nil && origin.Watches != nil && w.err == nil {
		w.stop(yaml.RepeatError(v, "one of two values would be lost"))
	}
}
