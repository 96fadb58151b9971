package schema

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// locate finds the place in v that a Kubernetes error names as spec.ports[0].name or labels[a.b]. Keys are
// not escaped there, so the longest one that exists is taken. What is left over is a key that is missing.
func locate(v document.Value, printed string) document.Path {
	if printed == "<nil>" {
		return nil
	}
	var path document.Path
	for printed != "" {
		var segment document.Segment
		segment, printed = firstSegment(v, printed)
		path, v = append(path, segment), v.Child(segment)
	}
	return path
}

func firstSegment(v document.Value, printed string) (_ document.Segment, rest string) {
	if inside, bracketed := strings.CutPrefix(printed, "["); bracketed {
		digits, rest, _ := strings.Cut(inside, "]")
		if index, err := strconv.Atoi(digits); err == nil && index >= 0 && v.Kind() == document.Array {
			return document.Index(index), rest
		}
		if end := longestKey(v, inside, "]"); end >= 0 {
			return document.Key(inside[:end]), strings.TrimPrefix(inside[end:], "]")
		}
		return document.Key(digits), rest
	}
	printed = strings.TrimPrefix(printed, ".")
	if end := longestKey(v, printed, ".["); end >= 0 {
		return document.Key(printed[:end]), printed[end:]
	}
	return document.Key(printed), ""
}

// longestKey returns the length of the longest key of v that starts text and is followed by a separator or nothing.
func longestKey(v document.Value, text, separators string) int {
	for end := len(text); end >= 0; end = strings.LastIndexAny(text[:end], separators) {
		if v.Get(text[:end]).Exists() {
			return end
		}
	}
	return -1
}
