package lint

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// base is the object that a resource starts from.
type base struct {
	subject
	value   document.Value
	pointer string
	// patched marks the fields that a patch may write, whose value in the base may be a mere placeholder.
	patched document.PathTree[bool]
}

func (b *base) isPatched(path document.Path) bool {
	field := &b.patched
	for _, segment := range path {
		if field.Value {
			return true
		}
		field = field.Child(segment)
		if field == nil {
			return false
		}
	}
	return field.Value
}

// noteBase keeps a template's base until the last patch that may change it has been seen.
func (l *compositionLinter) noteBase(t *patchtransform.Template, resource subject) {
	if t.Base.Exists() {
		b := &base{subject: resource, value: t.Base, pointer: t.BasePointer()}
		l.bases[t.Name] = b
		l.allBases = append(l.allBases, b)
		if !changesType(t.Patches) {
			l.checkType(typeOfBase(b.value, b.pointer))
		}
	}
	if b := l.bases[t.Name]; b != nil {
		l.notePatches(b, t)
	}
}

// notePatches marks what a template's patches write, and reports each one that the base stands in the way of.
func (l *compositionLinter) notePatches(b *base, t *patchtransform.Template) {
	for u := range uses(t.Patches) {
		if u.patch == nil {
			b.patched.Value = true
			continue
		}
		if u.patch.To != trace.Target || !l.spend(0) {
			continue
		}
		var path document.Path
		for _, segment := range u.patch.ToPath.Segments() {
			if segment.Wildcard || segment.Selector != nil || len(path) == deepestCompared {
				break
			}
			path = append(path, segment.Segment)
		}
		l.checkParents(b, path, u)
		b.patched.At(path).Value = true
	}
}

// checkParents reports a value in the base that is not the object or list which a patch needs on its way.
// Crossplane replaces a null there if it is an item of a list, but not if it is a field.
func (l *compositionLinter) checkParents(b *base, path document.Path, u use) {
	for i := 1; i < len(path); i++ {
		parent := b.value.At(path[:i])
		needed := document.Object
		if path[i].IsIndex() {
			needed = document.Array
		}
		isReplaced := parent.Kind() == document.Null && path[i-1].IsIndex()
		if !parent.Exists() || isReplaced || b.isPatched(path[:i]) {
			return
		}
		if parent.Kind() != needed {
			l.report(fault.TypeMismatch, b.pointer+path[:i].Pointer(), "%.200s is %s in the base, so %s cannot write %.200s; make it %s or leave it out",
				path[:i], parent.Kind(), fault.Other(u.Pointer), u.patch.ToPath, needed)
			return
		}
	}
}

// checkBase holds a base to its CRD or its built-in kind. What it lacks is no fault, since a patch or a later step may add that.
func (l *compositionLinter) checkBase(b *base) {
	if b.shape == nil || !l.spend(b.value.Size()) {
		return
	}
	content := b.value.Without("status") // Crossplane does not apply it
	l.checkFields(b, content, b.shape, nil)

	// The rules of a built-in kind relate fields that a patch may yet add, so only its types are checked.
	definition := cmp.Or(l.known.FindCRD(object.TypeOf(content)), schema.Kubernetes())
	report, err := definition.Check(l.budget, content)
	l.budget.Stop(err)
	for _, violation := range report.Violations {
		if b.holdsFinalScalar(violation.Path) {
			l.report(fault.SchemaViolation, b.pointer+violation.Path.Pointer(), "%.200s of %s %s", violation.Path, b.name, violation.Message)
		}
	}
}

// holdsFinalScalar reports whether the base has a scalar of the right type at a path, and no patch replaces it.
// Values of the wrong type are left to checkFields, and top-level fields such as apiVersion to checkType.
func (b *base) holdsFinalScalar(path document.Path) bool {
	value := b.value.At(path)
	if len(path) < 2 || path[0].Key == "status" || !value.IsSet() || value.IsContainer() {
		return false
	}
	return !b.isPatched(path) && b.shape.At(path).Allows(value.Kind())
}

func (l *compositionLinter) checkFields(b *base, v document.Value, shape *schema.Shape, path document.Path) {
	if shape == nil || !v.IsSet() || !l.spend(0) {
		return
	}
	if !fits(document.KindsOf(v.Kind()), shape) {
		if !b.isPatched(path) {
			l.report(fault.TypeMismatch, b.pointer+path.Pointer(), "%.200s is %s in the base, but %s takes %s", path, v.Kind(), b.name, kindsOf(shape))
		}
		return
	}
	for i, item := range v.Items() {
		child, _ := shape.Child(document.Index(i))
		l.checkFields(b, item, child, append(slices.Clip(path), document.Index(i)))
	}
	for key, value := range v.Members() {
		at := append(slices.Clip(path), document.Key(key))
		child, allowed := shape.Child(document.Key(key))
		if allowed {
			l.checkFields(b, value, child, at)
		} else {
			l.report(fault.UnknownPath, b.pointer+at.Pointer(), "%s has no %.200s%s", b.name, at, l.adviceOnKey(b.shape, shape, at))
		}
	}
}
