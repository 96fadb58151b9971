package reconcile

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// FieldOrigin is what wrote one leaf of a desired resource or XR.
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

func (r *Resource) writerOf(path document.Path) pipeline.Origin { return r.OriginOf(path).Writer() }

// pointer names what made the resource.
func (r *Resource) pointer() string { return r.writerOf(object.KindPath).Pointer }

// originLister lists the origin of each leaf of a desired object. An empty object or list is a leaf.
type originLister struct {
	budget   *limit.Budget
	originOf originFinder
	stored   document.Value // Absent if it is not known what the cluster would hold
	origins  []FieldOrigin
}

func (r *Resource) listOrigins(budget *limit.Budget) error {
	l := originLister{budget: budget, originOf: r.OriginOf}
	if r.Status == Rendered {
		l.stored = r.Object
	}
	err := l.add(r.Desired, nil)
	r.FieldOrigins = l.origins
	return err
}

func (c *Composite) listOrigins(budget *limit.Budget) error {
	l := originLister{budget: budget, originOf: c.OriginOf}
	err := l.add(c.Desired.Without("apiVersion", "kind"), nil)
	c.FieldOrigins = l.origins
	return err
}

func (l *originLister) add(v document.Value, path document.Path) error {
	if v.Len() == 0 && len(path) > 0 {
		return l.addLeaf(v, path)
	}
	for i, item := range v.Items() {
		if err := l.add(item, append(path, document.Index(i))); err != nil {
			return err
		}
	}
	for key, value := range v.Members() {
		if err := l.add(value, append(path, document.Key(key))); err != nil {
			return err
		}
	}
	return nil
}

// addLeaf credits no line with the metadata that Crossplane puts in the place of what it wrote.
func (l *originLister) addLeaf(v document.Value, path document.Path) error {
	origin := l.originOf(path)
	isReplaced := path[0].Key == "metadata" && l.stored.Exists() && !document.Equal(l.stored.At(path), v)
	if origin.Pointer == "" || origin.IsInherited || isReplaced {
		return nil
	}
	field := FieldOrigin{Path: path.String(), Origin: origin}
	l.origins = append(l.origins, field)
	return l.budget.Grow(len(field.Path)+len(field.Pointer), 1)
}
