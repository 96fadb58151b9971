package test

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// The fields of a PatchTest that each of its tests may give too.
var patchInputs = []string{"spec", "source", "target", "environment"}

// runPatchTests runs the tests of a PatchTest.
func (r *Runner) runPatchTests(ctx context.Context, file workspace.Document) []*Result {
	tests, err := patchTestsIn(file)
	if err != nil {
		return []*Result{r.failed(file.File.Name, "PatchTest", err, file.Locate(""))}
	}
	var results []*Result
	for i, test := range tests {
		name := cmp.Or(test.Get("name").Text(), "test "+strconv.Itoa(i+1))
		results = append(results, r.runTest(test, name, func(result *Result) error { return r.runPatchTest(ctx, file, test, result) }))
	}
	return results
}

func patchTestsIn(file workspace.Document) ([]workspace.Document, error) {
	if file.Get("apiVersion").Str() != apiVersion || file.Get("kind").Str() != "PatchTest" {
		return nil, faultAt(file, "expected a PatchTest of %s", apiVersion)
	}
	if err := checkFields(file, slices.Concat(patchInputs, []string{"apiVersion", "kind", "metadata", "tests"})...); err != nil {
		return nil, err
	}
	return testsIn(file)
}

func (r *Runner) runPatchTest(ctx context.Context, file, test workspace.Document, result *Result) error {
	expectations := []string{"expect", "equals", "error"}
	if err := checkFields(test, slices.Concat(patchInputs, expectations, []string{"name"})...); err != nil {
		return err
	}
	if wanted := test.Field("error"); wanted.Exists() && (wanted.Str() == "" || test.Get("expect").Exists() || test.Get("equals").Exists()) {
		return faultAt(wanted, "error must be a code or a part of the message, and cannot stand beside expect or equals")
	}
	given := map[string]workspace.Document{}
	for _, name := range slices.Concat(patchInputs, []string{"expect", "equals"}) {
		field := test.Field(name)
		if !field.Exists() {
			field = file.Field(name)
		}
		var err error
		if given[name], err = r.inlineOrFile(field); err != nil {
			return err
		}
	}

	origins := workspace.Origins{}
	request, options, err := r.requestOf(given, origins)
	if err != nil {
		return err
	}
	patched, err := r.Service.Patch(ctx, request, options)
	if err != nil {
		r.coverage.Add(origins, project.TraceOf(err))
		checkFailure(result, test, origins.PlaceAll(nil, err))
		return nil
	}
	r.coverage.Add(origins, patched.Trace)
	result.add(origins.PlaceAll(patched.Trace.Diagnostics.Warnings(), nil)...)
	if wanted := test.Field("error"); wanted.Exists() {
		result.errorf(wanted.Locate(""), fault.AssertionFailed, "the patch succeeds, and should fail with %q", wanted.Str())
	}
	if expected := given["expect"]; expected.Exists() {
		result.addMismatches(expected, "the target", mismatches(r.secrets().Mark(expected.Value), patched.Target, nil))
	}
	if expected := given["equals"]; expected.Exists() {
		result.addMismatches(expected, "the target", differences(r.secrets().Mark(expected.Value), patched.Target))
	}
	return nil
}

// requestOf puts a test's documents together. A Spec's file brings its guards and its fixed documents.
func (r *Runner) requestOf(given map[string]workspace.Document, origins workspace.Origins) (service.PatchRequest, service.Options, error) {
	spec := given["spec"]
	request := service.PatchRequest{Documents: service.Documents{
		Source:      origins.Use("/source", given["source"]),
		Target:      origins.Use("/target", given["target"]),
		Environment: origins.Use("/environment", given["environment"]),
	}}
	if !held.IsFile(spec.Value) {
		request.Spec = origins.Use("/spec", specIn(spec))
		request.Schemas.Source = origins.Use("/schemas/source", spec.Field("schemas").Field("source"))
		request.Schemas.Target = origins.Use("/schemas/target", spec.Field("schemas").Field("target"))
		return request, service.Options{}, nil
	}
	file, err := r.Reader.ResolveSpec(spec, origins)
	if err != nil {
		return request, service.Options{}, err
	}
	if err = held.CheckFile(r.Service.Limits(), file); err == nil {
		request, err = held.Request(file, request)
	}
	if err != nil {
		err = workspace.Faults(origins.PlaceAll(nil, err))
	}
	return request, service.Options{Strict: file.Get("strict").IsTrue()}, err
}

// inlineOrFile takes a string for the name of a file beside the test file.
func (r *Runner) inlineOrFile(field workspace.Document) (workspace.Document, error) {
	if field.Kind() != document.String {
		return field, nil
	}
	doc, err := r.Reader.One(files.From(filepath.Dir(field.File.Path), field.Str()))
	return doc.Frozen(), placeAt(field, err)
}

// specIn returns the spec that a request or a function config holds, or else the document itself.
func specIn(doc workspace.Document) workspace.Document {
	if project.RoleOf(doc.Value) == project.SpecHolder {
		return doc.Field("spec")
	}
	return doc
}

func checkFailure(result *Result, test workspace.Document, failures []workspace.Located) {
	wanted := test.Field("error")
	isWanted := func(failure workspace.Located) bool {
		return failure.Code == fault.Code(wanted.Str()) || strings.Contains(failure.Text(true), wanted.Str())
	}
	if wanted.Exists() && slices.ContainsFunc(failures, isWanted) {
		return
	}
	for _, failure := range failures {
		failure.Place = cmp.Or(failure.Place, test.Locate(""))
		result.add(failure)
	}
	if wanted.Exists() {
		result.errorf(wanted.Locate(""), fault.AssertionFailed, "the patch should fail with %q", wanted.Str())
	}
}
