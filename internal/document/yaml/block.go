package yaml

import "unicode/utf8"

// A key with no `? ` before it must end within this many characters.
const longestImplicitKey = 1024

// place is where a value stands outside brackets.
type place struct {
	indent       int  // of the collection that holds it
	opensInline  bool // a collection may start on the current line, as after a dash
	listAtIndent bool // a list may stand at indent itself, as below a key
}

// blockValue reads the value after a colon, dash or document marker, which may be empty.
func (p *parser) blockValue(n *Node, at place) {
	if p.peek() == ' ' && !unusualInWords[p.byteAt(p.pos+1)] && p.byteAt(p.pos+1) != '-' {
		p.pos++ // most values are a word after one space, and need none of what follows
		p.valueOrMap(n, at.indent, opening{start: p.pos, mayOpen: at.opensInline})
		return
	}
	// Properties on earlier lines are the value's. Those on its own line may turn out to be its first key's.
	var above *Properties
	for end := p.pos; ; end = above.End {
		mayOpen := p.skipToToken(end, at.opensInline && above == nil)
		if p.atDocumentEnd() || p.lineStart > end && p.leavesBlock(at) {
			n.Start = end
			n.End = end
			p.finish(n, above)
			return
		}
		start := p.pos
		beside := p.properties()
		if beside == nil || !p.atLineEnd() {
			p.blockContent(n, at.indent, opening{start, mayOpen, above, beside})
			return
		}
		above = p.joinProperties(above, beside)
	}
}

// leavesBlock reports whether the token at pos, the first of its line, is not indented enough to be a value there.
func (p *parser) leavesBlock(at place) bool {
	if column := p.column(); column != at.indent {
		return column < at.indent
	}
	isBlockScalar := p.peek() == '|' || p.peek() == '>'
	return !isBlockScalar && (!at.listAtIndent || !p.atIndicator('-'))
}

// opening is what is known of a value before its content is read.
type opening struct {
	start         int
	mayOpen       bool // it may be a block collection
	above, beside *Properties
}

func (p *parser) blockContent(n *Node, indent int, o opening) {
	isList := p.atIndicator('-')
	switch {
	case p.peek() == '|' || p.peek() == '>':
		p.blockScalar(n, indent)
		p.finish(n, p.joinProperties(o.above, o.beside))
	case !isList && !p.atIndicator('?'):
		p.valueOrMap(n, indent, o)
	case !o.mayOpen || o.beside != nil:
		p.fail(p.pos, "a block list or mapping must start on a line of its own; quote text that starts with '- ' or '? '")
	case isList:
		p.blockList(n)
		p.finish(n, o.above)
	default:
		p.blockMap(n, p.column(), nil)
		p.finish(n, o.above)
	}
}

// valueOrMap reads a value, and if a colon follows, the mapping of which it is the first key.
func (p *parser) valueOrMap(n *Node, indent int, o opening) {
	if o.mayOpen && o.beside == nil && p.wordKeyEnd() > p.pos {
		p.blockMap(n, p.column(), nil)
		p.finish(n, o.above)
		return
	}
	line := p.lineStart
	p.inlineValue(n, indent, o.beside)
	switch {
	case !p.atColonAfter(n):
		p.finish(n, p.joinProperties(o.above, o.beside))
	case !o.mayOpen:
		p.fail(p.pos, strayColonCause)
	case !p.fitsImplicitKey(o.start):
		p.fail(o.start, missingColonCause)
	default:
		key := *n
		key.Props = o.beside
		*n = Node{}
		p.blockMap(n, o.start-line, &key)
		p.finish(n, o.above)
	}
}

// inlineValue reads a value of any style that can be a key outside brackets. It is not yet finished.
func (p *parser) inlineValue(n *Node, indent int, props *Properties) {
	if props != nil && p.atIndicator(':') {
		n.Start = props.End
		n.End = props.End
		return
	}
	p.content(n, indent, false)
}

// atColonAfter moves to a colon that follows n on the line where n ends, and reports whether there is one.
func (p *parser) atColonAfter(n *Node) bool {
	if p.lineStart > n.End {
		return false
	}
	p.skipBlanks()
	return p.atIndicator(':')
}

// fitsImplicitKey reports whether the text from start to the colon at pos is short enough for a key, and on one line.
func (p *parser) fitsImplicitKey(start int) bool {
	if start < p.lineStart {
		return false
	}
	return p.pos-start <= longestImplicitKey || utf8.RuneCountInString(p.text[start:p.pos]) <= longestImplicitKey
}
