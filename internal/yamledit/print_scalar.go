package yamledit

import (
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// properties returns a node's anchor and tag, each after a space.
func properties(node *yaml.Node) (text string) {
	if node.Anchor != "" {
		text = " &" + node.Anchor
	}
	if node.Style&yaml.TaggedStyle == 0 {
		return text
	}
	name := strings.TrimLeft(node.Tag, "!")
	handle, escaped := node.Tag[:len(node.Tag)-len(name)], url.PathEscape(name)
	if handle == "" {
		return text + " !<" + escaped + ">"
	}
	return text + " " + handle + strings.ReplaceAll(escaped, "%2F", "/")
}

// spell returns a scalar or an alias as one line, in its own style if that can hold it.
func spell(node *yaml.Node, inFlow bool) string {
	text := node.Value
	switch {
	case node.Kind == yaml.AliasNode:
		return "*" + text
	case node.Style&(yaml.DoubleQuotedStyle|blockStyles) != 0, strings.ContainsFunc(text, isUnprintable):
		return strconv.Quote(text) // YAML has all of Go's escapes
	case node.Style&yaml.SingleQuotedStyle != 0, inFlow && strings.ContainsAny(text, ",[]{}?"), inFlow && strings.HasPrefix(text, ":"):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case inFlow && text == "" && node.Style == 0:
		return "null"
	default:
		return text
	}
}

// isUnprintable reports whether YAML forbids a character, or may take it for the end of a line.
func isUnprintable(r rune) bool {
	return unicode.IsControl(r) && r != '\t' || r == '\u2028' || r == '\u2029' || r == '\ufeff' || r == '\ufffe' || r == '\uffff'
}

func fitsBlockScalar(node *yaml.Node) bool {
	return node.Style&blockStyles != 0 && strings.Trim(node.Value, "\n") != "" &&
		!strings.ContainsFunc(node.Value, func(r rune) bool { return r != '\n' && isUnprintable(r) })
}

func blockHeader(node *yaml.Node) string {
	header := "|"
	if node.Style&yaml.FoldedStyle != 0 {
		header = ">"
	}
	if startsBlank(strings.TrimLeft(node.Value, "\n")) {
		header += strconv.Itoa(indentStep)
	}
	switch {
	case strings.HasSuffix(node.Value, "\n\n"):
		return header + "+"
	case strings.HasSuffix(node.Value, "\n"):
		return header
	default:
		return header + "-"
	}
}

func (p *printer) blockScalar(node *yaml.Node, indent int) {
	afterFolding := false
	for line := range strings.SplitSeq(strings.TrimSuffix(node.Value, "\n"), "\n") {
		if line != "" {
			folds := node.Style&yaml.FoldedStyle != 0 && !startsBlank(line)
			if folds && afterFolding { // a single line break between them would be read as a space
				p.write("\n")
			}
			afterFolding = folds
			p.indent(indent)
		}
		p.write(line, "\n")
	}
}

func startsBlank(line string) bool { return line[0] == ' ' || line[0] == '\t' }
