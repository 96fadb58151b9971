package yaml

func (p *parser) blockList(n *Node) {
	indent := p.column()
	n.Indent = int32(indent)
	if p.leaps(n, BlockList, p.pos) {
		return
	}
	list := p.open(n, BlockList, p.pos)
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
	n.Indent = int32(indent)
	if p.leaps(n, BlockMap, p.lineStart+indent) {
		return
	}
	mapping := p.open(n, BlockMap, p.lineStart+indent)
	var key, value Node
	for more := true; more; more = p.nextEntry(value.End, indent) {
		if firstKey == nil && p.simpleEntry(&mapping, indent, &value.End) {
			continue
		}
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
	if end := p.wordKeyEnd(); end > start {
		key.Text, key.Start, key.End = p.text[start:end], start, end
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
