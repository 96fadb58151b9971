// Package kube merges objects as Kubernetes does, with no cluster: server-side apply and strategic merge.
package kube

import (
	"errors"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// ApplyRequest is one server-side apply.
type ApplyRequest struct {
	Live    document.Value // absent or empty for a create
	Config  document.Value
	Manager string
	Force   bool
	Custom  *Custom // nil for a built-in kind, and for a kind with no schema
}

// ApplyResult is the object that the API server would store, and what makes that less than certain.
type ApplyResult struct {
	Object               document.Value
	SchemaMissing        bool // the kind has no schema, and the configuration holds a list
	ManagedFieldsMissing bool // the live object does not say who owns its fields
}

// Apply merges a configuration into a live object and records who owns what in its managedFields.
func Apply(budget *limit.Budget, request ApplyRequest) (ApplyResult, error) {
	config, _ := document.ToAny(request.Config).(map[string]any)
	applied := &unstructured.Unstructured{Object: config}
	kind := applied.GroupVersionKind()
	live := &unstructured.Unstructured{}
	live.Object, _ = document.ToAny(request.Live).(map[string]any)
	live.SetGroupVersionKind(kind)
	result := ApplyResult{ManagedFieldsMissing: request.Live.Len() > 0 && len(live.GetManagedFields()) == 0}
	types := managedfields.NewDeducedTypeConverter()
	switch {
	case request.Custom != nil:
		types = customTypes{types, request.Custom}
	case scheme.Scheme.Recognizes(kind):
		types = applyconfigurations.NewTypeConverter(scheme.Scheme)
	default:
		result.SchemaMissing = holdsList(request.Config)
	}
	manager, err := managedfields.NewDefaultCRDFieldManager(types, objects{}, objects{}, objects{}, kind, kind.GroupVersion(), "", nil)
	if err != nil {
		return result, err
	}
	merged, err := manager.Apply(live, applied, request.Manager, request.Force)
	if err != nil {
		return result, applyError(err)
	}
	object := merged.(*unstructured.Unstructured)
	entries := object.GetManagedFields()
	for i := range entries {
		entries[i].Time = nil
	}
	object.SetManagedFields(entries)
	if result.Object, err = document.FromAny(object.Object, request.Live, request.Config); err != nil {
		return result, err
	}
	result.Object = withoutEmptyMetadata(result.Object)
	if request.Custom != nil {
		result.Object, err = request.Custom.WithDefaults(budget.Limits, result.Object)
	}
	return result, err
}

func withoutEmptyMetadata(object document.Value) document.Value {
	return object.With("metadata", editMembers(object.Get("metadata"), func(key string, value document.Value) document.Value {
		if value.Len() == 0 && (key == "labels" || key == "annotations" || key == "finalizers" || key == "ownerReferences") {
			return document.Value{}
		}
		return value
	}))
}

func holdsList(v document.Value) bool {
	for _, member := range v.Members() {
		if holdsList(member) {
			return true
		}
	}
	return v.Kind() == document.Array
}

func applyError(err error) error {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsConflict(err) {
		return fault.Failed("the configuration cannot be applied").WithDetail(err.Error())
	}
	conflict := &fault.Error{Code: fault.Conflict}
	for _, cause := range status.ErrStatus.Details.Causes {
		quoted, _ := strconv.QuotedPrefix(strings.TrimPrefix(cause.Message, "conflict with "))
		manager, _ := strconv.Unquote(quoted)
		conflict.Conflicts = append(conflict.Conflicts, fault.FieldConflict{Manager: manager, Path: cause.Field})
		conflict.Faults = append(conflict.Faults, fault.Fault{Message: cause.Message, Detail: cause.Field})
	}
	return conflict
}

type customTypes struct {
	managedfields.TypeConverter
	custom *Custom
}

func (c customTypes) ObjectToTyped(object runtime.Object, options ...typed.ValidationOptions) (*typed.TypedValue, error) {
	u := object.(*unstructured.Unstructured)
	version, err := c.custom.version(u.GetAPIVersion())
	if err != nil {
		return nil, runtime.NewNotRegisteredErrForKind("custom", u.GroupVersionKind())
	}
	t, err := version.mergeType()
	if err != nil {
		return nil, err
	}
	return typed.AsTyped(value.NewValueInterface(u.Object), t.types, t.ref, options...)
}

// objects creates, converts and defaults unstructured objects for the field manager.
type objects struct{ runtime.ObjectConvertor }

func (objects) Default(runtime.Object) {}

func (objects) New(schema.GroupVersionKind) (runtime.Object, error) {
	return &unstructured.Unstructured{}, nil
}

func (objects) ConvertToVersion(in runtime.Object, target runtime.GroupVersioner) (runtime.Object, error) {
	out := in.(*unstructured.Unstructured)
	if version := target.(schema.GroupVersion).String(); version != out.GetAPIVersion() {
		out = out.DeepCopy()
		out.SetAPIVersion(version)
	}
	return out, nil
}
