package yaml

import (
	"net/url"
	"regexp"
	"strings"
)

const coreTagPrefix = "tag:yaml.org,2002:"

// finish gives a node its properties, and a scalar its value.
func (p *parser) finish(n *Node, props *Properties) {
	n.Props = props
	if n.Style.IsScalar() {
		p.typeScalar(n)
	}
	p.place(n)
	if props == nil {
		return
	}
	if n.Style == Alias {
		p.fail(props.Start, "an alias cannot have an anchor or a tag")
	}
	if props.Anchor != "" {
		props.node = new(*n)
	}
}

// properties reads the anchor and the tag at pos, as far as they are on this line. It returns nil if there are none.
func (p *parser) properties() (props *Properties) {
	for c := p.peek(); c == '&' || c == '!'; c = p.peek() {
		next := &Properties{Start: p.pos}
		if c == '&' {
			p.anchor(next)
		} else {
			p.tag(next)
		}
		next.End = p.pos
		props = p.joinProperties(props, next)
		p.skipBlanks()
	}
	return props
}

// joinProperties returns the two as one. The one with the anchor survives, since aliases know it by its address.
func (p *parser) joinProperties(first, second *Properties) *Properties {
	if first == nil {
		return second
	}
	if second == nil {
		return first
	}
	if first.Anchor != "" && second.Anchor != "" || first.Tag != "" && second.Tag != "" {
		p.fail(second.Start, "a value has two anchors or two tags")
	}
	joined, tagged := first, second
	if second.Anchor != "" {
		joined, tagged = second, first
	}
	joined.Tag = tagged.Tag
	joined.TagStart = tagged.TagStart
	joined.TagEnd = tagged.TagEnd
	joined.Start = first.Start
	joined.End = second.End
	return joined
}

func isWordCharacter(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

// anchorName reads the name after the & or * at pos.
func (p *parser) anchorName() string {
	start := p.pos
	p.pos++
	for isWordCharacter(p.peek()) {
		p.pos++
	}
	name := p.text[start+1 : p.pos]
	if name == "" || !p.isSeparator(p.pos) && !strings.ContainsRune("?:,]}%@`", rune(p.peek())) {
		p.fail(start, "the name of an anchor takes letters, digits, - and _; quote a value that starts with "+p.text[start:start+1])
	}
	return name
}

func (p *parser) anchor(props *Properties) {
	props.Anchor = p.anchorName()
	if p.anchors == nil {
		p.anchors = map[string]*Properties{}
	}
	p.anchors[props.Anchor] = props
}

// alias shares its anchor's value, so a text that expands exponentially is refused without being built.
func (p *parser) alias(n *Node) {
	n.Style = Alias
	anchor := p.anchors[p.anchorName()]
	n.End = p.pos
	if anchor == nil {
		p.fail(n.Start, "an alias names no anchor; quote a value that starts with *")
		return
	}
	if anchor.node == nil {
		p.fail(n.Start, "an alias refers to a value that contains it")
		return
	}
	n.Target = anchor.node
	n.Value = n.Target.Value
	p.source.hasReferences = true
	p.needAllNodes()
	p.copiedValues += 1 + n.Value.Count()
	p.copiedBytes += n.Value.Size()
	if err := p.Limits.CheckItems(p.copiedValues); err != nil {
		p.stop(err)
	}
	if err := p.Limits.CheckSize(p.copiedBytes); err != nil {
		p.stop(err)
	}
}

// word reads up to the next white space.
func (p *parser) word() string {
	start := p.pos
	for !p.isSeparator(p.pos) {
		p.pos++
	}
	return p.text[start:p.pos]
}

const uriCharacters = `[-\w;/?:@&=+$,.!~*'()\[\]%]`

var (
	tagPattern    = regexp.MustCompile(`^(?:!<(` + uriCharacters + `+)>|(![-\w]*!|!)(` + uriCharacters + `*))$`)
	handlePattern = regexp.MustCompile(`^!([-\w]*!)?$`)
	prefixPattern = regexp.MustCompile(`^` + uriCharacters + `+$`)
)

func (p *parser) tag(props *Properties) {
	props.TagStart = p.pos
	tag, isValid := p.expandTag(p.word())
	props.TagEnd = p.pos
	if !isValid {
		p.fail(props.TagStart, "a tag is malformed, or its handle is not declared; quote a value that starts with !")
	}
	props.Tag = tag
	if name, isCore := strings.CutPrefix(tag, coreTagPrefix); isCore {
		props.Tag = "!!" + name
	}
}

func (p *parser) expandTag(written string) (tag string, isValid bool) {
	parts := tagPattern.FindStringSubmatch(written)
	if parts == nil || written == "!" {
		return written, parts != nil
	}
	verbatim, handle, suffix := parts[1], parts[2], parts[3]
	prefix, isDeclared := p.tagPrefixes[handle]
	switch {
	case isDeclared, verbatim != "":
	case handle == "!":
		prefix = "!"
	case handle == "!!":
		prefix = coreTagPrefix
	default:
		return written, false
	}
	name, err := url.PathUnescape(verbatim + suffix)
	return prefix + name, err == nil && name != ""
}

// directives reads the %YAML and %TAG lines before a document, and reports whether there were any.
func (p *parser) directives() (found bool) {
	p.tagPrefixes = nil
	for p.atDirective() {
		start := p.pos
		if !p.directive() {
			p.fail(start, "a line that starts with % must be a directive: %YAML 1.1 or 1.2, or %TAG with a new handle and a prefix")
		}
		p.skipToToken(p.pos, false)
		found = true
	}
	return found
}

func (p *parser) directive() (isValid bool) {
	name := p.word()
	p.skipBlanks()
	argument := p.word()
	if name == "%YAML" {
		return argument == "1.1" || argument == "1.2"
	}
	p.skipBlanks()
	prefix := p.word()
	_, isRepeated := p.tagPrefixes[argument]
	if p.tagPrefixes == nil {
		p.tagPrefixes = map[string]string{}
	}
	p.tagPrefixes[argument] = prefix
	p.source.hasReferences = true
	p.needAllNodes()
	p.source.HasTagPrefixes = true
	// Each tag gets a copy of its prefix, so a long one would multiply the text.
	isValidPrefix := len(prefix) <= longestTagPrefix && prefixPattern.MatchString(prefix)
	return name == "%TAG" && !isRepeated && handlePattern.MatchString(argument) && isValidPrefix
}

const longestTagPrefix = 256
