package jsonschema

import (
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// branches returns the schemas that the same value is always or sometimes checked against. Some may be nil.
func branches(s *jsonschema.Schema) []*jsonschema.Schema {
	found := slices.Concat([]*jsonschema.Schema{s.Ref, s.Not, s.If, s.Then, s.Else}, s.AllOf, s.AnyOf, s.OneOf)
	found = slices.AppendSeq(found, maps.Values(s.DependentSchemas))
	for _, dependency := range s.Dependencies {
		found = append(found, schemasIn(dependency)...)
	}
	return found
}

func hasBranches(s *jsonschema.Schema) bool {
	return s.DynamicRef != nil || s.RecursiveRef != nil ||
		slices.ContainsFunc(branches(s), func(branch *jsonschema.Schema) bool { return branch != nil })
}

// innerSchemas returns the schemas of a value's parts, and the first targets of dynamic references. Some may be nil.
func innerSchemas(s *jsonschema.Schema) []*jsonschema.Schema {
	found := slices.Concat(
		[]*jsonschema.Schema{s.RecursiveRef, s.PropertyNames, s.UnevaluatedProperties, s.Contains, s.Items2020, s.UnevaluatedItems},
		s.PrefixItems, schemasIn(s.Items), schemasIn(s.AdditionalItems), schemasIn(s.AdditionalProperties),
	)
	found = slices.AppendSeq(found, maps.Values(s.Properties))
	found = slices.AppendSeq(found, maps.Values(s.PatternProperties))
	if s.DynamicRef != nil {
		found = append(found, s.DynamicRef.Ref)
	}
	return found
}

func schemasIn(field any) []*jsonschema.Schema {
	switch field := field.(type) {
	case *jsonschema.Schema:
		return []*jsonschema.Schema{field}
	case []*jsonschema.Schema:
		return field
	default:
		return nil
	}
}

func reachable(starts []*jsonschema.Schema) []*jsonschema.Schema {
	var found []*jsonschema.Schema
	seen := map[*jsonschema.Schema]bool{nil: true}
	for waiting := starts; len(waiting) > 0; waiting = waiting[1:] {
		s := waiting[0]
		if seen[s] {
			continue
		}
		seen[s] = true
		found = append(found, s)
		waiting = append(waiting, branches(s)...)
		waiting = append(waiting, innerSchemas(s)...)
	}
	return found
}

// findCircle returns a schema that is among its own branches, or nil.
func findCircle(schemas []*jsonschema.Schema) *jsonschema.Schema {
	finished := map[*jsonschema.Schema]bool{nil: true}
	var search func(from []*jsonschema.Schema) *jsonschema.Schema
	search = func(from []*jsonschema.Schema) *jsonschema.Schema {
		for _, s := range from {
			done, begun := finished[s]
			if done {
				continue
			}
			if begun {
				return s
			}
			finished[s] = false
			if circle := search(branches(s)); circle != nil {
				return circle
			}
			finished[s] = true
		}
		return nil
	}
	return search(schemas)
}
