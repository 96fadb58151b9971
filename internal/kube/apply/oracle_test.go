package apply_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/kube/apply/applytest"
)

func TestApplyAgreesWithTheFieldManager(t *testing.T) {
	crd := documenttest.Parse(t, applytest.WidgetCRD)
	widget := applytest.Widget(crd, "demo")
	deployment := applytest.Subject{
		APIVersions: []string{"apps/v1"}, Kind: "Deployment", Name: "demo", Spec: documenttest.ParseFile(t, "testdata/deployment_spec.yaml")[0],
	}
	for name, o := range map[string]oracle{
		"a custom kind":   {subject: widget, types: customTypes(t, crd), custom: compile(t, crd).Custom(documenttest.Parse(t, widgetHeader))},
		"a built-in kind": {subject: deployment, types: applyconfigurations.NewTypeConverter(scheme.Scheme)},
		"no schema":       {subject: widget, types: managedfields.NewDeducedTypeConverter()},
	} {
		t.Run(name, func(t *testing.T) {
			const histories, length = 150, 12
			outcomes := map[string]int{}
			for seed := range uint64(histories) {
				o.play(t, o.subject.History(seed, length), outcomes)
			}
			if outcomes["applied"] < histories || outcomes["conflict"] < histories/2 {
				t.Errorf("the histories try too little: %v", outcomes)
			}
		})
	}
}

// oracle is apimachinery's field manager, with the few steps that the API server takes after it.
type oracle struct {
	subject applytest.Subject
	types   managedfields.TypeConverter
	custom  *apply.Custom
}

func (o oracle) play(t *testing.T, history []applytest.Write, outcomes map[string]int) {
	t.Helper()
	var live document.Value
	for _, write := range history {
		switch {
		case write.Verb == applytest.Apply || write.Verb == applytest.ForceApply:
			applied, outcome := o.compareApply(t, live, write)
			live = o.ifStorable(applied).Or(live)
			outcomes[strings.Split(outcome, ":")[0]]++
		case write.Verb == applytest.Update:
			live = o.ifStorable(o.update(t, live, write)).Or(live)
		case live.Exists():
			live = live.WithAt(managedFields, document.Value{})
		}
	}
}

// ifStorable returns Absent for a custom resource that repeats a key, which only built-in kinds may do.
func (o oracle) ifStorable(object document.Value) document.Value {
	if _, err := o.types.ObjectToTyped(toUnstructured(object)); err != nil && o.custom != nil {
		return document.Value{}
	}
	return object
}

func (o oracle) compareApply(t *testing.T, live document.Value, write applytest.Write) (document.Value, string) {
	t.Helper()
	request := apply.Request{Live: live, Config: write.Body, Manager: write.Manager, Force: write.Verb == applytest.ForceApply, Custom: o.custom}
	want, wantOutcome := o.apply(t, request)
	got, err := apply.ServerSide(documenttest.Budget(), request)
	if outcome := applytest.OutcomeOf(err); outcome != wantOutcome {
		t.Fatalf("%s\nonto %s\ngot  %s (%v)\nwant %s", write, live, outcome, err, wantOutcome)
	}
	if differences := applytest.Differences(got.Object, want); differences != "" {
		t.Fatalf("%s\nonto %s\n%s", write, live, differences)
	}
	return got.Object, wantOutcome
}

func (o oracle) apply(t testing.TB, request apply.Request) (document.Value, string) {
	t.Helper()
	manager, live := o.start(t, request.Live, request.Config)
	merged, err := manager.Apply(live, toUnstructured(request.Config), request.Manager, request.Force)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return document.Value{}, applytest.Outcome(true, applytest.ConflictsIn(status.ErrStatus))
	}
	if err != nil {
		return document.Value{}, applytest.Outcome(true, nil)
	}
	return o.store(t, merged), applytest.Outcome(false, nil)
}

// update returns Absent if it is refused.
func (o oracle) update(t *testing.T, live document.Value, write applytest.Write) document.Value {
	t.Helper()
	manager, before := o.start(t, live, write.Body)
	updated, err := manager.Update(before, toUnstructured(applytest.Updated(live, write.Body)), write.Manager)
	if err != nil {
		return document.Value{}
	}
	return o.store(t, updated)
}

func (o oracle) start(t testing.TB, live, body document.Value) (*managedfields.FieldManager, *unstructured.Unstructured) {
	t.Helper()
	kind := runtimeschema.FromAPIVersionAndKind(body.Get("apiVersion").Str(), body.Get("kind").Str())
	manager, err := managedfields.NewDefaultCRDFieldManager(o.types, objects{}, objects{}, objects{}, kind, kind.GroupVersion(), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	object := toUnstructured(live)
	object.SetGroupVersionKind(kind)
	return manager, object
}

func (o oracle) store(t testing.TB, merged runtime.Object) document.Value {
	t.Helper()
	object, err := document.FromAny(merged.(*unstructured.Unstructured).Object)
	for _, key := range []string{"labels", "annotations", "finalizers"} {
		if object.Dig("metadata", key).Len() == 0 {
			object = object.WithAt(document.Keys("metadata", key), document.Value{})
		}
	}
	if err == nil && o.custom != nil {
		object, err = o.custom.WithDefaults(documenttest.Budget().Limits, object)
	}
	if err != nil {
		t.Fatal(err)
	}
	return object
}

func toUnstructured(v document.Value) *unstructured.Unstructured {
	object, _ := document.ToAny(v).(map[string]any)
	return &unstructured.Unstructured{Object: object}
}

func customTypes(t *testing.T, crd document.Value) managedfields.TypeConverter {
	t.Helper()
	models := map[string]*spec.Schema{}
	for _, version := range crd.Dig("spec", "versions").Items() {
		name, model := version.Get("name").Str(), &spec.Schema{}
		if err := json.Unmarshal([]byte(apply.WithObjectMeta(version.Dig("schema", "openAPIV3Schema")).String()), model); err != nil {
			t.Fatal(err)
		}
		model.AddExtension("x-kubernetes-group-version-kind", []any{map[string]any{"group": "example.org", "version": name, "kind": "Widget"}})
		models[name] = model
	}
	types, err := managedfields.NewTypeConverter(models, false)
	if err != nil {
		t.Fatal(err)
	}
	return types
}

// objects creates, converts and defaults unstructured objects for the field manager.
type objects struct{ runtime.ObjectConvertor }

func (objects) Default(runtime.Object) {}

func (objects) New(runtimeschema.GroupVersionKind) (runtime.Object, error) {
	return &unstructured.Unstructured{}, nil
}

func (objects) ConvertToVersion(in runtime.Object, target runtime.GroupVersioner) (runtime.Object, error) {
	out := in.(*unstructured.Unstructured)
	if version := target.(runtimeschema.GroupVersion).String(); version != out.GetAPIVersion() {
		out = out.DeepCopy()
		out.SetAPIVersion(version)
	}
	return out, nil
}
