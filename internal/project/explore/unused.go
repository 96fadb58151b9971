package explore

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Output stands for all that an XR renders to. Equal renders give equal texts.
type Output func(xr document.Value) string

// Unused returns the fields that changed no output in any of some XRs, which should render, or in the examples. Where
// that holds for all of an object's fields, it names the object.
func (e *Explorer) Unused(xrs []document.Value, output Output) []document.Path {
	if len(xrs) == 0 {
		return nil
	}
	search := unusedSearch{explorer: e, output: output, tried: map[*field]bool{}, used: map[*field]bool{}}
	for _, f := range e.fields[1:] {
		if len(f.children) == 0 {
			search.suspects = append(search.suspects, f)
		}
	}
	for i, xr := range slices.Concat(xrs, e.options.Examples) {
		search.suspects = slices.DeleteFunc(search.suspects, func(f *field) bool { return search.used[f] })
		if len(search.suspects) == 0 {
			break
		}
		search.try(xr, i < thoroughXRs || i >= len(xrs))
	}
	return search.topmost(e.fields[0])
}

// In the first XRs, the least and the fullest, and in the examples, each field takes every variant. In the rest all
// change at once.
const thoroughXRs = 2

type unusedSearch struct {
	explorer    *Explorer
	output      Output
	suspects    []*field
	tried, used map[*field]bool
}

func (s *unusedSearch) try(xr document.Value, thorough bool) {
	expected := s.output(xr)
	if !thorough {
		changed := xr
		for _, f := range s.suspects {
			changed = f.set(changed, f.other(xr))
		}
		if s.explorer.Accepts(changed) && s.output(changed) == expected {
			return
		}
	}
	for _, f := range s.suspects {
		values := []document.Value{f.other(xr)}
		if thorough {
			values = append(slices.Clip(f.variants()), document.Value{})
		}
		for _, value := range values {
			s.compare(xr, expected, edit{field: f, value: value})
		}
	}
}

func (s *unusedSearch) compare(xr document.Value, expected string, change edit) {
	changed := change.apply(xr)
	if s.used[change.field] || document.Equal(changed, xr) || !s.explorer.Accepts(changed) {
		return
	}
	s.tried[change.field] = true
	s.used[change.field] = s.output(changed) != expected
}

// other returns a value that the field does not have in an XR.
func (f *field) other(xr document.Value) document.Value {
	if value := f.value(fullest, 1); !document.Equal(value, xr.At(f.path)) {
		return value
	}
	return f.value(fullest, 0)
}

func (s *unusedSearch) isUnused(f *field) bool {
	if len(f.children) == 0 {
		return s.tried[f] && !s.used[f]
	}
	return !slices.ContainsFunc(f.children, func(child *field) bool { return !s.isUnused(child) })
}

func (s *unusedSearch) topmost(f *field) []document.Path {
	if f.isProperty() && s.isUnused(f) {
		return []document.Path{f.path}
	}
	var paths []document.Path
	for _, child := range f.children {
		paths = append(paths, s.topmost(child)...)
	}
	return paths
}
