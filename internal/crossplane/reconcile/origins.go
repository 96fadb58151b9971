package reconcile

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// FieldOrigin is what wrote one leaf of a desired resource.
type FieldOrigin struct {
	Path string // as a field path
	pipeline.Origin
}

// OriginOf says what wrote a field of the desired resource. It is the zero Origin if there is no such resource.
func (r *Resource) OriginOf(path document.Path) pipeline.Origin {
	return pipeline.Resource{Provenance: r.provenance}.OriginOf(path)
}

// OriginOf says what wrote a field of the desired XR. It is the zero Origin if nothing did.
func (c *Composite) OriginOf(path document.Path) pipeline.Origin {
	return pipeline.Resource{Provenance: c.provenance}.OriginOf(path)
}

// Blame returns the pointer of the step that wrote the field of one of the resource's errors, or else of its template.
func (r *Resource) Blame(f fault.Fault) string {
	tokens, _ := document.SplitPointer(f.Pointer)
	return r.writerOf(r.Desired.PathOf(tokens)).Pointer
}

func (r *Resource) writerOf(path document.Path) pipeline.Origin { return r.OriginOf(path).Writer() }

// pointer names what made the resource.
func (r *Resource) pointer() string { return r.writerOf(object.KindPath).Pointer }

// addOrigins lists the origin of each leaf at or below a path. An empty object or list is a leaf.
func (r *Resource) addOrigins(budget *limit.Budget, v document.Value, path document.Path) error {
	if v.Len() == 0 && len(path) > 0 {
		field := FieldOrigin{Path: path.String(), Origin: r.OriginOf(path)}
		r.FieldOrigins = append(r.FieldOrigins, field)
		return budget.Grow(len(field.Path)+len(field.Pointer), 1)
	}
	for i, item := range v.Items() {
		if err := r.addOrigins(budget, item, append(path, document.Index(i))); err != nil {
			return err
		}
	}
	for key, value := range v.Members() {
		if err := r.addOrigins(budget, value, append(path, document.Key(key))); err != nil {
			return err
		}
	}
	return nil
}
