package test

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/preview"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

var compositionTestFields = []string{
	"xr", "xrPath", "xrd", "xrdPath", "composition", "compositionPath", "observedResources", "extraResources",
	"context", "functionCredentialsPath", "assertResources", "validate", "timeoutSeconds",
}

// compositionTest is Upbound's CompositionTest, as it runs.
type compositionTest struct {
	spec   workspace.Document
	runner *Runner
	result *Result
}

func (r *Runner) runCompositionTest(ctx context.Context, doc workspace.Document) *Result {
	return r.runTest(doc, cmp.Or(object.Name(doc.Value), "CompositionTest"), func(result *Result) error {
		return compositionTest{spec: doc.Field("spec"), runner: r, result: result}.run(ctx)
	})
}

func (t compositionTest) run(ctx context.Context) error {
	if err := checkFields(t.spec, compositionTestFields...); err != nil {
		return err
	}
	pairing, err := t.pairing()
	if err != nil {
		return err
	}
	expectations, err := itemsOf(t.spec.Field("assertResources"))
	if err != nil {
		return err
	}
	printed := t.runner.preview(ctx, t.result, pairing, preview.Include{FullXR: true, Results: true, Context: true})
	if printed.Err != nil {
		return nil
	}
	if t.spec.Get("validate").IsTrue() {
		unknown := t.runner.validate(ctx, t.result, printed, func(kind project.GroupKind) workspace.Document {
			return t.runner.project.DefinitionFor(kind, t.spec.File.Location)
		})
		if len(unknown) > 0 {
			t.result.notef(t.spec.Locate("/validate"), fault.SchemaMissing,
				"the project has no CRD for these, so they are not validated: %s", strings.Join(unknown, ", "))
		}
	}
	for _, expected := range expectations {
		t.assert(expected, printed.objects)
	}
	return nil
}

func (t compositionTest) pairing() (project.Pairing, error) {
	xr, xrErr := t.input("xr")
	xrd, xrdErr := t.input("xrd")
	composition, compositionErr := t.input("composition")
	observed, observedErr := itemsOf(t.spec.Field("observedResources"))
	required, requiredErr := itemsOf(t.spec.Field("extraResources"))
	pairing := project.Pairing{
		Composition: composition,
		Functions:   t.runner.project.FunctionsNear(t.spec.File.Location),
		Observed:    observed,
		Required:    required,
		Context:     project.Context{},
	}
	for key := range t.spec.Get("context").Keys() {
		pairing.Context[key] = t.spec.Field("context").Field(key)
	}
	if err := cmp.Or(xrErr, xrdErr, compositionErr, observedErr, requiredErr); err != nil {
		return pairing, err
	}
	if !xr.Exists() || !composition.Exists() {
		return pairing, faultAt(t.spec, "the spec must have an xr or an xrPath, and a composition or a compositionPath")
	}
	if path := t.spec.Field("functionCredentialsPath"); path.Str() != "" {
		var err error
		if pairing.Credentials, err = t.runner.Reader.Resources(t.find(path.Str())); err != nil {
			return pairing, placeAt(path, err)
		}
	}
	isConfig := func(doc workspace.Document) bool { return project.RoleOf(doc.Value) == project.EnvironmentConfig }
	if !slices.ContainsFunc(required, isConfig) && !pairing.Context[pipeline.EnvironmentKey].Exists() {
		pairing.Required = slices.Concat(required, t.runner.project.EnvironmentsFor(composition, xr.File.Location))
	}
	xr, err := t.runner.withDefaults(xr, xrd)
	return pairing.WithSubject(xr), err
}

// input returns a document that is written in the test, or else read from its path.
func (t compositionTest) input(name string) (workspace.Document, error) {
	path := t.spec.Field(name + "Path")
	if inline := t.spec.Field(name); inline.IsSet() || path.Str() == "" {
		return inline, nil
	}
	doc, err := t.runner.Reader.One(t.find(path.Str()))
	return doc.Frozen(), placeAt(path, err)
}

// find takes a path from the root of the project. That is the nearest folder above the test that has the file, or
// the one that has upbound.yaml.
func (t compositionTest) find(path string) string {
	exists := func(name string) bool {
		_, err := os.Stat(name)
		return err == nil
	}
	nearest := ""
	folder := filepath.Dir(t.spec.File.Path)
	for range t.spec.File.Location {
		candidate := files.From(folder, path)
		if exists(filepath.Join(folder, "upbound.yaml")) {
			return candidate
		}
		if nearest == "" && exists(candidate) {
			nearest = candidate
		}
		folder = filepath.Join(folder, "..")
	}
	return cmp.Or(nearest, path)
}

// assert looks for an object that has all of the expected one, and else says how the closest differs.
func (t compositionTest) assert(expected workspace.Document, objects []document.Value) {
	if path, found := findExpression(expected.Value, nil); found {
		t.result.errorf(expected.Locate(path.Pointer()), fault.AssertionFailed, "this is a JMESPath expression, which Patchbay does not evaluate; write \\(text)\\ for a text in parentheses")
		return
	}
	expected.Value = unescaped(expected.Value)
	var closest []compare.Change
	subject := ""
	for _, obj := range objects {
		if !isCandidate(expected.Value, obj) {
			continue
		}
		found := mismatches(t.runner.secrets().Mark(expected.Value), obj, nil)
		if subject == "" || len(found) < len(closest) {
			closest = found
			subject = xprinName(obj)
		}
	}
	if subject == "" {
		apiVersion, _ := object.TypeOf(expected.Value)
		name := cmp.Or(object.Name(expected.Value), reconcile.ResourceName(expected.Value), "*")
		t.result.errorf(expected.Locate(""), fault.AssertionFailed, "the render has no %s/%s of %s", object.Kind(expected.Value), name, apiVersion)
	}
	t.result.addMismatches(expected, subject, closest)
}

// isCandidate reports whether an object has the type and the names that an expectation gives.
func isCandidate(expected, obj document.Value) bool {
	fits := func(of func(document.Value) string) bool { return of(expected) == "" || of(expected) == of(obj) }
	sameType := document.Equal(expected.Get("apiVersion"), obj.Get("apiVersion")) && object.Kind(expected) == object.Kind(obj)
	return sameType && fits(object.Name) && fits(reconcile.ResourceName)
}
