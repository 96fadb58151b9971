package fieldpath

import (
	"iter"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// These return the text that the author of a path may have meant.

// Respell returns the text of the path with another key as segment i.
func (p Path) Respell(i int, key string) string { return p.Splice(i, i+1, key) }

// Splice returns the text of the path with some keys in the place of segments[from:to].
func (p Path) Splice(from, to int, keys ...string) string {
	head := Join(p.Prefix(from), document.Keys(keys...).String())
	tail := p.text[len(p.Prefix(to)):]
	if strings.HasPrefix(tail, ".[") {
		return head + tail
	}
	return Join(head, strings.TrimPrefix(tail, "."))
}

// Join returns the text of a path that goes on from another. Either may be empty.
func Join(first, rest string) string {
	if first == "" || rest == "" || rest[0] == '[' {
		return first + rest
	}
	return first + "." + rest
}

// WithSelector returns the text of the path with another selector as segment i.
func (p Path) WithSelector(i int, key, text string) string {
	return p.Prefix(i) + ".[" + key + "=" + text + "]" + p.text[p.segments[i].end:]
}

// WithSelectorAt returns the path with a dot before segment i, if that is a selector but for the dot: [name=app].
func (p *Path) WithSelectorAt(i int) (string, bool) {
	spelt := p.spelling(i)
	if i == 0 || spelt[0] != '[' || strings.ContainsRune(quotes, rune(spelt[1])) || !strings.Contains(spelt, "=") {
		return "", false
	}
	return p.Prefix(i) + "." + p.text[len(p.Prefix(i)):], true
}

// forArray respells segment i, which is a key, as the selector or the index that it looks like.
func (p Path) forArray(i int) (string, bool) {
	if _, err := strconv.ParseUint(p.segments[i].Key, 10, 32); err == nil {
		return p.Prefix(i) + "[" + p.segments[i].Key + "]" + p.text[p.segments[i].end:], true
	}
	return p.WithSelectorAt(i)
}

// IntoItems respells segment i, which is a key where the document has an array, so that the path goes into the items.
func (p Path) IntoItems(i int) string {
	if meant, ok := p.forArray(i); ok {
		return meant
	}
	return Join(p.Prefix(i)+"[*]", strings.TrimPrefix(p.text[len(p.Prefix(i)):], "."))
}

// spelling returns the text of segment i, with the dot before it.
func (p *Path) spelling(i int) string { return p.text[len(p.Prefix(i)):p.segments[i].end] }

// A key is not looked for under more dots than this, since each try hashes all the parts before.
const mostPartsOfKey = 8

// DottedKeys yields the keys that segments i and on would be if brackets stood around them: for a.b.c, a.b and then
// a.b.c. Beside each is the segment after its last.
func (p *Path) DottedKeys(i int) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for end := i; end < min(len(p.segments), i+mostPartsOfKey); end++ {
			if strings.HasSuffix(p.spelling(end), "]") {
				return
			}
			key := strings.TrimPrefix(p.text[len(p.Prefix(i)):p.segments[end].end], ".")
			if end > i && !yield(key, end+1) {
				return
			}
		}
	}
}
