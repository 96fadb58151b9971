package search

import (
	"slices"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// Typing decides the type of a text that is put in a document, where the text alone does not say: 3 is a number
// of replicas, but a string as a label. The zero value knows no schemas.
type Typing struct {
	// ShapeOf returns what is known of a document's kind, which may be nil.
	ShapeOf func(root document.Value) *shape.Shape
}

// Value returns the value that a text has at a path. quoted says that it replaces a string in quotes.
func (t Typing) Value(root document.Value, path document.Path, text string, quoted bool) document.Value {
	bare := yaml.Bare(text)
	if quoted || !bare.Exists() || bare.Kind() == document.String {
		return document.NewString(text)
	}
	losesSpelling := bare.IsNumber() && bare.Text() != text && root.At(path).Kind() == document.String
	if isKubernetesString(path) || t.needsString(root, path, losesSpelling) {
		return document.NewString(text)
	}
	return bare
}

// needsString reports whether the schema calls for a string at a path. Where it allows a string and other scalars
// too, or there is no schema, the answer is prefersString.
func (t Typing) needsString(root document.Value, path document.Path, prefersString bool) bool {
	field := t.shapeAt(root, path)
	onlyString := !field.Allows(document.Integer) && !field.Allows(document.Float) && !field.Allows(document.Bool)
	return field.Allows(document.String) && (onlyString || prefersString)
}

// shapeAt returns nil for a field of which nothing is known.
func (t Typing) shapeAt(root document.Value, path document.Path) *shape.Shape {
	if t.ShapeOf == nil {
		return nil
	}
	return t.ShapeOf(root).At(path)
}

// ListKeys returns the keys that a document's schema gives the lists below a path.
func (t Typing) ListKeys(root document.Value, below document.Path) compare.Keys {
	if t.ShapeOf == nil {
		return nil
	}
	shapeOf := sync.OnceValue(func() *shape.Shape { return t.ShapeOf(root) })
	return func(list document.Path) []string { return shapeOf().ListKeys(slices.Concat(below, list)) }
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
