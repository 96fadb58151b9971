package document

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	yamlv4 "go.yaml.in/yaml/v4"
)

// YAML reads a stream of YAML documents as kubectl would. Empty documents are left out.
func (r Reader) YAML(text string) ([]Value, error) {
	nodes, err := r.YAMLNodes(text)
	if err != nil {
		return nil, err
	}
	documents := make([]Value, len(nodes))
	converter := r.newYAMLConverter()
	for i, node := range nodes {
		if documents[i], err = converter.document(node); err != nil {
			return nil, err
		}
	}
	return documents, nil
}

// YAMLNodes parses a stream into document nodes, which keep comments and style. Empty documents are left out.
func (r Reader) YAMLNodes(text string) ([]*yaml.Node, error) {
	values := EstimateYAMLValues(text)
	err := r.Limits.CheckItems(values)
	if err == nil && r.AdmitYAML != nil {
		err = r.AdmitYAML(values)
	}
	if err != nil {
		return nil, err
	}
	nodes, err := parseYAML(text)
	switch {
	case err == nil:
		return nodes, nil
	case strings.Contains(err.Error(), "exceeded max depth"):
		return nil, r.tooDeep()
	default:
		return nil, explainYAML(text, err)
	}
}

// EstimateYAMLValues is an upper bound, give or take, on the items and keys in a text. The parser takes
// hundreds of bytes for each and cannot be stopped, so they are counted first.
func EstimateYAMLValues(text string) int {
	count := 0
	for _, mark := range []string{"\n", ",", "[", "{", "- ", "? "} {
		count += strings.Count(text, mark)
	}
	return count + max(strings.Count(text, "\r")-strings.Count(text, "\n"), 0)
}

func parseYAML(text string) ([]*yaml.Node, error) {
	var nodes []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		node := new(yaml.Node)
		if err := decoder.Decode(node); errors.Is(err, io.EOF) {
			return nodes, nil
		} else if err != nil {
			return nil, err
		}
		if root := node.Content[0]; root.Tag != "!!null" || root.Value != "" {
			nodes = append(nodes, node)
		}
	}
}

// explainYAML adds the place to a parser's error. Version 3 of the parser, whose nodes kyaml shares,
// gives no column and often the wrong line, so version 4 is asked for both.
func explainYAML(text string, cause error) error {
	if at := firstUnreadable(text); at < len(text) {
		return SyntaxError(text, at, "invalid YAML: the text is not UTF-8, or holds a control character")
	}
	line, column, message := 1, 1, strings.TrimPrefix(cause.Error(), "yaml: ")
	decoder := yamlv4.NewDecoder(strings.NewReader(text))
	var err error
	for err == nil {
		err = decoder.Decode(new(yamlv4.Node))
	}
	if located, ok := errors.AsType[*yamlv4.LoadError](err); ok && located.Mark.Line > 0 {
		line, column, message = located.Mark.Line, max(located.Mark.Column, 1), located.Message
	}
	switch content := lineOf(text, line); {
	case strings.HasPrefix(content, "```"):
		message = "a Markdown fence is not part of the document; remove it"
	case strings.Contains(content, noBreakSpace), strings.Contains(lineOf(text, line-1), ":"+noBreakSpace):
		message = noBreakSpaceCause
	case strings.HasPrefix(strings.TrimLeft(content, " "), "\t"):
		message = "a tab is used for indentation, where YAML allows only spaces"
	case strings.Contains(message, "unknown anchor"): // the parser's text quotes what may be an unquoted secret
		message = "an alias names no anchor; quote a value that starts with *"
	}
	return syntaxError(line, column, "invalid YAML: "+message)
}

func firstUnreadable(text string) int {
	for at, r := range text {
		broken := r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError))
		if broken || r < ' ' && !isSpace(byte(r)) || r == 0x7f {
			return at
		}
	}
	return len(text)
}

func lineOf(text string, line int) string {
	for content := range strings.Lines(text) {
		if line--; line == 0 {
			return content
		}
	}
	return ""
}
