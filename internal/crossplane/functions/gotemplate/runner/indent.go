package runner

import (
	"slices"
	"strings"
)

// indenter makes indent, or with a line break to start with, nindent. Sprig's copy the text up to three times.
func indenter(start string) body {
	return func(r *run, args arguments) (any, error) {
		width := args.number(0)
		if width < 0 {
			return nil, failure("cannot indent by a negative width")
		}
		text := args.text(1)
		indented := slices.Grow(r.scratch(), len(start)+len(text)+width*(strings.Count(text, "\n")+1))
		indented = append(indented, start...)
		for line := range strings.SplitAfterSeq(text, "\n") {
			indented = append(appendSpaces(indented, width), line...)
		}
		return string(indented), nil
	}
}

func appendSpaces(text []byte, count int) []byte {
	const spaces = "                                "
	for ; count > len(spaces); count -= len(spaces) {
		text = append(text, spaces...)
	}
	return append(text, spaces[:count]...)
}
