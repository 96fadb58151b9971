package document

import "strings"

// MatchJSON returns where a text ends that has v at an offset, as valid JSON with the keys in v's order and the numbers in
// its spelling. It is negative for any other text. Unlike reading the text, it builds nothing.
func (v Value) MatchJSON(text string, at int) (end int) {
	at = SkipJSONSpace(text, at)
	switch {
	case v.Tag() != "":
		return failed
	case !v.IsContainer():
		return v.matchScalar(text, at)
	case v.text != "" && strings.HasPrefix(text[at:], v.text):
		return at + len(v.text)
	case v.Len() == 0 && v.kind == Array:
		return pastMark(text, pastMark(text, at, '['), ']')
	case v.Len() == 0:
		return pastMark(text, pastMark(text, at, '{'), '}')
	case v.kind == Array:
		return v.matchItems(text, at)
	default:
		return v.matchMembers(text, at)
	}
}

func (v Value) matchScalar(text string, at int) int {
	if scanScalar(text, at) == failed {
		return failed
	}
	read, end := JSONScalar(text, at)
	if read.text != v.text || (read.kind == String) != (v.kind == String) {
		return failed
	}
	return end
}

func (v Value) matchItems(text string, at int) int {
	mark := byte('[')
	for _, item := range v.node.items {
		if at = pastMark(text, at, mark); at == failed {
			return failed
		}
		at = item.MatchJSON(text, at)
		mark = ','
	}
	return pastMark(text, at, ']')
}

func (v Value) matchMembers(text string, at int) int {
	mark := byte('{')
	for key, value := range v.Members() {
		if at = pastMark(text, at, mark); at == failed {
			return failed
		}
		at = Value{kind: String, text: key}.MatchJSON(text, at)
		if at = pastMark(text, at, ':'); at == failed {
			return failed
		}
		at = value.MatchJSON(text, at)
		mark = ','
	}
	return pastMark(text, at, '}')
}

// pastMark passes a bracket, a comma or a colon, if that comes next. at may have failed already.
func pastMark(text string, at int, mark byte) int {
	if at == failed {
		return failed
	}
	if at = SkipJSONSpace(text, at); at == len(text) || text[at] != mark {
		return failed
	}
	return at + 1
}
