package explore

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// Output stands for all that an XR renders to. Equal renders give equal texts.
type Output func(xr document.Value) string

const (
	// In the first XRs, the least and the fullest, and in the examples, each field takes every variant. In the rest
	// it takes one.
	thoroughXRs = 2
	// Fields change together, and then by halves if that changes the output. After so many halvings, those that
	// change it together all count as used.
	mostHalvings = 128
)

// Unused returns the fields that changed no output in any of some XRs, which should render, or in the examples. Where
// that holds for all of an object's fields, it names the object. It looks first at those that isNamed does not know.
func (e *Explorer) Unused(xrs []document.Value, output Output, isNamed func(name string) bool) []document.Path {
	if len(xrs) == 0 {
		return nil
	}
	search := unusedSearch{explorer: e, output: output, tried: map[*field]bool{}, used: map[*field]bool{}}
	var unnamed, named []*field
	for _, f := range e.fields[1:] {
		switch {
		case len(f.children) > 0:
		case isNamed(f.name):
			named = append(named, f)
		default:
			unnamed = append(unnamed, f)
		}
	}
	for _, suspects := range [][]*field{unnamed, named} {
		search.halvings = 0
		for i, xr := range slices.Concat(xrs, e.options.Examples) {
			if suspects = slices.DeleteFunc(suspects, search.isUsed); len(suspects) > 0 {
				search.try(xr, suspects, i < thoroughXRs || i >= len(xrs))
			}
		}
	}
	return search.topmost(e.fields[0])
}

type unusedSearch struct {
	explorer    *Explorer
	output      Output
	tried, used map[*field]bool
	halvings    int
}

func (s *unusedSearch) isUsed(f *field) bool { return s.used[f] }

func (s *unusedSearch) try(xr document.Value, suspects []*field, thorough bool) {
	var rounds [][]edit // each has at most one value for a field
	for _, f := range suspects {
		values := []document.Value{f.other(xr)}
		if thorough {
			values = append(slices.Clip(f.variants()), document.Value{})
		}
		values = slices.DeleteFunc(values, func(value document.Value) bool { return document.Equal(value, xr.At(f.path)) })
		for i, value := range values {
			if i == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[i] = append(rounds[i], edit{field: f, value: value})
		}
	}
	expected := s.output(xr)
	for _, edits := range rounds {
		s.compare(xr, expected, slices.DeleteFunc(edits, func(one edit) bool { return s.used[one.field] }))
	}
}

func (s *unusedSearch) compare(xr document.Value, expected string, edits []edit) {
	if len(edits) == 0 {
		return
	}
	changed := applyAll(xr, edits)
	isAccepted := s.explorer.Accepts(changed)
	isSame := isAccepted && s.output(changed) == expected
	if !isSame && len(edits) > 1 && s.halvings < mostHalvings {
		s.halvings++
		s.compare(xr, expected, edits[:len(edits)/2])
		s.compare(xr, expected, edits[len(edits)/2:])
		return
	}
	for _, one := range edits {
		s.tried[one.field] = s.tried[one.field] || isAccepted
		s.used[one.field] = !isSame && (isAccepted || len(edits) > 1)
	}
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
