package apply

import (
	"encoding/json"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// The API server lets the manager named kubectl move between client-side and server-side apply. The first
// keeps its configuration in an annotation.
const kubectlManager = "kubectl"

var lastAppliedPath = document.Keys("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration")

// dropLastAppliedConflicts drops the conflicts over fields that still have the value kubectl last gave them.
// An annotation that is missing or does not fit the kind excuses nothing.
func (a *applyRun) dropLastAppliedConflicts(conflicts []conflict) error {
	last, err := document.Reader{Limits: a.budget.Limits}.LenientJSON(a.Live.At(lastAppliedPath).Str())
	if err != nil || last.Get("apiVersion").Str() != a.apiVersion {
		return nil
	}
	excused, err := a.unchangedSince(last)
	if fault.EndsRequest(err) { // any other error is about the annotation, and excuses nothing
		return err
	}
	for i, c := range conflicts {
		conflicts[i].fields = c.fields.Difference(excused)
	}
	return nil
}

func (a *applyRun) unchangedSince(last document.Value) (fieldset.Set, error) {
	if _, err := checkType(a.budget, a.current.mergeType, last, roleConfig); err != nil {
		return nil, err
	}
	fields, err := a.current.fieldsOf(last)
	if err != nil {
		return nil, err
	}
	changed, err := a.current.changes(last, a.Live, changeKinds{added: true, modified: true, removed: true})
	return fields.Difference(changed), err
}

// refreshLastApplied keeps the annotation up to date if the object has it, and drops it if it would not fit.
func refreshLastApplied(obj, config document.Value) (document.Value, error) {
	if obj.At(lastAppliedPath).Str() == "" {
		return obj, nil
	}
	text, err := json.Marshal(document.ToAny(config.WithAt(lastAppliedPath, document.Value{})))
	if err != nil {
		return document.Value{}, fault.Failed("the configuration cannot be recorded in %s", lastAppliedPath).WithDetail(err.Error())
	}
	obj = obj.WithAt(lastAppliedPath, document.NewString(string(text)+"\n").MadeFrom(config))
	size := 0
	for key, value := range obj.At(object.AnnotationsPath).Members() {
		size += len(key) + len(value.Str())
	}
	if size > apivalidation.TotalAnnotationSizeLimitB {
		return obj.WithAt(lastAppliedPath, document.Value{}), nil
	}
	return obj, nil
}
