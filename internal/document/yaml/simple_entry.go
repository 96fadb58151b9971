package yaml

import "github.com/patchbay-dev/patchbay/internal/document"

// Most lines of a manifest are a word, a colon and a word. Those are read here with no Node, which halves their cost.
// Whatever is in doubt is left to the general road.

// wordKeyEnd returns the colon of a key at pos that is one word. For any other it returns pos.
func (p *parser) wordKeyEnd() int {
	end := p.pos + unusualInWords.index(p.text[p.pos:])
	if end-p.pos > longestImplicitKey || p.byteAt(end) != ':' || !p.isSeparator(end+1) {
		return p.pos
	}
	return end
}

var endsSimpleValue = func() (set byteSet) {
	for c := range set {
		set[c] = c <= ' ' || c > '~'
	}
	return set
}()

// simpleEntry reads the entry at pos if it is such a line, and then sets the end of its value.
func (p *parser) simpleEntry(mapping *collection, indent int, valueEnd *int) (isRead bool) {
	if p.keepsNodes || p.hasOddBreaks || p.Plain != nil {
		return false
	}
	colon := p.wordKeyEnd()
	start := colon + len(": ")
	if colon == p.pos || p.byteAt(colon+1) != ' ' || indicators[p.byteAt(start)] {
		return false
	}
	end := start + endsSimpleValue.index(p.text[start:])
	if p.byteAt(end) != '\n' || p.text[end-1] == ':' {
		return false
	}
	next := end + 1
	for p.byteAt(next) == ' ' {
		next++
	}
	mayGoOn := next-(end+1) > indent || p.byteAt(next) < ' '
	key, word := p.text[p.pos:colon], p.text[start:end]
	if mayGoOn || !isSurelyString(key) || p.findMember(mapping, key) >= 0 {
		return false
	}
	value := PlainScalar(word)
	if value.Text() != word {
		return false
	}
	if p.origin != nil {
		value = p.arena.Place(value, p.origin, start, end)
	}
	p.appendMember(mapping, document.Field(key, value))
	p.lineStart, p.pos, *valueEnd = end+1, next, end
	return true
}
