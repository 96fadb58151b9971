// Package apply merges objects as Kubernetes does, with no cluster: server-side apply and strategic merge.
//
// Apply works on documents as they are, by structured-merge-diff's types and rules. The library's own walks and
// apimachinery's field manager around them cost several times as much. The tests hold the two to the same results.
package apply

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Request is one server-side apply.
type Request struct {
	Live    document.Value // absent or empty for a create
	Config  document.Value
	Manager string
	Force   bool
	Custom  *Custom // nil for a built-in kind, and for a kind with no schema
}

// ServerSide merges a configuration into a live object and records who owns what in its managedFields.
// The result shares with the live object all that did not change.
func ServerSide(budget *limit.Budget, request Request) (result kube.ApplyResult, err error) {
	defer recoverAs(&err, "the configuration cannot be applied")
	a, err := newApplyRun(budget, request)
	if err != nil {
		return kube.ApplyResult{}, err
	}
	obj, err := a.run()
	if err != nil {
		return kube.ApplyResult{}, err
	}
	return kube.ApplyResult{
		Object:               obj,
		SchemaMissing:        a.current.mergeType == schemaless && holdsList(request.Config),
		ManagedFieldsMissing: !a.creates && request.Live.At(object.ManagedFieldsPath).Len() == 0,
	}, nil
}

// applyRun is one apply under way.
type applyRun struct {
	Request
	budget           *limit.Budget
	apiVersion, kind string
	current          *version            // the configuration's
	versions         map[string]*version // those that an owner or the configuration uses
	owners           []*owner
	applier          *owner
	creates          bool
	hasEmptyList     bool
}

func newApplyRun(budget *limit.Budget, request Request) (*applyRun, error) {
	live := request.Live
	config := request.Config
	if err := checkConfig(config); err != nil {
		return nil, err
	}
	if err := checkSameObject(live, config); err != nil {
		return nil, err
	}
	request.Live = inVersionOf(config, live)
	request.Config = withLiveName(config, live)
	a := &applyRun{Request: request, budget: budget, creates: live.Len() == 0}
	a.apiVersion, a.kind = object.TypeOf(config)
	t, err := a.chooseType(live.Get("apiVersion").Or(config.Get("apiVersion")).Str())
	if err != nil {
		return nil, err
	}
	return a, a.useType(t)
}

func (a *applyRun) chooseType(liveVersion string) (*mergeType, error) {
	if a.Custom != nil {
		v, err := a.Custom.version(a.apiVersion)
		if err != nil {
			return nil, err
		}
		return v.mergeType()
	}
	switch t := builtinType(a.apiVersion, a.kind); {
	case t == nil:
		return schemaless, nil
	case liveVersion != a.apiVersion:
		return nil, differs("apiVersion, and only an API server can convert a built-in kind", liveVersion, a.apiVersion)
	default:
		return t, nil
	}
}

func (a *applyRun) useType(t *mergeType) error {
	config, err := checkType(a.budget, t, a.Config, roleConfig)
	if err != nil {
		return err
	}
	live, err := checkType(a.budget, t, a.Live, roleLive)
	a.hasEmptyList = config.hasEmptyList || live.hasEmptyList
	a.current = &version{mergeType: t, budget: a.budget, complete: document.Identical(live.declared, a.Live)}
	a.versions = map[string]*version{a.apiVersion: a.current}
	return err
}

// version returns nil if the kind has no such version.
func (a *applyRun) version(apiVersion string) (_ *version, err error) {
	if v, known := a.versions[apiVersion]; known {
		return v, nil
	}
	var t *mergeType
	switch {
	case a.current.mergeType == schemaless:
		t = schemaless
	case a.Custom == nil:
		t = builtinType(apiVersion, a.kind)
	case a.Custom.versions[apiVersion] != nil:
		t, err = a.Custom.versions[apiVersion].mergeType()
	}
	if t != nil {
		a.versions[apiVersion] = &version{mergeType: t, budget: a.budget}
	}
	return a.versions[apiVersion], err
}

func (a *applyRun) run() (document.Value, error) {
	if err := a.loadOwners(); err != nil {
		return document.Value{}, err
	}
	applied, err := a.current.fieldsOf(a.Config)
	if err != nil {
		return document.Value{}, err
	}
	previous := a.setApplier(applied)
	object, err := a.prune(a.merged(), previous)
	if err != nil {
		return document.Value{}, err
	}
	if err := a.resolveConflicts(object); err != nil {
		return document.Value{}, err
	}
	if object, err = a.normalize(object); err != nil {
		return document.Value{}, err
	}
	return a.recordOwners(object, previous)
}

func (a *applyRun) merged() document.Value {
	if a.creates {
		return a.Config
	}
	return merge(a.current.mergeType, a.Live, a.Config)
}

func (a *applyRun) resolveConflicts(object document.Value) error {
	conflicts, err := a.takeChangedFields(object)
	if err != nil || a.Force || len(conflicts) == 0 {
		return err
	}
	if a.Manager == kubectlManager {
		if err := a.dropLastAppliedConflicts(conflicts); err != nil {
			return err
		}
	}
	return conflictError(conflicts)
}

// normalize makes the changes that follow the merge, and that nobody owns.
func (a *applyRun) normalize(object document.Value) (_ document.Value, err error) {
	if a.Manager == kubectlManager {
		if object, err = refreshLastApplied(object, a.Config); err != nil {
			return document.Value{}, err
		}
	}
	object = tidyMetadata(object)
	if a.Custom == nil {
		return object, nil
	}
	return a.Custom.WithDefaults(a.budget.Limits, object)
}

// recordOwners writes managedFields. The applier's entry loses its time unless the apply changed nothing.
func (a *applyRun) recordOwners(obj document.Value, previous *owner) (document.Value, error) {
	a.applier.fields = a.applier.fields.Difference(unownable)
	if previous != nil && !previous.changed && previous.apiVersion == a.apiVersion && previous.fields.Equal(a.applier.fields) {
		a.applier.entry = previous.entry
		if !document.Equal(obj, a.Live) {
			a.applier.entry = previous.entry.Without("time")
		}
	}
	entries, err := writeOwners(a.budget.Limits, a.owners, obj)
	if err != nil || document.Equal(entries, obj.At(object.ManagedFieldsPath)) {
		return obj, err
	}
	return obj.WithAt(object.ManagedFieldsPath, entries), nil
}

func holdsList(v document.Value) bool {
	for _, member := range v.Members() {
		if holdsList(member) {
			return true
		}
	}
	return v.Kind() == document.Array
}

// recoverAs turns a panic in a library into a failure of the step. The panic's text may quote a document.
func recoverAs(err *error, message string) {
	if cause := recover(); cause != nil {
		*err = fault.Failed("%s", message).WithDetail(fmt.Sprint(cause))
	}
}
