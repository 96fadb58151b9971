package test

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/preview"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// xprinTest is one test of an xprinSuite, as it runs.
type xprinTest struct {
	workspace.Document
	runner *Runner
	suite  *xprinSuite
	result *Result

	inputs  xprinInputs
	xrd     string
	copies  map[string]string // the inputs that hooks may edit, and their originals
	outputs *xprinOutputs
}

// The sections of a test, which common may have too, and their fields.
var xprinSections = map[string][]string{
	"inputs": {
		"xr", "claim", "composition", "functions", "crds", "context-files", "context-values",
		"observed-resources", "extra-resources", "function-credentials",
	},
	"patches":    {"xrd", "connection-secret", "connection-secret-name", "connection-secret-namespace"},
	"hooks":      {"pre-test", "post-test"},
	"assertions": {"xprin", "diff", "dyff"},
}

// setting returns a field of a section: the test's own, or else the common one.
func (t *xprinTest) setting(section, key string) workspace.Document {
	own := t.Field(section).Field(key)
	if own.IsSet() && (own.Len() > 0 || own.Text() != "") {
		return own
	}
	return t.suite.Field("common").Field(section).Field(key)
}

func (t *xprinTest) run(ctx context.Context) error {
	if err := t.checkSections(); err != nil {
		return err
	}
	before := t.setting("hooks", "pre-test")
	after := t.setting("hooks", "post-test")
	hasHooks := before.Len()+after.Len() > 0
	if hasHooks && !t.runner.Hooks {
		t.result.errorf(t.Locate("/hooks"), project.HookFailed, "the test has hooks, which are shell commands and run only under --hooks")
		return nil
	}
	if err := t.findInputs(hasHooks); err != nil {
		return err
	}
	if passed, err := t.runHooks(ctx, before); !passed {
		return err
	}
	pairing, err := t.readInputs()
	if err != nil {
		return err
	}
	printed := t.runner.preview(ctx, t.result, pairing, preview.Include{FullXR: true})
	if printed.Err != nil {
		return nil
	}
	start := len(t.result.Findings)
	if err := t.validate(ctx, printed); err != nil {
		return err
	}
	validated := len(t.result.Findings)
	t.assertAll(printed.objects)
	if !hasHooks && !t.Get("id").IsSet() {
		return nil
	}
	if err := t.writeOutputs(printed.objects, t.result.Findings[start:validated], t.result.Findings[validated:]); err != nil {
		return err
	}
	t.suite.finished[t.Get("id").Text()] = xprinFinished{Outputs: t.outputs}
	_, err = t.runHooks(ctx, after)
	return err
}

// checkSections only warns of an unknown field, since xprin passes over it.
func (t *xprinTest) checkSections() error {
	warn := func(err error) {
		if unknown, found := errors.AsType[placedError](err); found {
			t.result.add(workspace.Located{Diagnostic: fault.Warning(fault.UnknownField, "", "%v", err), Place: unknown.place})
		}
	}
	warn(checkFields(t.Document, "name", "id", "inputs", "patches", "hooks", "assertions"))
	for _, name := range slices.Sorted(maps.Keys(xprinSections)) {
		for _, section := range []workspace.Document{t.suite.Field("common").Field(name), t.Field(name)} {
			err := checkFields(section, xprinSections[name]...)
			if err != nil && section.Kind() != document.Object {
				return err
			}
			warn(err)
		}
	}
	return nil
}

// runHooks stops at the first hook that fails.
func (t *xprinTest) runHooks(ctx context.Context, list workspace.Document) (passed bool, err error) {
	hooks, err := itemsOf(list)
	if err != nil {
		return false, err
	}
	for _, hook := range hooks {
		script, err := t.expand(hook.Field("run"))
		if err != nil {
			return false, err
		}
		shell := exec.CommandContext(ctx, "sh", "-c", script)
		shell.Dir = filepath.Dir(t.File.Path)
		if output, err := shell.CombinedOutput(); err != nil {
			name := cmp.Or(hook.Get("name").Text(), hook.Get("run").Text())
			t.result.errorf(hook.Locate(""), project.HookFailed, "hook %.80q failed: %v", t.suite.restore(name), err).Excerpt = string(output)
			return false, nil
		}
	}
	return true, nil
}

// validate holds each printed object to the definitions in crds, if the test names any.
func (t *xprinTest) validate(ctx context.Context, printed printedRendering) error {
	list := t.setting("inputs", "crds")
	if len(t.inputs.CRDs) == 0 {
		return nil
	}
	resources, err := t.readAll(list, t.inputs.CRDs...)
	if err != nil {
		return err
	}
	definitions := map[project.GroupKind]workspace.Document{}
	namesPackages := false
	for _, doc := range resources {
		switch project.RoleOf(doc.Value) {
		case project.CRD, project.XRD:
			definitions[project.DefinedKind(doc.Value)] = doc
		default:
			namesPackages = namesPackages || strings.HasSuffix(project.KindOf(doc.Value).Group, "pkg.crossplane.io")
		}
	}
	unknown := t.runner.validate(ctx, t.result, printed, func(kind project.GroupKind) workspace.Document { return definitions[kind] })
	switch {
	case namesPackages && len(unknown) > 0:
		t.result.notef(list.Locate(""), fault.SchemaMissing, "the packages in crds are not fetched, so these are not validated: %s", strings.Join(unknown, ", "))
	case namesPackages:
		t.result.notef(list.Locate(""), fault.SchemaMissing, "the packages in crds are not fetched")
	case len(unknown) > 0:
		t.result.errorf(list.Locate(""), fault.SchemaMissing, "crds has no definition of %s", strings.Join(unknown, ", "))
	}
	return nil
}
