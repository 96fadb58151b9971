package test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// xprinInputs are the paths of a test's inputs, under the names that its templates use.
type xprinInputs struct {
	XR, Claim, Composition, Functions                      string
	ObservedResources, ExtraResources, FunctionCredentials string
	CRDs                                                   []string
	ContextFiles, ContextValues                            map[string]string
}

// findInputs works out the paths. Hooks get copies, which they may edit.
func (t *xprinTest) findInputs(copied bool) error {
	var firstErr error
	find := func(part workspace.Document) string {
		path, err := t.findInput(part, copied)
		firstErr = cmp.Or(firstErr, err)
		return path
	}
	input := func(key string) string { return find(t.setting("inputs", key)) }
	t.inputs = xprinInputs{
		XR:                  input("xr"),
		Claim:               input("claim"),
		Composition:         input("composition"),
		Functions:           input("functions"),
		ObservedResources:   input("observed-resources"),
		ExtraResources:      input("extra-resources"),
		FunctionCredentials: input("function-credentials"),
		ContextFiles:        map[string]string{},
		ContextValues:       map[string]string{},
	}
	t.xrd = find(t.setting("patches", "xrd"))
	crds, err := itemsOf(t.setting("inputs", "crds"))
	for _, crd := range crds {
		t.inputs.CRDs = append(t.inputs.CRDs, find(crd))
	}
	contextFiles := t.setting("inputs", "context-files")
	for key := range contextFiles.Keys() {
		t.inputs.ContextFiles[key] = find(contextFiles.Field(key))
	}
	contextValues := t.setting("inputs", "context-values")
	for key := range contextValues.Keys() {
		value, err := t.expand(contextValues.Field(key))
		firstErr = cmp.Or(firstErr, err)
		t.inputs.ContextValues[key] = value
	}

	switch {
	case firstErr != nil || err != nil:
		return cmp.Or(firstErr, err)
	case (t.inputs.XR == "") == (t.inputs.Claim == ""):
		return faultAt(t.Field("inputs"), "the inputs must have either an xr or a claim")
	case t.inputs.Composition == "":
		return faultAt(t.Field("inputs"), "the inputs must have a composition")
	default:
		return nil
	}
}

func (t *xprinTest) findInput(part workspace.Document, copied bool) (string, error) {
	written, err := t.expand(part)
	if err != nil || written == "" {
		return "", err
	}
	path := files.From(filepath.Dir(t.File.Path), expandHome(written))
	_, err = os.Stat(path)
	if err = cmp.Or(t.runner.Reader.Bounds().Check(path), err); err != nil {
		return "", faultAt(part, "%w", workspace.Unreadable(path, err))
	}
	if !copied {
		return path, nil
	}
	folder, err := t.newFolder()
	if err != nil {
		return "", err
	}
	duplicate := filepath.Join(folder, filepath.Base(path))
	t.copies[duplicate] = path
	if files.IsFolder(path) {
		return duplicate, os.CopyFS(duplicate, os.DirFS(path))
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return duplicate, os.WriteFile(duplicate, content, 0o600)
}

// readAll reads the resources at some paths. Those in a copy go by the name of its original.
func (t *xprinTest) readAll(part workspace.Document, paths ...string) ([]workspace.Document, error) {
	var all []workspace.Document
	for _, path := range paths {
		if path == "" {
			continue
		}
		documents, err := t.runner.Reader.Resources(path)
		if err != nil {
			return nil, placeAt(part, err)
		}
		for _, doc := range documents {
			if original := t.copies[path]; original != "" && strings.HasPrefix(doc.File.Name, path) {
				doc.File.Name = original + strings.TrimPrefix(doc.File.Name, path)
				doc.File.Location = workspace.LocationOf(doc.File.Name)
			}
			all = append(all, doc.Frozen())
		}
	}
	return all, nil
}

func (t *xprinTest) readInputs() (project.Pairing, error) {
	var firstErr error
	all := func(key, path string) []workspace.Document {
		documents, err := t.readAll(t.setting("inputs", key), path)
		firstErr = cmp.Or(firstErr, err)
		return documents
	}
	one := func(key, path string) workspace.Document {
		documents := all(key, path)
		if len(documents) == 1 {
			return documents[0]
		}
		if path != "" {
			firstErr = cmp.Or(firstErr, faultAt(t.setting("inputs", key), "%s must hold one document, not %d", path, len(documents)))
		}
		return workspace.Document{}
	}
	pairing := project.Pairing{
		Composition: one("composition", t.inputs.Composition),
		Functions:   all("functions", t.inputs.Functions),
		Observed:    all("observed-resources", t.inputs.ObservedResources),
		Required:    all("extra-resources", t.inputs.ExtraResources),
		Credentials: all("function-credentials", t.inputs.FunctionCredentials),
	}
	xr := one("xr", t.inputs.XR)
	if t.inputs.Claim != "" {
		xr = one("claim", t.inputs.Claim)
		xr.Value = compositeOfClaim(xr.Value, project.ComposedKind(pairing.Composition.Value).Kind)
	}
	xrd := one("xrd", t.xrd)
	if firstErr != nil {
		return pairing, firstErr
	}

	var err error
	if pairing.Context, err = project.ReadContext(t.runner.Reader, t.inputs.ContextFiles, t.inputs.ContextValues); err != nil {
		return pairing, err
	}
	if xr, err = t.runner.withDefaults(xr, xrd); err != nil {
		return pairing, err
	}
	xr.Value, err = t.withConnectionSecret(xr.Value)
	return pairing.WithSubject(xr), err
}
