package transform

import "github.com/patchbay-dev/patchbay/internal/document"

// Go prints null as <nil>, which nobody wants in a name or a URL. The caller decides whether that may happen.

// PrintsNull reports whether the transform would put a null of its input into a text.
func (t Transform) PrintsNull(input document.Value) bool {
	switch f := t.Function.(type) {
	case *Format:
		return f.PrintsNull(input)
	case *joinSettings:
		return input.Kind() == document.Array && input.Holds(isNull)
	case onText:
		return input.Holds(isNull)
	default:
		return false
	}
}

// PrintsNull reports whether Render would put a null of these values into its text.
func (f *Format) PrintsNull(values ...document.Value) bool {
	for i, v := range values {
		if len(f.verbs[i]) > 0 && v.Holds(isNull) {
			return true
		}
	}
	return false
}

func isNull(v document.Value) bool { return v.Kind() == document.Null }
