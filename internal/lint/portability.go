package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
)

func (l *linter) checkPortability(step *engine.Step) {
	if step.Where != nil {
		l.refuse(step.Pointer+"/where", "Crossplane has no `where`")
	}
	if step.ForEach != nil {
		l.report(fault.NotPortable, step.Pointer+"/forEach", "Crossplane has no `forEach`")
	}
	if step.Within != nil {
		l.refuse(step.Pointer+"/within", "Crossplane has no `within`")
	}
	if step.Guard != nil {
		for _, pointer := range step.Guard.Pointers() {
			l.refuse(pointer, "Crossplane has no guards")
		}
	}
	patch := step.FieldPatch()
	if patch == nil && step.Set == nil {
		l.refuse(step.Pointer+"/type", "Crossplane has no patch of type %s", step.Type)
		return
	}
	if step.Name != "" {
		l.refuse(step.Pointer+"/name", "Crossplane's patches have no name")
	}
	if step.When != nil {
		l.reportCondition(step.Pointer)
	}
	if patch != nil {
		l.checkPatchPortability(patch, step.Pointer)
	}
}

func (l *linter) reportCondition(pointer string) {
	l.refuse(pointer+"/when", "Crossplane has no `when`")
}

func (l *linter) checkPatchPortability(p *engine.FieldPatch, pointer string) {
	for _, input := range p.Inputs {
		l.checkSelectors(input.Path, pointer+input.Pointer)
		if input.Default.Exists() {
			l.refuse(pointer+strings.TrimSuffix(input.Pointer, "fromFieldPath")+"default",
				"Crossplane's patches have no default; give the field one in the XRD")
		}
	}
	l.checkSelectors(p.ToPath, pointer+p.ToPointer)
	for i, t := range p.Transforms {
		l.checkTransformPortability(t, pointer+"/transforms/"+strconv.Itoa(i))
	}
	if l.setting == pipelineComposition && p.Merge != nil && p.Merge.Legacy {
		l.refuse(pointer+"/policy/mergeOptions", "function-patch-and-transform refuses mergeOptions; use policy.toFieldPath")
	}
}

func (l *linter) checkSelectors(path fieldpath.Path, pointer string) {
	if slices.ContainsFunc(path.Segments(), func(s fieldpath.Segment) bool { return s.Selector != nil }) {
		l.refuse(pointer, "Crossplane's field paths have no selector such as .[name=app]")
	}
}

func (l *linter) checkTransformPortability(t transform.Transform, pointer string) {
	if isCEL(t) {
		l.refuse(pointer, "Crossplane has no cel transform")
	}
	if t.DefaultsKind && l.setting == pipelineComposition {
		l.refuse(pointer+"/"+t.Type, "function-patch-and-transform refuses a %s transform with no %[1]s.type", t.Type)
	}
	if len(t.Separator()) > 1 {
		l.report(fault.NotPortable, pointer, "function-patch-and-transform leaves most of a separator this long after the last item")
	}
	for key, value := range t.Pairs().Members() {
		if !value.IsSet() {
			l.report(fault.NotPortable, pointer, "function-patch-and-transform fails where a map gives null, as this one does for %.80q", key)
			break
		}
	}
}

var (
	numbers    = document.KindsOf(document.Integer, document.Float)
	unquotable = numbers | document.KindsOf(document.Bool)
)

// checkVerbPortability knows that Crossplane formats with Go's fmt as it comes, and that a function gets every
// number in a document as a float64.
func (l *linter) checkVerbPortability(format *transform.Format, nth int, f flow, pointer string) {
	switch verbs := format.Verbs(nth); {
	case f.kinds == 0:
	case f.kinds&^unquotable == 0 && strings.Contains(verbs, "s"):
		l.report(fault.NotPortable, pointer, "%s is %s, which Crossplane would print with %%s as %%!s(...); use %%v", f.name, f.kinds)
	case f.kinds&^numbers == 0 && f.shape != nil && l.setting != classicComposition && strings.Contains(verbs, "d"):
		l.report(fault.NotPortable, pointer, "function-patch-and-transform gets %s as a float64, and would print it with %%d as %%!d(...); use %%.0f", f.name)
	}
}
