package test

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// assertAll runs every assertion, also after one has failed.
func (t *xprinTest) assertAll(objects []document.Value) {
	for _, engine := range xprinSections["assertions"] {
		assertions, err := itemsOf(t.setting("assertions", engine))
		if err != nil {
			t.result.fail(err, t.Locate(""))
		}
		for _, written := range assertions {
			a := xprinAssertion{Document: written, test: t}
			if engine == "xprin" {
				err = a.check(objects)
			} else {
				err = a.compare(objects, engine == "dyff")
			}
			if err != nil {
				a.failf("%v", err)
			}
		}
	}
}

type xprinAssertion struct {
	workspace.Document
	test *xprinTest
}

func (a xprinAssertion) failf(format string, args ...any) *Finding {
	name := a.test.suite.restore(a.Get("name").Text())
	return a.test.result.errorf(a.Locate(""), fault.AssertionFailed, "%s: %s", name, fmt.Sprintf(format, args...))
}

var xprinAssertionTypes = []string{"Count", "Exists", "NotExists", "FieldExists", "FieldNotExists", "FieldType", "FieldValue"}

// check runs an assertion of xprin's own engine.
func (a xprinAssertion) check(objects []document.Value) error {
	kind := a.Get("type").Str()
	if !slices.Contains(xprinAssertionTypes, kind) {
		return fmt.Errorf("there is no assertion of type %q%s", kind, spelling.Hint(kind, slices.Values(xprinAssertionTypes)))
	}
	pattern, err := a.test.expand(a.Field("resource"))
	if err != nil {
		return err
	}
	if pattern == "" && kind != "Count" {
		return fmt.Errorf("an assertion of type %q must name a resource", kind)
	}
	if pattern != "" {
		if objects, err = matching(objects, pattern); err != nil {
			return err
		}
	}
	switch {
	case kind == "Count" && !a.Get("value").IsNumber():
		return errors.New("the value of a Count must be a number")
	case kind == "Count" && a.Get("value").Float() != float64(len(objects)):
		return fmt.Errorf("found %s, and expected %s", spelling.Count(len(objects), "resource"), a.Get("value"))
	case kind == "NotExists" && len(objects) > 0:
		return fmt.Errorf("found %s, and expected none", xprinName(objects[0]))
	case kind == "Count" || kind == "NotExists":
		return nil
	case len(objects) == 0:
		return fmt.Errorf("no resource matches %s", pattern)
	case kind == "Exists":
		return nil
	}
	for _, obj := range objects {
		complaint, err := a.checkField(kind, obj)
		if err != nil {
			return err
		}
		if complaint != "" {
			a.failf("%s of %s %s", a.test.suite.restore(a.Get("field").Text()), xprinName(obj), complaint)
		}
	}
	return nil
}

// matching takes a pattern of the form Kind or Kind/name, with a shell's wildcards.
func matching(objects []document.Value, pattern string) ([]document.Value, error) {
	glob := strings.TrimSpace(pattern)
	if !strings.Contains(glob, "/") {
		glob += "/*"
	}
	if _, err := path.Match(glob, ""); err != nil || strings.Count(glob, "/") > 1 {
		return nil, fmt.Errorf("%q is not a pattern of the form Kind or Kind/name", pattern)
	}
	return slices.DeleteFunc(slices.Clone(objects), func(obj document.Value) bool {
		matches, _ := path.Match(glob, xprinName(obj))
		return !matches
	}), nil
}

var xprinTypes = map[string]document.KindSet{
	"string":  document.KindsOf(document.String),
	"number":  document.KindsOf(document.Integer, document.Float),
	"boolean": document.KindsOf(document.Bool),
	"array":   document.KindsOf(document.Array),
	"object":  document.KindsOf(document.Object),
	"null":    document.KindsOf(document.Null),
}

// checkField returns what is wrong with the field, or "". An error is a fault of the assertion itself.
func (a xprinAssertion) checkField(kind string, obj document.Value) (string, error) {
	field, err := a.test.expand(a.Field("field"))
	if err != nil || field == "" {
		return "", cmp.Or(err, fmt.Errorf("an assertion of type %q must name a field", kind))
	}
	keys := strings.Split(field, ".")
	if parent := obj.Dig(keys[:len(keys)-1]...); kind == "FieldNotExists" && parent.Kind() != document.Object {
		return "cannot be looked for, since xprin takes it for an error if a field above it is missing or is no object", nil
	}
	actual := obj.Dig(keys...)
	expected := a.Get("value")
	if expected.Kind() == document.String {
		text, err := a.test.expand(a.Field("value"))
		if err != nil {
			return "", err
		}
		expected = document.NewString(text)
	}

	switch operator := a.Get("operator").Str(); {
	case kind == "FieldExists" && !actual.Exists():
		return "is missing", nil
	case kind == "FieldNotExists" && actual.Exists():
		return "is " + shown(actual) + ", and should be missing", nil
	case kind == "FieldType" && !xprinTypes[expected.Text()].Has(actual.Kind()):
		return "is " + shown(actual) + ", and should be of type " + expected.Text(), nil
	case kind != "FieldValue":
		return "", nil
	case operator != "==" && operator != "is" || !expected.IsSet():
		return "", errors.New(`a FieldValue must have a value, and the operator "==" or "is"`)
	case !printAlike(actual, expected):
		return "is " + shown(actual) + ", and should be " + shown(secret.Like(expected, actual)), nil
	default:
		return "", nil
	}
}

// printAlike compares as xprin does, for which "3" is 3.
func printAlike(a, b document.Value) bool {
	areScalars := a.IsSet() && !a.IsContainer() && !b.IsContainer()
	return document.Equal(a, b) || areScalars && a.Text() == b.Text()
}
