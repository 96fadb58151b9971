package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// mergePatch applies RFC 7386 to the target.
type mergePatch struct {
	PatchInput
}

func compileMergePatch(budget *limit.Budget, spec document.Value) (Action, error) {
	input, err := compilePatchInput(budget, spec)
	return &mergePatch{input}, err
}

func (p *mergePatch) apply(e *execution) error {
	patch, err := p.get(e)
	if err != nil {
		return err
	}
	if patch.Kind() != document.Object {
		if err := p.checkReplacement(e, patch); err != nil {
			return err
		}
	}
	return mergeAt(e, nil, e.peek(trace.Target), patch)
}

// checkReplacement is for a patch that is no object, and so replaces the whole target. That is RFC 7386's rule, but
// more often the patch is a JSON Patch, or overrides that were left empty.
func (p *mergePatch) checkReplacement(e *execution, patch document.Value) error {
	field := "/patch"
	if !p.Literal.Exists() {
		field = p.Inputs[0].Pointer
	}
	message := "the merge patch is " + patch.Kind().String() + ", and not an object, so it "
	hint := ""
	if isJSONPatch(patch) {
		hint = "; for a list of operations, use the type JSONPatch"
	}
	if !p.Literal.Exists() || !e.scope.TargetIsValue || !e.position.isWholeTarget() {
		return e.atField(field, fault.Failed("%swould replace all of %s%s", message, e.position.name(trace.Target), hint))
	}
	if e.peek(trace.Target).Kind() == document.Object {
		e.warn(fault.LossyMerge, field, message+"replaces the whole target"+hint)
	}
	return nil
}

// mergeAt writes only the fields that the patch names, so its cost does not depend on the target's size.
func mergeAt(e *execution, path document.Path, old, patch document.Value) error {
	if patch.Kind() != document.Object || old.Kind() != document.Object {
		return e.setTarget(path, withoutNulls(patch))
	}
	for key, value := range patch.Members() {
		below := slices.Concat(path, document.Path{document.Key(key)})
		var err error
		if value.Kind() != document.Null {
			err = mergeAt(e, below, old.Get(key), value)
		} else if old.Get(key).Exists() {
			err = e.setTarget(below, document.Value{})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withoutNulls is a patch applied to nothing.
func withoutNulls(patch document.Value) document.Value {
	return patch.EditMembers(func(_ string, value document.Value) document.Value {
		if value.Kind() == document.Null {
			return document.Value{}
		}
		return withoutNulls(value)
	})
}
