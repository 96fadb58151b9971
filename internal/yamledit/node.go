// Package yamledit changes parsed YAML where it stands and prints it again, so that comments, key order,
// quoting and anchors stay as their author wrote them.
package yamledit

import (
	"iter"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/patchbay-dev/patchbay/internal/document"
)

const (
	mergeTag     = "!!merge"
	blockStyles  = yaml.LiteralStyle | yaml.FoldedStyle
	stringStyles = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle | blockStyles
)

// Parse reads the documents of a text as people save it.
func Parse(reader document.Reader, saved string) ([]*yaml.Node, error) {
	text, err := document.DecodeText(saved)
	if err != nil {
		return nil, err
	}
	// Among comments the parser takes CR LF for two line breaks, and so parts a comment from its field.
	return reader.YAMLNodes(strings.ReplaceAll(text, "\r\n", "\n"))
}

// Field is a value as it is written, with its key if it has one. An alias is a leaf, and is not followed.
type Field struct {
	Key, Value *yaml.Node
}

// Scalar returns the text of a scalar, and false for anything else.
func (f Field) Scalar() (string, bool) { return f.Value.Value, f.Value.Kind == yaml.ScalarNode }

// IsList reports whether the value is a list.
func (f Field) IsList() bool { return f.Value.Kind == yaml.SequenceNode }

// Children yields the items of a list or the fields of a map.
func (f Field) Children() iter.Seq2[document.Segment, Field] {
	return func(yield func(document.Segment, Field) bool) {
		content := f.Value.Content
		for i := 0; i < len(content); i++ {
			step, child := document.Index(i), Field{Value: content[i]}
			if !f.IsList() {
				step, child = document.Key(KeyName(content[i])), Field{Key: content[i], Value: content[i+1]}
				i++
			}
			if !yield(step, child) {
				return
			}
		}
	}
}

// Get returns a field that is written in this map. Its Value is nil if there is none.
func (f Field) Get(key string) Field {
	for step, child := range f.Children() {
		if step == document.Key(key) {
			return child
		}
	}
	return Field{}
}

// Remove takes a field out of this map.
func (f Field) Remove(key string) {
	if at := slices.Index(f.Value.Content, f.Get(key).Key); at >= 0 {
		f.Value.Content = slices.Delete(f.Value.Content, at, at+2)
	}
}

// KeyName returns a key as a document has it, where an unquoted `on` is "true".
func KeyName(key *yaml.Node) string {
	if key.Kind == yaml.AliasNode {
		key = key.Alias
	}
	if key.Style == 0 {
		return document.PlainScalar(key.Value).Text()
	}
	return key.Value
}

// Quoted reports whether the value is a string by the way that it is written, whatever its text.
func (f Field) Quoted() bool { return writtenAsString(f.Value) }

// SetText makes the value a scalar with this text, which is to be read as a value of the kind.
func (f Field) SetText(text string, kind document.Kind) {
	if kind == document.String {
		setString(f.Value, text, yaml.SingleQuotedStyle)
	} else {
		replace(f.Value, &yaml.Node{Kind: yaml.ScalarNode, Value: text})
	}
}

// SetComment sets the comment at the end of the field's first line.
func (f Field) SetComment(text string) {
	if f.Key != nil {
		f.Key.LineComment = ""
	}
	oneLine := strings.Map(func(r rune) rune {
		if isUnprintable(r) {
			return ' '
		}
		return r
	}, text)
	if f.Value.LineComment = strings.TrimSpace(oneLine); !strings.HasPrefix(f.Value.LineComment, "#") {
		f.Value.LineComment = strings.TrimSpace("# " + oneLine)
	}
}

func writtenAsString(node *yaml.Node) bool {
	if node.Style&yaml.TaggedStyle != 0 {
		return node.Kind == yaml.ScalarNode && (node.Tag == "!!str" || !strings.HasPrefix(node.Tag, "!!"))
	}
	return node.Style&stringStyles != 0
}

// setString keeps the way that a string was written. Otherwise it uses quotes only if the text needs them.
func setString(node *yaml.Node, text string, quotes yaml.Style) {
	if !writtenAsString(node) {
		replace(node, &yaml.Node{Kind: yaml.ScalarNode})
	}
	switch node.Value = text; {
	case node.Style&stringStyles != 0:
	case strings.Contains(text, "\n"):
		node.Style |= yaml.LiteralStyle
	case document.NeedsYAMLQuotes(text):
		node.Style |= quotes
	}
}

// replace changes what a node holds. It stays the same node, with its anchor and comments, so its aliases follow.
func replace(node, with *yaml.Node) {
	node.Kind, node.Style, node.Tag, node.Value = with.Kind, with.Style, with.Tag, with.Value
	node.Content, node.Alias = with.Content, nil
}
