package test

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/project/preview"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// compare holds the whole render, or one resource, to a golden file: as text, or else by its values.
func (a xprinAssertion) compare(objects []document.Value, byValue bool) error {
	written, err := a.test.expand(a.Field("expected"))
	if err != nil || written == "" {
		return cmp.Or(err, errors.New("expected must name a golden file"))
	}
	golden, err := a.test.runner.Reader.Open(resolve(filepath.Dir(a.File.Path), expandHome(written)))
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
	if err == nil && expected != actual {
		a.failf("the render differs from %s", golden.Name).Excerpt = udiff.Unified(golden.Name, "rendered", expected, actual)
	}
	return err
}

func (a xprinAssertion) asPrinted(golden *workspace.File, objects []document.Value, single bool) (expected, actual string, err error) {
	if expected, err = document.DecodeText(golden.Text); err != nil {
		return "", "", err
	}
	expected = strings.ReplaceAll(expected, "\r\n", "\n") // as git may check it out
	if single {
		actual, err = a.test.objectText(objects[0])
		return expected, actual, err
	}
	stream, err := preview.YAML(a.test.runner.Service.Limits(), objects)
	return expected, string(stream), err
}

// inCanonicalForm prints both sides in one layout and one order, so that only their values can differ.
func (a xprinAssertion) inCanonicalForm(golden *workspace.File, objects []document.Value) (expected, actual string, err error) {
	documents, err := a.test.runner.Reader.ParseAll(golden)
	if err != nil {
		return "", "", err
	}
	var wanted []document.Value
	for _, doc := range documents {
		wanted = append(wanted, doc.Value)
	}
	canonical := func(values []document.Value) (string, error) {
		byName := func(a, b document.Value) int { return strings.Compare(xprinName(a), xprinName(b)) }
		text, err := preview.YAML(a.test.runner.Service.Limits(), slices.SortedStableFunc(slices.Values(values), byName))
		return string(text), err
	}
	if expected, err = canonical(wanted); err != nil {
		return "", "", err
	}
	actual, err = canonical(objects)
	return expected, actual, err
}
