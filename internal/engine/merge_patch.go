package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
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
	return mergeAt(e, nil, e.peek(trace.Target), patch)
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
