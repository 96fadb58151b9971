package lint

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Thousands of steps may write one field. Only the nearest few are compared with each.
const laterWritesCompared = 8

// replacers holds, for each document, the steps further on that replace a field before anything reads it.
type replacers [trace.Environment + 1]document.PathTree[[]use]

// checkOverwrites finds dead patches. It goes through the program backwards.
func (l *linter) checkOverwrites(program *engine.Program, s *scope) {
	type overwrite struct{ dead, replacer use }
	var later replacers
	var found []overwrite
	for _, u := range slices.Backward(slices.Collect(uses(program))) {
		if !l.spend(0) {
			return
		}
		if u.patch == nil || u.narrowed {
			later = replacers{}
			continue
		}
		if replacer, dead := later.replacerOf(u, s); dead && !overridesSet(replacer, u) {
			found = append(found, overwrite{dead: u, replacer: replacer})
		}
		later.note(u, l.setting == bareSpec)
	}
	for _, o := range slices.Backward(found) {
		l.report(fault.Overwritten, o.replacer.Pointer, "this step replaces what %s writes to %.200s, so that one has no effect",
			fault.Writer(o.dead.Pointer), o.dead.patch.ToPath)
	}
}

// overridesSet reports whether a patch replaces a field that a patch set wrote, which is how one resource departs
// from what all the others share.
func overridesSet(later, earlier use) bool { return earlier.via != nil && later.via != earlier.via }

func (r *replacers) replacerOf(u use, s *scope) (use, bool) {
	path := u.patch.ToPath.Plain()
	if !comparablePath(path) {
		return use{}, false
	}
	for _, field := range r[u.patch.To].Along(path) {
		for _, later := range field.Value[max(len(field.Value)-laterWritesCompared, 0):] {
			if runsWhenever(later.patch, u.patch, s[later.patch.From].shape) {
				return later, true
			}
		}
	}
	return use{}, false
}

// note records what a step replaces, and forgets the replacers of what it reads. In a spec, which is inPlace, a step
// sees earlier writes to any document. In a Composition it sees only those to the environment.
func (r *replacers) note(u use, inPlace bool) {
	p := u.patch
	if path := p.ToPath.Plain(); comparablePath(path) && p.Merge == nil && !u.conditional {
		field := r[p.To].At(path)
		field.Value = append(field.Value, u)
	}
	readsAnything := u.conditional || slices.ContainsFunc(p.Transforms, isCEL)
	for role := range r {
		if readsAnything && (inPlace || trace.Role(role) == trace.Environment) {
			r[role] = document.PathTree[[]use]{}
		}
	}
	if inPlace || p.From == trace.Environment {
		for _, input := range p.Inputs {
			r.forget(p.From, input.Path.Plain())
		}
	}
}

func isCEL(t transform.Transform) bool {
	_, is := t.Function.(*transform.CEL)
	return is
}

// forget drops the replacers at, above and below a path that is read.
func (r *replacers) forget(role trace.Role, path document.Path) {
	fields := r[role].Along(path[:min(len(path), deepestCompared)])
	for _, field := range fields {
		field.Value = nil
	}
	fields[len(fields)-1].Children = nil
}

// runsWhenever reports whether the later patch writes whenever the earlier one does. If it may not, the earlier
// one is its fallback, which is how Crossplane's users spell a default.
func runsWhenever(later, earlier *engine.FieldPatch, from *schema.Shape) bool {
	var known []engine.Input
	if earlier.From == later.From {
		known = comparedInputs(earlier)
	}
	mayBeMissing := func(input engine.Input) bool {
		return !input.Default.Exists() && !isThere(input.Path.Plain(), from, known)
	}
	return later.Required || len(later.Inputs) <= inputsCompared && !slices.ContainsFunc(later.Inputs, mayBeMissing)
}

var identityFields = []string{"metadata.name", "metadata.uid"}

// isThere reports whether a field must be in a document that has the known inputs.
func isThere(path document.Path, shape *schema.Shape, known []engine.Input) bool {
	for i, segment := range path {
		isKnown := slices.ContainsFunc(known, func(input engine.Input) bool {
			return !input.Default.Exists() && input.Path.Plain().HasPrefix(path[:i+1])
		})
		if !isKnown && (segment.IsIndex() || !shape.Requires(segment.Key)) {
			return slices.Contains(identityFields, path.String())
		}
		shape, _ = shape.Child(segment)
	}
	return path != nil
}
