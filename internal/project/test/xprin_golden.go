package test

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// compare holds the whole render, or one resource, to a golden file: as text, or else by its values.
func (a xprinAssertion) compare(objects []document.Value, byValue bool) error {
	written, err := a.test.expand(a.Field("expected"))
	if err != nil || written == "" {
		return cmp.Or(err, errors.New("expected must name a golden file"))
	}
	golden, err := a.test.runner.Reader.Open(files.From(filepath.Dir(a.File.Path), expandHome(written)))
	if err != nil {
		return err
	}
	name, err := a.test.expand(a.Field("resource"))
	if err != nil {
		return err
	}
	if name != "" {
		i := slices.IndexFunc(objects, func(obj document.Value) bool { return xprinName(obj) == name })
		if i < 0 {
			return fmt.Errorf("there is no resource %s", name)
		}
		objects = objects[i : i+1]
	}

	var expected, actual string
	if byValue {
		expected, actual, err = a.inCanonicalForm(golden, objects)
	} else {
		expected, actual, err = a.asPrinted(golden, objects, name != "")
	}
	if err != nil || expected == actual {
		return err
	}
	finding := a.failf("the render differs from %s", golden.Name)
	documents, _ := a.test.runner.Reader.ParseAll(golden) // one that is compared as text may be no YAML
	var wanted []document.Value
	for _, doc := range documents {
		wanted = append(wanted, a.test.runner.secrets().Mark(doc.Value))
	}
	if slices.ContainsFunc(slices.Concat(wanted, objects), document.Value.HoldsSecret) {
		finding.Excerpt, err = a.diffWithoutSecrets(golden.Name, wanted, objects)
	} else {
		finding.Excerpt = udiff.Unified(golden.Name, "rendered", expected, actual)
	}
	return err
}

// diffWithoutSecrets goes by values, since a text does not say where its secrets are.
func (a xprinAssertion) diffWithoutSecrets(goldenName string, wanted, objects []document.Value) (string, error) {
	byName := func(values []document.Value) document.Value {
		named := document.NewDraft(document.NewObject())
		for _, v := range values {
			name := xprinName(v) + "/" + reconcile.ResourceName(v)
			named.Set(document.Path{document.Key(name), document.Index(named.Peek().Get(name).Len())}, v)
		}
		return named.Value()
	}
	return secret.Diff(goldenName, "rendered", byName(wanted), byName(objects), func(named document.Value) (string, error) {
		var values []document.Value
		for _, name := range slices.Sorted(named.Keys()) {
			values = append(values, named.Get(name).Items()...)
		}
		return a.test.print(values)
	})
}

func (a xprinAssertion) asPrinted(golden *workspace.File, objects []document.Value, single bool) (expected, actual string, err error) {
	if expected, err = document.DecodeText(golden.Text); err != nil {
		return "", "", err
	}
	expected = strings.ReplaceAll(expected, "\r\n", "\n") // as git may check it out
	if single {
		actual, err = a.test.objectText(objects[0])
	} else {
		actual, err = a.test.print(objects)
	}
	return expected, actual, err
}

// inCanonicalForm prints both sides in one layout and one order, so that only their values can differ.
func (a xprinAssertion) inCanonicalForm(golden *workspace.File, objects []document.Value) (expected, actual string, err error) {
	documents, err := a.test.runner.Reader.ParseAll(golden)
	if err != nil {
		return "", "", err
	}
	canonical := func(values []document.Value) (string, error) {
		byName := func(a, b document.Value) int { return strings.Compare(xprinName(a), xprinName(b)) }
		return a.test.print(slices.SortedStableFunc(slices.Values(values), byName))
	}
	if expected, err = canonical(workspace.Values(documents)); err != nil {
		return "", "", err
	}
	actual, err = canonical(objects)
	return expected, actual, err
}
