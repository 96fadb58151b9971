package edit

import (
	"math"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// check returns the result of the first candidate whose text reads as the expected documents, or errUnwritable.
func (f *File) check(budget *limit.Budget, candidates [][]Splice, expected []document.Value) (*Result, error) {
	for _, splices := range candidates {
		result := &Result{Text: f.Text, Splices: splices, saved: f.saved}
		if len(splices) == 0 {
			result.Values = f.Values()
		} else {
			result.Text = spliced(f.Text, 0, splices)
			if err := budget.Work(len(result.Text)); err != nil {
				return nil, err
			}
			if f.Format == document.JSON && f.reader.IsJSONOf(result.Text, expected) {
				result.Values = expected
				return result, nil
			}
			var err error
			result.Values, err = f.reread(result.Text)
			if fault.EndsRequest(err) {
				return nil, err
			}
		}
		if slices.EqualFunc(result.Values, expected, document.Equal) || slices.EqualFunc(result.Values, expected, readsAs) {
			return result, nil
		}
	}
	return nil, errUnwritable
}

func (f *File) reread(text string) ([]document.Value, error) {
	// The old text was admitted, and what is new has been charged to the budget.
	reader := f.reader
	reader.Admit = nil
	reader.Limits = new(*reader.Limits)
	reader.Limits.Items = math.MaxInt
	format := f.Format
	if format == document.YAML {
		format = document.Unknown // a text that is all in brackets may have come to read as JSON with comments
	}
	values, _, err := reader.All(text, format)
	return values, err
}

// readsAs is a slower Equal, except that YAML holds a fraction only to the precision of a float64, and that a key which
// came from another text as "true" may be spelt on.
func readsAs(read, expected document.Value) bool {
	switch {
	case document.Identical(read, expected):
		return true
	case read.IsNumber() && expected.IsNumber():
		return document.Equal(read, expected) || expected.Kind() == document.Float && read.Float() == expected.Float()
	case !read.IsContainer():
		return document.Equal(read, expected)
	case read.Kind() != expected.Kind() || read.Tag() != expected.Tag() || read.Len() != expected.Len():
		return false
	}
	for key, value := range read.Members() {
		if !readsAs(value, expected.Get(key).Or(expected.Get(yaml.PlainScalar(key).Text()))) {
			return false
		}
	}
	return slices.EqualFunc(read.Items(), expected.Items(), readsAs)
}
