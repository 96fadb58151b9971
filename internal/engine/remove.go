package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const removeType = "Remove"

// Remove takes all that a path names out of the target.
type Remove struct {
	Field    *Input
	required bool
}

type removeSettings struct {
	FieldPath string     `json:"fieldPath" validate:"required"`
	Policy    readPolicy `json:"policy"`
}

func compileRemove(budget *limit.Budget, spec document.Value) (Action, error) {
	var settings removeSettings
	if err := bindStep(spec, &settings); err != nil {
		return nil, err
	}
	field, err := compileTargetPath(budget, settings.FieldPath, "/fieldPath")
	return &Remove{Field: field, required: settings.Policy.required()}, err
}

func (r *Remove) readsSource() bool { return false }

func (r *Remove) apply(e *execution) error {
	root := e.peek(trace.Target)
	matches, err := e.find(r.Field, root)
	if err != nil {
		return err
	}
	if len(matches.Paths) == 0 {
		nothing := e.skipForNothing(r.Field, root, matches.Misses)
		return e.atField(r.Field.Pointer, e.skipOrBlock(nothing.code, nothing.reason, r.required))
	}
	for paths := matches.Paths; len(paths) > 0; {
		siblings := leadingSiblings(paths)
		if err := removeSiblings(e, siblings); err != nil {
			return err
		}
		paths = paths[len(siblings):]
	}
	return nil
}

// leadingSiblings returns the first of some paths of one length, and those after it that have the same parent.
func leadingSiblings(paths []document.Path) []document.Path {
	parent := parentOf(paths[0])
	end := slices.IndexFunc(paths, func(path document.Path) bool { return !path.HasPrefix(parent) })
	if end < 0 {
		return paths
	}
	return paths[:end]
}

func parentOf(path document.Path) document.Path { return path[:len(path)-1] }

func lastOf(path document.Path) document.Segment { return path[len(path)-1] }

// removeSiblings takes items out together, since each would move the others. The trace has the indexes that they had.
func removeSiblings(e *execution, paths []document.Path) error {
	var indexes []int
	for _, path := range paths {
		var err error
		if last := lastOf(path); last.IsIndex() {
			err = e.recordRemoval(path, len(indexes))
			indexes = append(indexes, last.Index)
		} else {
			err = e.setTarget(path, document.Value{})
		}
		if err != nil {
			return err
		}
	}
	if indexes == nil {
		return nil
	}
	array := parentOf(paths[0])
	if err := e.chargeForItemsOf(array); err != nil {
		return err
	}
	return e.edit(trace.Target, array, func(doc *Document) { doc.draft.RemoveItems(array, indexes) })
}

// recordRemoval records that a value of the target is about to go, after so many earlier items of its list.
func (e *execution) recordRemoval(path document.Path, earlier int) error {
	change := document.Change{Path: path, Before: e.scope.Write[trace.Target].At(path)}
	shifted := change
	if earlier > 0 && e.scope.History != nil {
		shifted.Path = append(slices.Clone(parentOf(path)), document.Index(lastOf(path).Index-earlier))
	}
	if err := e.noteHistory(trace.Target, shifted); err != nil {
		return err
	}
	return e.recordWrite(trace.Target, change, path.String())
}

// chargeForItemsOf pays for one pass over an array of the target.
func (e *execution) chargeForItemsOf(array document.Path) error {
	return e.budget.ChargeRepeated(limit.SearchedValue, e.peek(trace.Target).At(array).Len())
}
