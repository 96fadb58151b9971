package crd

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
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
		path = append(path, segment)
		v = v.Child(segment)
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
	longest := -1
	for key := range v.Keys() {
		if rest, ok := strings.CutPrefix(text, key); ok && (rest == "" || strings.ContainsAny(rest[:1], separators)) {
			longest = max(longest, len(key))
		}
	}
	return longest
}

// printedLength is about how long a path is in a Kubernetes error, each of which spells its own out.
func printedLength(path document.Path) int {
	length := 0
	for _, segment := range path {
		length += len(segment.Key) + len("[]")
	}
	return length
}

// firstErrors sorts errors, which the libraries find in map order, and returns as many as a reply lists.
func firstErrors(errs field.ErrorList) field.ErrorList {
	slices.SortFunc(errs, func(a, b *field.Error) int {
		return cmp.Or(strings.Compare(a.Field, b.Field), strings.Compare(a.Detail, b.Detail))
	})
	return errs[:min(len(errs), fault.MaxFaults)]
}
