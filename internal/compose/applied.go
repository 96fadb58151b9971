package compose

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// ResourceName returns the name of the template that an observed resource came from, or "".
func ResourceName(object document.Value) string { return object.At(resourceNamePath).Str() }

// Applied returns what Crossplane sends to the cluster for a resource that has a desired state.
// The result must have its objects.
func (result *Result) Applied(r *Resource) document.Value {
	return newOwner(result.Composite.Object).configFor(r.Name, r.Desired, r.Object)
}

// Blame returns the pointer of the step that wrote the field of one of the resource's errors, or else of its template.
func (r *Resource) Blame(f fault.Fault) string {
	var path document.Path
	tokens, _ := document.SplitPointer(f.Pointer)
	for _, token := range tokens {
		if i, err := strconv.Atoi(token); err == nil && r.Desired.At(path).Kind() == document.Array {
			path = append(path, document.Index(i))
		} else {
			path = append(path, document.Key(token))
		}
	}
	return r.writerOf(path)
}
