package search

import (
	"encoding/json"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Typing decides the type of a text that is put in a document, where the text alone does not say: 3 is a number
// of replicas, but a string as a label. The zero value knows no schemas.
type Typing struct {
	// ShapeOf returns what is known of a document's kind, which may be nil. It is asked only when the text
	// could be something other than a string.
	ShapeOf func(root document.Value) *shape.Shape
}

// Value returns the value that a text has at a path. quoted says that it replaces a string in quotes.
func (t Typing) Value(root document.Value, path document.Path, text string, quoted bool) document.Value {
	bare := yaml.PlainScalar(text)
	if quoted || !bare.Exists() || bare.Kind() == document.String {
		return document.NewString(text)
	}
	losesSpelling := bare.IsNumber() && bare.Text() != text && root.At(path).Kind() == document.String
	if isKubernetesString(path) || t.needsString(root, path, losesSpelling) {
		return document.NewString(text)
	}
	return bare
}

// Assigned is Value for a text that is given for one field, and is meant as it was typed. A text that YAML would
// turn into another (1.10, yes, ~) stays a string, unless the field is a number or a boolean already, or its schema
// allows no string. An empty text is always the empty string.
func (t Typing) Assigned(root document.Value, path document.Path, text string, quoted bool) document.Value {
	if text == "" {
		return document.NewString(text)
	}
	value := t.Value(root, path, text, quoted)
	if value.Text() == text {
		return value
	}
	if !keepsType(root.At(path), value) && t.needsString(root, path, true) {
		return document.NewString(text)
	}
	if value.IsNumber() && json.Valid([]byte(text)) {
		return document.NewNumber(strings.TrimSpace(text)) // a file then says 1.10, and not 1.1
	}
	return value
}

// keepsType reports whether a number takes the place of a number, or a boolean that of a boolean.
func keepsType(old, value document.Value) bool {
	return old.IsNumber() && value.IsNumber() || old.Kind() == document.Bool && value.Kind() == document.Bool
}

// needsString reports whether the schema calls for a string at a path. Where it allows a string and other scalars
// too, or there is no schema, the answer is prefersString.
func (t Typing) needsString(root document.Value, path document.Path, prefersString bool) bool {
	if t.ShapeOf == nil {
		return prefersString
	}
	field := t.ShapeOf(root)
	for _, step := range path {
		field, _ = field.Child(step)
	}
	onlyString := !field.Allows(document.Integer) && !field.Allows(document.Float) && !field.Allows(document.Bool)
	return field.Allows(document.String) && (onlyString || prefersString)
}

// isKubernetesString reports whether a path is that of a name, a namespace, a label or an annotation, which are
// strings in every kind, and in the templates and selectors inside one.
func isKubernetesString(path document.Path) bool {
	fromEnd := func(steps int) string {
		if steps >= len(path) {
			return ""
		}
		return path[len(path)-1-steps].Key
	}
	switch fromEnd(1) {
	case "metadata":
		return fromEnd(0) == "name" || fromEnd(0) == "generateName" || fromEnd(0) == "namespace"
	case "labels", "annotations":
		return fromEnd(2) == "metadata"
	default:
		return fromEnd(1) == "matchLabels"
	}
}
