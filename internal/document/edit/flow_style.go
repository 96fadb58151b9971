package edit

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// flowStyle is how an author writes in brackets.
type flowStyle struct {
	quotesAll bool // keys and strings, as in JSON
	// quotesStrings is also set where only keys are bare, as in JSON5, which cannot be told from such YAML.
	quotesStrings bool
	quoting       yaml.Style // of a list's strings
	colon         string     // with the blanks around it
	comma         string     // likewise, between entries on one line
	padding       string     // inside the braces of a mapping on one line

	linePerEntry bool
	indent       string // of those lines, or of one that follows a comment
	step         string // by which a nested collection is indented; "" if it is written on one line
}

var plainFlowStyle = flowStyle{colon: ": ", comma: ", "}

// separatorAfter is what stands between two entries, given the line comment of the first.
func (s flowStyle) separatorAfter(comment string) string {
	if s.linePerEntry || comment != "" {
		return "," + comment + "\n" + s.indent
	}
	return s.comma
}

// ended returns a line comment with the break that must follow it.
func (s flowStyle) ended(comment string) string {
	if comment == "" {
		return ""
	}
	return comment + "\n" + s.indent
}

func (s flowStyle) keyQuoting(key string) yaml.Style {
	if s.quotesAll || s.quotesStrings && !isIdentifier(key) {
		return yaml.DoubleQuoted
	}
	return yaml.Plain
}

func isIdentifier(s string) bool { return isWord(s) && !strings.ContainsAny(s, ".:+-") && s[0] > '9' }

// mayBeJSON5 reports whether the document is all in brackets, and has strings, all of them in quotes.
func (e *editor) mayBeJSON5() bool {
	root := &e.file.Documents[e.nth]
	if e.surveyed != root {
		e.surveyed = root
		isBare := func(n *yaml.Node) bool { return n.Style == yaml.Plain && n.Value.Kind() == document.String }
		e.quotesStrings = !isBlock(root) && !contains(root, isBare) && contains(root, func(n *yaml.Node) bool { return isQuoted(n.Style) })
	}
	return e.quotesStrings
}

// margin is the indentation for a further line of a value in brackets that does not start one.
func (e *editor) margin() string {
	for _, ancestor := range slices.Backward(e.ancestors) {
		if isBlock(ancestor) {
			return spaces(int(ancestor.Indent) + itemIndent)
		}
	}
	return spaces(itemIndent)
}

// isOneLineFlow reports whether a node is a collection in brackets that has entries, all on the line where it opens.
func (e *editor) isOneLineFlow(n *yaml.Node) bool {
	return isInBrackets(n) && len(n.Children()) > 0 && !e.text.startsLine(n.Children()[0].Entry) && !e.text.startsLine(n.Children()[len(n.Children())-1].Entry)
}

// flowStyleAt returns the style for a value in the place of a node that stands in brackets, or is the root of a JSON file.
func (e *editor) flowStyleAt(n *yaml.Node) flowStyle {
	if e.isOneLineFlow(n) || e.parent() == nil && len(n.Children()) > 0 {
		return e.flowStyleOf(n)
	}
	if e.parent() == nil {
		style := e.flowStyleOf(n)
		if strings.ContainsAny(e.file.Text, "\r\n") {
			style.step = "  "
		}
		return style
	}
	style := e.flowStyleOf(e.parent())
	if !e.text.startsLine(n.Entry) {
		style.step = ""
	}
	return style
}

// flowStyleOf learns a style from a collection in brackets, and from those around it.
func (e *editor) flowStyleOf(n *yaml.Node) flowStyle {
	s := plainFlowStyle
	s.quotesAll = e.isJSON
	s.quoting = listQuoting(n)
	if mapping := e.nearestFlowMap(n); mapping != nil {
		e.learnFromMap(&s, mapping)
	}
	s.quotesStrings = s.quotesAll || e.mayBeJSON5()
	closer := n.End - 1
	if len(n.Children()) == 0 {
		s.indent = e.text.indentation(closer) + "  "
		return s
	}
	last := &n.Children()[len(n.Children())-1]
	s.linePerEntry = e.text.startsLine(last.Entry)
	s.indent = e.text.indentation(last.Entry)
	if !s.linePerEntry {
		s.indent = e.margin()
	}
	if len(n.Children()) > 1 {
		between := string(e.text[n.Children()[0].End:n.Children()[1].Entry])
		if strings.Trim(between, " ") == "," {
			s.comma = between
		}
	}
	nestsOnOneLine := n.Style == yaml.FlowList && e.isOneLineFlow(last)
	if s.linePerEntry && s.quotesAll && !nestsOnOneLine && e.text.startsLine(closer) {
		s.step = strings.TrimPrefix(s.indent, e.text.indentation(closer))
	}
	return s
}

// nearestFlowMap returns a mapping in braces with entries: n, its first item, or one around it.
func (e *editor) nearestFlowMap(n *yaml.Node) *yaml.Node {
	fits := func(n *yaml.Node) bool { return n.Style == yaml.FlowMap && len(n.Children()) > 0 }
	if fits(n) {
		return n
	}
	if len(n.Children()) > 0 && fits(&n.Children()[0]) {
		return &n.Children()[0]
	}
	const levels = 4
	for _, ancestor := range slices.Backward(e.ancestors[max(len(e.ancestors)-levels, 0):]) {
		if fits(ancestor) {
			return ancestor
		}
	}
	return nil
}

func (e *editor) learnFromMap(s *flowStyle, mapping *yaml.Node) {
	first := &mapping.Children()[0]
	last := &mapping.Children()[len(mapping.Children())-1]
	s.quotesAll = e.isJSON || e.text[first.Entry] == '"' && e.text[last.Entry] == '"'
	if e.text.skipBlanks(mapping.Start+1) == first.Entry {
		s.padding = e.text.indentation(first.Entry)
	}
	if !s.quotesAll || !last.HasColon || e.text.endsLine(last.Lead) || e.text.startsLine(last.Lead-1) {
		return
	}
	// More than one blank lines values up in a column, which a new key of another length would miss.
	before := min(len(e.text.indentation(last.Lead-1)), 1)
	after := min(e.text.skipBlanks(last.Lead)-last.Lead, 1)
	s.colon = spaces(before) + ":" + spaces(after)
	s.comma = "," + spaces(after)
}
