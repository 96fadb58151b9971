package search

import (
	"encoding/json"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// Assigned returns the value of a text that was typed for one field. It never respells the text, and refuses to guess
// where a wrong guess would go unseen.
func (t Typing) Assigned(root document.Value, path document.Path, text string) (document.Value, error) {
	a := assignment{path: path, old: root.At(path), text: text, bare: yaml.Bare(text)}
	if a.bare.IsNumber() && json.Valid([]byte(text)) {
		a.bare = document.NewNumber(text).WithSpelling(text) // so that JSON says 1.10 too
	}
	switch {
	case text == "null":
		return t.Value(root, path, text, isStringByChoice(a.old)), nil
	case text == "" || isKubernetesString(path):
		return document.NewString(text), nil
	}
	kinds := slices.DeleteFunc(t.shapeAt(root, path).Kinds(), func(kind document.Kind) bool { return kind == document.Null })
	value, err := a.value(kinds)
	if source := root.Source(); err == nil && source != nil && source.Format() == document.JSON && value.Spelling() != value.Text() {
		return value, fault.Failed("JSON cannot spell the value for %.200s so; "+explicitFlags, path)
	}
	return value, err
}

const explicitFlags = "use --set-string for a string, or --set-json for any other value"

type assignment struct {
	path document.Path
	old  document.Value
	text string
	bare document.Value // the text as YAML reads it
}

// value takes the kinds, but null, that a schema allows for the field.
func (a assignment) value(kinds []document.Kind) (document.Value, error) {
	const everyKind = int(document.Object - document.Null)
	isNumber := slices.Equal(kinds, []document.Kind{document.Integer, document.Float})
	switch {
	case len(kinds) == 1 || isNumber:
		return a.asKind(kinds[len(kinds)-1])
	case len(kinds) > 0 && len(kinds) < everyKind:
		return a.byLook(slices.Contains(kinds, document.String)), nil
	case a.old.Kind() == document.String && a.old.Tag() == "":
		return document.NewString(a.text), nil
	case a.old.IsContainer():
		return a.asKind(a.old.Kind())
	case !a.old.IsNumber() || !a.bare.IsNumber():
		return a.byLook(true), nil
	case isUnusual(a.text) && !isUnusual(a.old.Spelling()):
		return a.bare, fault.Failed("%.200s holds a number, and as a number the new value would lose its spelling; "+explicitFlags, a.path)
	default:
		return a.bare, nil
	}
}

func (a assignment) asKind(kind document.Kind) (document.Value, error) {
	switch {
	case kind == document.String:
		return document.NewString(a.text), nil
	case kind == document.Array || kind == document.Object:
		return a.bare, fault.Failed("%.200s is %s, and --set writes only a scalar; use --set-json", a.path, kind)
	case a.bare.Kind() == kind || kind == document.Float && a.bare.IsNumber():
		return a.bare, nil
	default:
		return a.bare, fault.Failed("%.200s must be %s, not %s; --set-string writes a string anyway", a.path, kind, a.byLook(true).Kind())
	}
}

// byLook types a text that has only its look to go by. One that YAML would respell is a string, unless it is a boolean
// in the place of another.
func (a assignment) byLook(allowsString bool) document.Value {
	staysBoolean := a.old.Kind() == document.Bool && a.bare.Kind() == document.Bool
	if !a.bare.Exists() || allowsString && isUnusual(a.text) && !staysBoolean {
		return document.NewString(a.text)
	}
	return a.bare
}

// isUnusual reports whether YAML reads a text as a value that is spelt another way: 1.10, 0644, yes.
func isUnusual(text string) bool { return yaml.PlainScalar(text).Text() != text }

// isStringByChoice reports whether a string would be something else without its quotes, or has some that it does not need.
func isStringByChoice(v document.Value) bool {
	if v.Kind() != document.String {
		return false
	}
	written := yaml.NodeOf(v)
	return written != nil && written.Style != yaml.Plain || yaml.PlainScalar(v.Str()).Kind() != document.String
}
