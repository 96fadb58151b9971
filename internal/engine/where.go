package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const wherePointer = "/where"

// Where picks the objects, at any depth, that have some values.
type Where struct {
	wanted     []wantedValue
	bySpelling bool // the values are texts from a command line, so "80" matches the number too
}

type wantedValue struct {
	path  fieldpath.Path
	value document.Value
}

func compileWhere(budget *limit.Budget, spec document.Value) (*Where, error) {
	if spec.Kind() != document.Object || spec.Len() == 0 {
		return nil, fault.Invalid("", "where must give at least one field path and its value, as {name: app}")
	}
	where := &Where{}
	var faults fault.List
	for text, value := range spec.Members() {
		path, err := fieldpath.Parse(text, budget.Limits)
		faults.AddUnder(document.Keys(text).Pointer(), err)
		where.wanted = append(where.wanted, wantedValue{path: path.WithWildcards(), value: value})
	}
	return where, faults.Err()
}

var errNoMatch = newSkip(trace.CodeNoMatch, "no object has the values that `where` asks for")

func (e *execution) runWhere(step *Step, do work) error {
	searched, err := e.searched(step)
	if err != nil {
		return err
	}
	paths, err := step.Where.find(e.budget, searched.draft.Peek())
	if err != nil {
		return e.atField(wherePointer, err)
	}
	if len(paths) == 0 && step.asserts {
		return e.atField(wherePointer, e.notChecked(errNoMatch.reason))
	}
	e.noteSearch(wherePointer, len(paths) > 0, errNoMatch.reason.Message)
	if len(paths) == 0 {
		return errNoMatch
	}
	return e.runAtEach(paths, do)
}

// find returns the paths of the objects that match. One that lies inside another comes before it, so that
// work on each in turn never moves a later one.
func (w *Where) find(budget *limit.Budget, root document.Value) ([]document.Path, error) {
	if err := budget.ChargeRepeated(limit.SearchedValue, root.Count()+1); err != nil {
		return nil, err
	}
	f := whereFinder{Where: w, meter: limit.Meter{Budget: budget, Cost: limit.SearchedValue}}
	if err := f.walk(make(document.Path, 0, 16), root); err != nil {
		return nil, err
	}
	return f.found, f.meter.Flush()
}

type whereFinder struct {
	*Where
	meter limit.Meter
	found []document.Path
}

func (f *whereFinder) walk(path document.Path, v document.Value) error {
	if !f.mayMatchIn(v) {
		return nil
	}
	for i, item := range v.Items() {
		if !item.IsContainer() {
			continue
		}
		if err := f.walk(append(path, document.Index(i)), item); err != nil {
			return err
		}
	}
	for key, member := range v.WrittenMembers() {
		if !member.IsContainer() {
			continue
		}
		if err := f.walk(append(path, document.Key(key)), member); err != nil {
			return err
		}
	}
	if v.Kind() != document.Object {
		return nil
	}
	matches, err := f.matches(v)
	if err != nil || !matches {
		return err
	}
	f.found = append(f.found, slices.Clone(path))
	return fieldpath.ChargeForPlace(f.meter.Budget, path)
}

// mayMatchIn spares JSON text that lacks a wanted string from being opened. Each level searches the text again,
// so only the lowest few do.
func (w *Where) mayMatchIn(v document.Value) bool {
	const levels = 8
	if w.bySpelling || v.Depth() > levels {
		return true
	}
	for i := range w.wanted {
		if value := w.wanted[i].value; value.Kind() == document.String && !v.MayHold(value.Str()) {
			return false
		}
	}
	return true
}

func (f *whereFinder) matches(object document.Value) (bool, error) {
	for i := range f.wanted {
		wanted := &f.wanted[i]
		has, err := wanted.path.Any(&f.meter, object, func(v document.Value) (bool, error) {
			return f.isWanted(v, wanted.value)
		})
		if err != nil || !has {
			return false, err
		}
	}
	return true, nil
}

func (f *whereFinder) isWanted(v document.Value, wanted document.Value) (bool, error) {
	if f.bySpelling {
		return isSpelt(v, wanted.Text()), nil
	}
	if v.IsNumber() && wanted.IsNumber() && v.Origin() != nil && wanted.Origin() != nil {
		return isSpelt(v, wanted.Spelling()), nil
	}
	if v.Count() != wanted.Count() {
		return false, nil
	}
	const bytesPerValue = 32
	if err := f.meter.Add(wanted.Count() + (v.Size()+wanted.Size())/bytesPerValue); err != nil {
		return false, err
	}
	return document.Equal(v, wanted), nil
}

// isSpelt reports whether a scalar can have been written as a text. A number from a text must be spelt exactly so,
// because 1.1 and 1.10 are different versions, while yes is true.
func isSpelt(v document.Value, text string) bool {
	switch {
	case v.IsContainer():
		return false
	case v.Tag() != "":
		return v.Tag()+" "+v.Spelling() == text
	case v.IsNumber() && v.Origin() != nil:
		return v.Spelling() == text
	case v.Text() == text:
		return true
	default:
		return v.Kind() != document.String && document.Equal(v, yaml.PlainScalar(text))
	}
}
