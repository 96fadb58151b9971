package engine

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// NamesTargetField reports whether a step spells out a top-level field of the target, in a path or in a literal patch.
func (p *Program) NamesTargetField(key string) bool {
	return slices.ContainsFunc(p.Steps, func(written *Step) bool {
		return !written.Narrows() && slices.ContainsFunc(written.expansion(), func(step *Step) bool {
			return step.namesTargetField(key)
		})
	})
}

func (s *Step) namesTargetField(key string) bool {
	startsWithKey := func(path fieldpath.Path) bool { return path.Segments()[0].Key == key }
	if s.Narrows() {
		return false
	}
	switch action := s.Action.(type) {
	case *jsonPatch:
		return slices.ContainsFunc(action.operations, func(op operation) bool { return len(op.path) > 0 && op.path[0] == key })
	case *mergePatch:
		return action.Literal.Get(key).Exists()
	case *searchReplace:
		return strings.HasPrefix(action.byPath, key+"[") || strings.HasPrefix(action.byPath, key+".")
	case *SetField:
		return startsWithKey(action.ToPath)
	case *FieldPatch:
		return action.To == trace.Target && startsWithKey(action.ToPath) ||
			action.From == trace.Target && slices.ContainsFunc(s.Route.Inputs, startsWithKey)
	default:
		return false
	}
}
