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

func (p *parser) blockList(n *Node) {
	indent := p.column()
	list := p.open(n, BlockList, p.pos)
	n.Indent = int32(indent)
	var item Node
	for more := true; more; more = p.nextEntry(item.End, indent) && p.atIndicator('-') {
		entry := p.pos
		p.pos = min(entry+1, len(p.text))
		item = Node{}
		p.blockValue(&item, place{indent: indent, opensInline: true})
		item.Entry = entry
		item.Lead = entry + 1
		p.addItem(&item)
	}
	p.close(n, &list, item.End)
}

// blockMap reads a mapping from its start, or from the colon after its first key if that has been read.
func (p *parser) blockMap(n *Node, indent int, firstKey *Node) {
	mapping := p.open(n, BlockMap, p.lineStart+indent)
	n.Indent = int32(indent)
	var key, value Node
	for more := true; more; more = p.nextEntry(value.End, indent) {
		entry := p.lineStart + indent
		key = Node{}
		value = Node{}
		switch {
		case firstKey != nil:
			key = *firstKey
			firstKey = nil
			p.implicitEntry(&key, &value, indent)
		case p.atIndicator('?'):
			p.explicitEntry(&key, &value, indent)
		default:
			p.implicitKey(&key, indent)
			p.implicitEntry(&key, &value, indent)
		}
		value.Entry = entry
		p.addEntry(&mapping, &key, &value)
	}
	p.close(n, &mapping, value.End)
}

func (p *parser) implicitKey(key *Node, indent int) {
	start := p.pos
	end := start + unusualInWords.index(p.text[start:])
	if start < end && end-start <= longestImplicitKey && p.byteAt(end) == ':' && p.isSeparator(end+1) {
		*key = Node{Text: p.text[start:end], Start: start, End: end} // most keys are one word
		p.pos = end
		return
	}
	if p.atIndicator('-') {
		p.fail(start, "a list item stands among the keys of a mapping; check its indentation")
	}
	props := p.properties()
	p.inlineValue(key, indent, props)
	key.Props = props
	if !p.atColonAfter(key) || !p.fitsImplicitKey(start) {
		p.fail(start, missingColonCause)
	}
}

// implicitEntry reads on from the colon at pos.
func (p *parser) implicitEntry(key, value *Node, indent int) {
	p.finishKey(key)
	lead := p.passColon()
	p.blockValue(value, place{indent: indent, listAtIndent: true})
	value.Lead = lead
	value.HasColon = true
}

func (p *parser) explicitEntry(key, value *Node, indent int) {
	at := place{indent: indent, opensInline: true, listAtIndent: true}
	p.pos++
	p.blockValue(key, at)
	if !p.nextEntry(key.End, indent) || !p.atIndicator(':') {
		p.missingValue(key, value)
		return
	}
	lead := p.passColon()
	p.blockValue(value, at)
	value.Lead = lead
	value.HasColon = true
}

func (p *parser) passColon() (lead int) {
	if p.err == nil {
		p.pos++
	}
	return p.pos
}

// nextEntry moves to the token after a value that ends at previous, and reports whether it stands at indent.
func (p *parser) nextEntry(previous, indent int) bool {
	startsLine := p.skipToToken(previous, false)
	if p.atDocumentEnd() {
		return false
	}
	if !startsLine || p.column() > indent {
		p.failAfterValue(startsLine)
		return false
	}
	return p.column() == indent
}
