package apply

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// version is a kind as one apiVersion sees it. Each owner's fields are spelt in the version that it last
// used. Versions are taken to differ only in their schemas, as those of a CRD with no conversion webhook do.
type version struct {
	*mergeType
	budget   *limit.Budget
	complete bool // the type declares all that the objects of this apply hold
}

// declaredPart returns as much of an object as the version can hold.
func (v *version) declaredPart(object document.Value) (document.Value, error) {
	if v.complete {
		return object, v.budget.Work(object.Size())
	}
	converted, err := checkType(v.budget, v.mergeType, object, roleConverted)
	return converted.declared, err
}

// fieldsOf returns what applying an object would own.
func (v *version) fieldsOf(object document.Value) (fieldset.Set, error) {
	declared, err := v.declaredPart(object)
	if err != nil {
		return nil, err
	}
	return appliedFields(v.mergeType, declared), nil
}

// changes returns the fields that differ between two objects in one of the given ways.
func (v *version) changes(before, after document.Value, kinds changeKinds) (fieldset.Set, error) {
	before, err := v.declaredPart(before)
	if err != nil {
		return nil, err
	}
	after, err = v.declaredPart(after)
	if err != nil {
		return nil, err
	}
	return kinds.inside(v.mergeType, before, after), nil
}

// changedFields are the fields that an apply adds or modifies, and those that it removes.
type changedFields struct {
	written, removed fieldset.Set
}

func (v *version) compare(before, after document.Value) (*changedFields, error) {
	written, err := v.changes(before, after, changeKinds{added: true, modified: true})
	if err != nil {
		return nil, err
	}
	removed, err := v.changes(before, after, changeKinds{removed: true})
	return &changedFields{written: written, removed: removed}, err
}

// lost returns the fields, parents included, that whole has and part lacks.
func (v *version) lost(whole, part document.Value) (fieldset.Set, error) {
	all, err := v.fieldsOf(whole)
	if err != nil {
		return nil, err
	}
	left, err := v.fieldsOf(part)
	if err != nil {
		return nil, err
	}
	return withParents(v.mergeType, all).Difference(withParents(v.mergeType, left)), nil
}
