package yamledit

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The library's encoder is not used. It keeps hundreds of bytes for every value until it is done, turns a block
// that holds an emoji into one escaped line, and changes some values: {a: }, and blocks that start with a blank.

const (
	indentStep = 2
	// A reader may refuse a key longer than 1024 characters unless it is marked with "? ".
	longestPlainKey = 1000
)

// Append appends a document whose root is a map or a list and is not empty, with lists level with their keys.
// It gives up, and returns false, once out passes maxBytes.
func Append(out []byte, doc *yaml.Node, maxBytes int) ([]byte, bool) {
	p := printer{out: out, max: maxBytes, anchors: map[string]*yaml.Node{}, footIndent: -1}
	if p.comment(doc.HeadComment, 0); doc.HeadComment != "" {
		p.write("\n")
	}
	p.block(doc.Content[0], 0)
	p.comment(doc.FootComment, 0)
	return p.out, !p.full()
}

type printer struct {
	out     []byte
	max     int
	anchors map[string]*yaml.Node
	// footIndent is where the last line began if it was a foot comment, and otherwise -1.
	footIndent int
}

func (p *printer) full() bool { return len(p.out) > p.max }

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

// indent does nothing on a line that a list's dash has begun.
func (p *printer) indent(width int) {
	if p.full() || len(p.out) > 0 && p.out[len(p.out)-1] != '\n' {
		return
	}
	if p.footIndent == width { // a blank line is what keeps a foot comment from heading what follows
		p.write("\n")
	}
	p.footIndent = -1
	for range width {
		p.out = append(p.out, ' ')
	}
}

// block writes a map or a list, an entry to a line.
func (p *printer) block(node *yaml.Node, indent int) {
	p.comment(node.HeadComment, indent)
	for _, field := range (Field{Value: node}).Children() {
		if p.full() {
			return
		}
		if field.Key == nil {
			p.item(field.Value, indent)
		} else {
			p.field(field.Key, field.Value, indent)
		}
	}
	p.footComment(node.FootComment, indent)
}

func (p *printer) field(key, value *yaml.Node, indent int) {
	p.comment(key.HeadComment, indent)
	p.comment(value.HeadComment, indent)
	p.indent(indent)
	p.key(p.resolve(key), indent, false)
	content := p.resolve(value)
	inner := indent + indentStep
	if content.Kind == yaml.SequenceNode && isBlock(content) {
		inner = indent
	}
	p.value(content, inner, key.LineComment, value.LineComment)
	p.footComment(value.FootComment, indent)
	p.footComment(key.FootComment, indent)
}

func (p *printer) item(item *yaml.Node, indent int) {
	p.comment(item.HeadComment, indent)
	p.indent(indent)
	content := p.resolve(item)
	if isBlock(content) && properties(content) == "" && item.LineComment == "" {
		p.write("- ")
		p.entries(content, indent+indentStep)
	} else {
		p.write("-")
		p.value(content, indent+indentStep, item.LineComment)
	}
	p.footComment(item.FootComment, indent)
}

// entries is block without the node's own comments.
func (p *printer) entries(node *yaml.Node, indent int) {
	p.block(&yaml.Node{Kind: node.Kind, Content: node.Content}, indent)
}

func (p *printer) key(key *yaml.Node, indent int, inFlow bool) {
	text := strings.TrimPrefix(properties(key)+" "+spell(key, inFlow), " ")
	switch {
	case len(text) > longestPlainKey:
		p.write("? ", text, "\n")
		p.indent(indent)
		p.write(":")
	case key.Kind == yaml.AliasNode:
		p.write(text, " :")
	default:
		p.write(text, ":")
	}
}

// value writes what follows a colon or a dash, and ends the line. Further lines start at indent.
func (p *printer) value(node *yaml.Node, indent int, comments ...string) {
	p.write(properties(node))
	switch {
	case isBlock(node):
		p.endLine(comments...)
		p.entries(node, indent)
	case fitsBlockScalar(node):
		p.write(" ", blockHeader(node))
		p.endLine(comments...)
		p.blockScalar(node, indent)
	case isCollection(node):
		p.write(" ")
		p.flow(node, indent+indentStep)
		p.endLine(comments...)
	default:
		if text := spell(node, false); text != "" {
			p.write(" ", text)
		}
		p.endLine(comments...)
	}
}

// flow writes a collection in brackets, on one line unless there are comments inside.
func (p *printer) flow(node *yaml.Node, indent int) {
	opening, closing := "{", "}"
	if node.Kind == yaml.SequenceNode {
		opening, closing = "[", "]"
	}
	p.write(opening)
	spread, separator := slices.ContainsFunc(node.Content, hasComment), ""
	if spread {
		p.endLine()
	}
	for _, field := range (Field{Value: node}).Children() {
		if p.full() {
			return
		}
		if spread {
			p.flowLine(field, indent)
		} else {
			p.write(separator)
			p.flowEntry(field, indent)
			separator = ", "
		}
	}
	p.indent(indent)
	p.write(closing)
}

func (p *printer) flowLine(field Field, indent int) {
	key := field.Key
	if key == nil {
		key = new(yaml.Node)
	}
	p.comment(key.HeadComment, indent)
	p.comment(field.Value.HeadComment, indent)
	p.indent(indent)
	p.flowEntry(field, indent)
	p.write(",")
	p.endLine(key.LineComment, field.Value.LineComment)
	p.footComment(field.Value.FootComment, indent)
	p.footComment(key.FootComment, indent)
}

func (p *printer) flowEntry(field Field, indent int) {
	if field.Key != nil {
		p.key(p.resolve(field.Key), indent, true)
		p.write(" ")
	}
	node := p.resolve(field.Value)
	if text := properties(node); text != "" {
		p.write(text[1:], " ")
	}
	if isCollection(node) {
		p.flow(node, indent+indentStep)
	} else {
		p.write(spell(node, true))
	}
}

// resolve returns what is to be written for a node. If an edit took away an anchor, or moved it behind
// its alias, the alias takes its place.
func (p *printer) resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode && p.anchors[node.Value] != node.Alias {
		node = node.Alias
	}
	if node.Anchor != "" {
		p.anchors[node.Anchor] = node
	}
	return node
}

func (p *printer) endLine(comments ...string) {
	for _, comment := range comments {
		if comment != "" {
			p.write(" ", strings.ReplaceAll(comment, "\n", " "))
		}
	}
	p.write("\n")
}

func (p *printer) comment(text string, indent int) {
	for line := range strings.Lines(strings.TrimLeft(text, "\n")) {
		if line = strings.TrimSuffix(line, "\n"); line != "" {
			p.indent(indent)
		}
		p.write(line, "\n")
	}
}

func (p *printer) footComment(text string, indent int) {
	if text != "" {
		p.comment(text, indent)
		p.footIndent = indent
	}
}

func isCollection(node *yaml.Node) bool {
	return node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode
}

func isBlock(node *yaml.Node) bool { return len(node.Content) > 0 && node.Style&yaml.FlowStyle == 0 }

func hasComment(node *yaml.Node) bool {
	return node.HeadComment != "" || node.LineComment != "" || node.FootComment != ""
}
