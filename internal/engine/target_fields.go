package engine

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/trace"
)

// NamesTargetField reports whether a step spells out a top-level field of the target, in a path, a guard, an
// expression or a literal patch.
func (p *Program) NamesTargetField(key string) bool {
	names := func(step *Step) bool { return step.namesTargetField(key) }
	sets := map[*PatchSet]bool{}
	for _, written := range p.Steps {
		if names(written) {
			return true
		}
		if written.Set != nil && !written.Narrows() && !sets[written.Set] {
			sets[written.Set] = true
			if slices.ContainsFunc(written.Set.Steps, names) {
				return true
			}
		}
	}
	return false
}

func (s *Step) namesTargetField(key string) bool {
	switch {
	case s.Within != nil:
		return s.Within.Path.StartsAt(key)
	case s.ForEach != nil:
		return s.ForEach.Path.StartsAt(key)
	case s.Where != nil:
		return false
	}
	return s.Guard.Names(key) || s.actionNames(key)
}

func (s *Step) actionNames(key string) bool {
	switch action := s.Action.(type) {
	case *jsonPatch:
		return slices.ContainsFunc(action.operations, func(op operation) bool { return len(op.path) > 0 && op.path[0] == key })
	case *mergePatch:
		return action.Literal.Get(key).Exists()
	case *searchReplace:
		return strings.HasPrefix(action.byPath, key+"[") || strings.HasPrefix(action.byPath, key+".")
	case *assertion:
		return action.condition.namesTargetField(key)
	case *SetField:
		return action.ToPath.StartsAt(key) || action.Expression.namesTargetField(key)
	case *appendItem:
		return action.ToPath.StartsAt(key)
	case *get:
		return action.field.Path.StartsAt(key)
	case *Remove:
		return action.Field.Path.StartsAt(key)
	case *Move:
		if action.Each != nil {
			return action.Each.Path.StartsAt(key)
		}
		return action.From.Path.StartsAt(key) || action.ToPath.StartsAt(key)
	case *FieldPatch:
		return action.To == trace.Target && action.ToPath.StartsAt(key) ||
			action.From == trace.Target && slices.ContainsFunc(action.Inputs, func(input Input) bool { return input.Path.StartsAt(key) })
	default:
		return false
	}
}

// namesTargetField is false for nil.
func (c *Expression) namesTargetField(key string) bool {
	return c != nil && slices.ContainsFunc(c.fields, func(f namedField) bool { return f.role == trace.Target && f.path.StartsAt(key) })
}
