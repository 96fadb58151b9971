package document

import (
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Locator finds where JSON Pointers stand in a JSON or YAML text. It parses the text again, so it is for errors.
type Locator struct {
	documents []*yaml.Node
}

// NewLocator takes a text that Reader has read.
func NewLocator(text string) Locator {
	documents, _ := parseYAML(text) // with none, every place is the first line
	return Locator{documents: documents}
}

// Find returns the line and column, from 1, of a pointer into the nth document that Reader.All returned.
// A pointer to something absent is placed at the nearest parent that is there.
func (l Locator) Find(nth int, pointer string) (line, column int) {
	if nth >= len(l.documents) {
		return 1, 1
	}
	node := l.documents[nth].Content[0]
	mark := node
	tokens, _ := SplitPointer(pointer)
	for _, token := range tokens {
		start, child := childNode(node, token)
		if child == nil {
			break
		}
		mark, node = start, child
	}
	return mark.Line, mark.Column
}

// childNode returns the value that token picks, and the node where it is introduced: its key, if it has one.
func childNode(parent *yaml.Node, token string) (start, value *yaml.Node) {
	if parent.Kind == yaml.AliasNode {
		parent = parent.Alias
	}
	if i, err := strconv.Atoi(token); err == nil && parent.Kind == yaml.SequenceNode && i >= 0 && i < len(parent.Content) {
		return parent.Content[i], parent.Content[i]
	}
	for i := 0; parent.Kind == yaml.MappingNode && i+1 < len(parent.Content); i += 2 {
		if parent.Content[i].Value == token {
			return parent.Content[i], parent.Content[i+1]
		}
	}
	return nil, nil
}
