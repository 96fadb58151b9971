package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/spelling"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// maxLookAlikeWork bounds the bytes of keys that a request compares, so that thousands of missing fields
// beside 100,000 keys stay cheap. Past it only small objects are searched.
const (
	maxLookAlikeWork = 32 << 20
	smallObjectBytes = 2 << 10
)

// warnOfNearMiss looks for what the author of a missing path may have meant. It returns that as the end
// of a message, or "".
func (r *Run) warnOfNearMiss(role trace.Role, path fieldpath.Path, lookup fieldpath.Lookup, writesTo document.Path) (hint string) {
	if key, found := r.findLookAlike(path.Segments()[lookup.Found], lookup.Parent); found {
		hint = "; did you mean " + path.Respell(lookup.Found, key) + "?"
	} else if other, found := r.findInOtherDocument(role, path); found && !slices.Equal(path.Plain(), writesTo) {
		hint = ", but the " + other.String() + " does; are the documents or the step's direction swapped?"
	} else {
		return ""
	}
	r.warn(fault.NearMiss, noSuchField(role, path)+hint)
	return hint
}

func (r *Run) findLookAlike(missing fieldpath.Segment, parent document.Value) (string, bool) {
	if missing.Container() != document.Object || r.lookAlikeWork > maxLookAlikeWork && parent.Size() > smallObjectBytes {
		return "", false
	}
	for key := range parent.Keys() {
		if r.lookAlikeWork += len(key); spelling.LooksAlike(missing.Key, key) {
			return key, true
		}
	}
	return "", false
}

func (r *Run) findInOtherDocument(role trace.Role, path fieldpath.Path) (trace.Role, bool) {
	if !r.scope.SuspectSwap || role == trace.Environment {
		return role, false
	}
	other := trace.Source
	if role == trace.Source {
		other = trace.Target
	}
	lookup, err := path.Read(r.budget, r.scope.Read[other].draft.Peek())
	return other, err == nil && lookup.Value.Exists()
}
