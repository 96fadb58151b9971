package fieldpath

import (
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// foreignKey is a key or a selector that looks like a piece of another path syntax.
type foreignKey struct {
	segment int
	advice  string
}

// ParseStrict reads the path of a guard, or of a step that Crossplane does not have. [*] is a wildcard, and a key in
// quotes never is. A write takes a field that is null, such as a bare `labels:`, for a missing parent, and makes what
// is missing after the last wildcard.
func ParseStrict(text string, limits *limit.Limits) (Path, error) {
	if len(text) > 1 && text[0] == '.' && text[1] != '.' && text[1] != '[' {
		return Path{}, badPath(text, 0, "leave out the first dot")
	}
	p, err := Parse(text, limits)
	if err != nil {
		return p, err
	}
	p = p.WithWildcards()
	p.isStrict = true
	for i := range p.segments {
		s := &p.segments[i]
		spelt, inBrackets := strings.CutPrefix(strings.TrimPrefix(p.spelling(i), "."), "[")
		spelt = strings.TrimSuffix(spelt, "]")
		switch {
		case isQuoted(spelt):
			s.Wildcard = false
		case s.Wildcard:
			p.mustExist = i
		case s.Selector == nil:
			if advice := adviceOnKey(spelt, i == 0, inBrackets); advice != "" {
				p.foreign = &foreignKey{segment: i, advice: advice}
			}
		case foreignSelector.MatchString(spelt):
			p.foreign = &foreignKey{segment: i, advice: "a selector has one key, one = and no spaces, as in .[name=app]"}
		}
	}
	p.findPlain()
	return p, nil
}

func isQuoted(key string) bool {
	return len(key) > 1 && strings.Contains(quotes, key[:1]) && key[0] == key[len(key)-1]
}

var jsonPathInBrackets = regexp.MustCompile(`^(\?.*@|-\d+$|-?\d*:-?\d*$|\d+(, ?\d+)+$)`)

// foreignSelector matches name!=a, name = a, name==a and port=53,protocol=UDP.
var foreignSelector = regexp.MustCompile(`^[^=]*[ !]=|^[^=]+=([ =]|[^'"=]+,[^=]+=)`)

// adviceOnKey says what to write for a key that comes from another syntax, and is "" for an ordinary one.
func adviceOnKey(key string, isFirst, inBrackets bool) string {
	switch {
	case inBrackets && jsonPathInBrackets.MatchString(key):
		return "an item is picked by [0], [*] or .[name=app], and not as in JSONPath"
	case strings.Contains(key, "*"):
		return "write [*] for every item or key of one level, as there is no other pattern"
	case inBrackets:
		return ""
	case isFirst && key[0] == '/':
		return "write a.b, and not the JSON Pointer /a/b"
	case isFirst && (key == "$" || key == "{" || key == "{$"):
		return "write a.b, and not the JSONPath $.a.b"
	case key != strings.TrimSpace(key):
		return "leave out the spaces around a key"
	case strings.Contains(key, ","):
		return "give each path on its own, with no comma"
	case strings.HasSuffix(key, `\`) || strings.Contains(quotes, key[:1]):
		return "a key with dots goes in brackets, as in labels[example.org/tier]"
	default:
		return ""
	}
}

// CheckSyntax refuses a path from ParseStrict that is written in another syntax, such as /a/b or a.*.b. The odd key
// counts as literal if root, which may be Absent, has it.
func (p *Path) CheckSyntax(budget *limit.Budget, root document.Value) error {
	if p.foreign == nil {
		return nil
	}
	meter := limit.Meter{Budget: budget, Cost: limit.SearchedValue}
	exists := func(document.Value) (bool, error) { return true, nil }
	isLiteral, err := anyBelow(&meter, p.segments[:p.foreign.segment+1], root, exists)
	if isLiteral || err != nil {
		return err
	}
	odd := p.segments[p.foreign.segment]
	if odd.Selector != nil {
		return fault.Failed("%.200s is not a field path: %s; a key or a text that is spelt so needs quotes", p, p.foreign.advice)
	}
	return fault.Failed("%.200s is not a field path: %s; a key that is spelt so needs quotes, as in ['%.80s']", p, p.foreign.advice, odd.Key)
}

// CutAfterWildcards splits a path from ParseStrict after its last wildcard. Both parts have a segment if ok is true.
func (p Path) CutAfterWildcards() (head, rest Path, ok bool) {
	n := p.mustExist + 1
	if !p.wildcards || n == len(p.segments) {
		return head, rest, false
	}
	head, rest = p, p
	head.text = p.Prefix(n)
	head.segments = p.segments[:n]
	rest.text = strings.TrimPrefix(p.text[len(head.text):], ".")
	rest.segments = slices.Clone(p.segments[n:])
	rest.wildcards = false
	for i := range rest.segments {
		rest.segments[i].end -= len(p.text) - len(rest.text)
	}
	if p.foreign != nil && p.foreign.segment >= n {
		head.foreign = nil
		rest.foreign = &foreignKey{segment: p.foreign.segment - n, advice: p.foreign.advice}
	} else {
		rest.foreign = nil
	}
	rest.findPlain()
	return head, rest, true
}
