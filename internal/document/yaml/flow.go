package yaml

// content reads an alias, a collection in brackets, or a scalar that is not a block.
func (p *parser) content(n *Node, indent int, inFlow bool) {
	n.Start = p.pos
	n.End = p.pos
	switch c := p.peek(); {
	case c == '"' || c == '\'':
		p.quoted(n)
	case c == '[':
		p.flowCollection(n, FlowList, ']', indent)
	case c == '{':
		p.flowCollection(n, FlowMap, '}', indent)
	case c == '*':
		p.alias(n)
	case p.atPlain(inFlow):
		p.plain(n, indent, inFlow)
		if inFlow && indent == noIndent && p.JSONComments && holdsJSONComment(n.Text) {
			p.fail(n.Start, "the text has the comments of JSON5, which is not supported")
		}
	case c == ':':
		p.fail(p.pos, "a key is missing before the ':'")
	default:
		p.fail(p.pos, "a value cannot start with this character; quote it")
	}
}

func (p *parser) flowCollection(n *Node, style Style, closer byte, indent int) {
	if p.leaps(n, style, p.pos) {
		return
	}
	collection := p.open(n, style, p.pos)
	if p.err != nil {
		return
	}
	p.pos++
	var child Node
	for p.skipInFlow(); p.peek() != closer; p.skipInFlow() {
		if p.atDocumentEnd() || p.atFlowDelimiter() {
			p.failInFlow(n.Start, indent, "a value is missing")
			return
		}
		child = Node{}
		if style == FlowList {
			p.flowItem(&child, indent)
		} else {
			p.flowEntry(&collection, &child, indent)
		}
		p.skipInFlow()
		if p.peek() == ',' {
			p.pos++
		} else if p.peek() != closer {
			p.failInFlow(n.Start, indent, "expected ',' or '"+string(closer)+"'; quote text that holds one of ,:?[]{}")
			return
		}
	}
	p.pos++
	p.close(n, &collection, p.pos)
}

func (p *parser) atFlowDelimiter() bool {
	c := p.peek()
	return c == ',' || c == ']' || c == '}'
}

func (p *parser) flowItem(item *Node, indent int) {
	start := p.pos
	isExplicit, hasColon := p.flowKey(item, indent)
	if isExplicit || hasColon {
		key := *item
		*item = Node{}
		pair := p.open(item, FlowPair, start)
		value := Node{Entry: start}
		p.flowEntryValue(&key, &value, indent, hasColon)
		p.addEntry(&pair, &key, &value)
		p.close(item, &pair, value.End)
		p.place(item)
	} else {
		p.finish(item, item.Props)
	}
	item.Entry = start
	item.Lead = start
	p.addItem(item)
}

func (p *parser) flowEntry(mapping *collection, value *Node, indent int) {
	var key Node
	value.Entry = p.pos
	_, hasColon := p.flowKey(&key, indent)
	p.flowEntryValue(&key, value, indent, hasColon)
	p.addEntry(mapping, &key, value)
}

// flowKey reads what may be a key, and stops at its colon if it has one.
func (p *parser) flowKey(key *Node, indent int) (isExplicit, hasColon bool) {
	start := p.pos
	isExplicit = p.peek() == '?'
	if isExplicit {
		p.pos++
	}
	p.flowValue(key, indent)
	p.skipInFlow()
	return isExplicit, p.peek() == ':' && (isExplicit || p.fitsImplicitKey(start))
}

func (p *parser) flowEntryValue(key, value *Node, indent int, hasColon bool) {
	p.finishKey(key)
	if !hasColon {
		p.missingValue(key, value)
		return
	}
	value.Lead = p.passColon()
	value.HasColon = true
	p.flowValue(value, indent)
	p.finish(value, value.Props)
}

// flowValue reads a value inside brackets, which may be empty. It is not yet finished.
func (p *parser) flowValue(n *Node, indent int) {
	end := p.pos
	for p.skipInFlow(); p.peek() == '&' || p.peek() == '!'; p.skipInFlow() {
		n.Props = p.joinProperties(n.Props, p.properties())
		end = n.Props.End
	}
	if p.atFlowDelimiter() || p.peek() == ':' || p.atDocumentEnd() {
		n.Start = end
		n.End = end
		return
	}
	p.content(n, indent, true)
}
