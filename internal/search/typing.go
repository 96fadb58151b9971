package search

import (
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
	bare := Typed(text, quoted)
	if bare.Kind() == document.String {
		return bare
	}
	losesSpelling := bare.IsNumber() && bare.Text() != text && root.At(path).Kind() == document.String
	if isKubernetesString(path) || t.needsString(root, path, losesSpelling) {
		return document.NewString(text)
	}
	return bare
}

// Assigned is Value for a text that is given for one field. A field that is new gets a string too where the number
// would be spelt differently, so that a first tag=1.10 does not come out as 1.1.
func (t Typing) Assigned(root document.Value, path document.Path, text string, quoted bool) document.Value {
	value := t.Value(root, path, text, quoted)
	losesSpelling := value.IsNumber() && value.Text() != text
	if losesSpelling && !root.At(path).IsSet() && t.needsString(root, path, true) {
		return document.NewString(text)
	}
	return value
}

// needsString asks the schema, and where that allows both a string and a number, answers with otherwise.
func (t Typing) needsString(root document.Value, path document.Path, otherwise bool) bool {
	if t.ShapeOf == nil {
		return otherwise
	}
	field := t.ShapeOf(root)
	for _, step := range path {
		field, _ = field.Child(step)
	}
	onlyString := !field.Allows(document.Integer) && !field.Allows(document.Float) && !field.Allows(document.Bool)
	return field.Allows(document.String) && (onlyString || otherwise)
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

// Typed returns a string in the place of a quoted scalar, and otherwise what the text means as plain YAML.
func Typed(text string, quoted bool) document.Value {
	if quoted {
		return document.NewString(text)
	}
	return yaml.PlainScalar(text).Or(document.NewString(text))
}
