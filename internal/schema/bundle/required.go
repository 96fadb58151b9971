package bundle

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// sharingRequired has the keywords whose schemas require properties of the same object as their parent does.
var sharingRequired = []string{"allOf", "anyOf", "oneOf", "then", "else", "dependentSchemas"}

// exemptions finds the properties that a request or a response need not have. One schema may require a property that
// another, joined to it by allOf or $ref, marks.
type exemptions struct {
	files   *files
	keyword string // readOnly, writeOnly, or "" if all that is required is needed
	names   map[*place][]string
	marked  map[*place]bool
	depth   int
}

func newExemptions(f *files, keyword string) exemptions {
	return exemptions{files: f, keyword: keyword, names: map[*place][]string{}, marked: map[*place]bool{}}
}

// at returns, sorted, what a schema exempts and what those around it do.
func (e *exemptions) at(p *place, inherited []string) []string {
	if e.keyword == "" {
		return nil
	}
	return e.sorted(slices.Concat(inherited, e.own(p)))
}

func (e *exemptions) sorted(names []string) []string {
	const namesPerNode = 8
	if !e.files.affords(len(names) / namesPerNode) {
		return nil
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *exemptions) own(p *place) []string {
	names, known := e.names[p]
	if known || !e.files.affords(p.Get("properties").Len()) {
		return names
	}
	e.names[p] = nil // for a circle, which compiling refuses
	for name := range p.Get("properties").Keys() {
		if e.isMarked(p.key("properties").key(name)) {
			names = append(names, name)
		}
	}
	e.visitJoined(p, func(joined *place) { names = e.sorted(append(names, e.own(joined)...)) })
	e.names[p] = names
	return names
}

func (e *exemptions) isMarked(property *place) bool {
	marked, known := e.marked[property]
	if !known {
		marked = property.Get(e.keyword).IsTrue()
		e.marked[property] = marked
		e.visitJoined(property, func(joined *place) { marked = marked || e.isMarked(joined) })
		e.marked[property] = marked
	}
	return marked
}

// visitJoined goes through the schemas that hold wherever one does. A broken reference is reported when it is copied.
func (e *exemptions) visitJoined(p *place, visit func(joined *place)) {
	const deepest = 1000
	if e.depth == deepest || !e.files.affords(p.Get("allOf").Len()) {
		return
	}
	e.depth++
	defer func() { e.depth-- }()
	for i := range p.Get("allOf").Items() {
		visit(p.key("allOf").child(document.Index(i)))
	}
	if p.Get("$ref").Kind() != document.String {
		return
	}
	if target, err := e.files.follow(p.key("$ref")); err == nil {
		visit(target)
	}
}

// without returns the value of required less some names, which are sorted, and less its repeats. Draft 4 allows no
// empty list there.
func without(required document.Value, names []string) document.Value {
	if required.Kind() != document.Array {
		return required
	}
	seen := map[string]bool{}
	kept := slices.DeleteFunc(slices.Clone(required.Items()), func(name document.Value) bool {
		_, exempt := slices.BinarySearch(names, name.Str())
		isRepeat := seen[name.Str()]
		seen[name.Str()] = true
		return exempt || isRepeat
	})
	if len(kept) == 0 {
		return document.Value{}
	}
	return document.NewArray(kept...)
}
