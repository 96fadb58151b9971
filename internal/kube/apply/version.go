package apply

import (
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// version is a kind as one apiVersion sees it. Each owner's fields are spelt in the version that it last
// used. Versions are taken to differ only in their schemas, as those of a CRD with no conversion webhook do.
type version struct {
	*mergeType
	budget   *limit.Budget
	complete bool // the type declares all that the objects of this apply hold
}

func (v *version) typed(object document.Value) (*typed.TypedValue, error) {
	if !v.complete {
		converted, err := checkType(v.budget, v.mergeType, object, roleConverted)
		if err != nil {
			return nil, err
		}
		object = converted.declared
	}
	return v.asTyped(object), v.budget.Work(object.Size())
}

func (v *version) asTyped(object document.Value) *typed.TypedValue {
	return typed.AsTypedUnvalidated(viewOf(object), v.types, v.ref) //nolint:staticcheck // checkType has validated it
}

// fieldsOf returns what applying an object would own.
func (v *version) fieldsOf(object document.Value) (*fieldpath.Set, error) {
	value, err := v.typed(object)
	if err != nil {
		return nil, err
	}
	return value.ToFieldSet()
}

func (v *version) compare(before, after document.Value) (*typed.Comparison, error) {
	old, err := v.typed(before)
	if err != nil {
		return nil, err
	}
	current, err := v.typed(after)
	if err != nil {
		return nil, err
	}
	return old.Compare(current)
}

// reconcile gives an owner the whole of any container that has become atomic since it set a part.
func (v *version) reconcile(o *owner) error {
	fields, err := typed.ReconcileFieldSetWithSchema(o.fields, v.asTyped(document.Value{}))
	if fields != nil && !fields.Equals(o.fields) {
		o.own(fields)
	}
	return err
}

// withParents adds to a set the declared fields that lead to its members.
func (v *version) withParents(fields *fieldpath.Set) *fieldpath.Set {
	return fields.EnsureNamedFieldsAreMembers(v.types, v.ref)
}

// lost returns the fields, parents included, that whole has and part lacks.
func (v *version) lost(whole, part document.Value) (*fieldpath.Set, error) {
	all, err := v.fieldsOf(whole)
	if err != nil {
		return nil, err
	}
	left, err := v.fieldsOf(part)
	if err != nil {
		return nil, err
	}
	return v.withParents(all).Difference(v.withParents(left)), nil
}
