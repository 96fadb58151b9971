package search

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

const anyIndex = -1

// element is what stands between two dots of a path: ports[0] is one.
type element struct {
	name    string
	indexes []int
}

func parseElement(text string) element {
	name, rest, _ := strings.Cut(text, "[")
	inside, closed := strings.CutSuffix(rest, "]")
	if !closed {
		return element{name: text}
	}
	e := element{name: name}
	for digits := range strings.SplitSeq(inside, "][") {
		index, err := strconv.Atoi(digits)
		if digits == "*" {
			index = anyIndex
		} else if err != nil || index < 0 {
			return element{name: text}
		}
		e.indexes = append(e.indexes, index)
	}
	return e
}

func (e element) spansLevels() bool { return e.name == "**" && e.indexes == nil }

// covers reports whether e, of a pattern, matches an element of a path. In a list of lists, the
// indexes that e leaves out may be any.
func (e element) covers(actual element) bool {
	if e.indexes == nil {
		return e.name == "*" || e.name == actual.name && len(actual.indexes) == 0
	}
	if e.name != "*" && e.name != actual.name || len(e.indexes) > len(actual.indexes) {
		return false
	}
	for i, index := range e.indexes {
		if index != anyIndex && index != actual.indexes[i] {
			return false
		}
	}
	return true
}

// pathPattern is matched while a document is walked, an element at a time, so no path is gone over twice
// and a branch that cannot match is never entered.
type pathPattern []element

// progress lists, in rising order, how many elements of the pattern the path so far can have used up.
type progress []int

func parsePathPattern(budget *limit.Budget, text string) (p pathPattern, err error) {
	if text == "" {
		return nil, nil
	}
	if err := budget.CheckNesting(strings.Count(text, ".") + 1); err != nil {
		return nil, err
	}
	for part := range strings.SplitSeq(text, ".") {
		p = append(p, parseElement(part))
	}
	return p, nil
}

// lastName is the key that every path which matches ends in, or "" if that may be any.
func (p pathPattern) lastName() string {
	if len(p) == 0 || strings.HasPrefix(p[len(p)-1].name, "*") {
		return ""
	}
	return p[len(p)-1].name
}

func (p pathPattern) start() progress { return p.reach(nil, 0) }

// reach adds a position, and those after it that ** can reach by covering nothing.
func (p pathPattern) reach(at progress, position int) progress {
	if len(at) > 0 && position <= at[len(at)-1] {
		return at
	}
	at = append(at, position)
	for position < len(p) && p[position].spansLevels() {
		position++
		at = append(at, position)
	}
	return at
}

// advance appends to after, which is empty.
func (p pathPattern) advance(after, at progress, next element) progress {
	for _, position := range at {
		switch {
		case position == len(p):
		case p[position].spansLevels():
			after = p.reach(after, position)
		case p[position].covers(next):
			after = p.reach(after, position+1)
		}
	}
	return after
}

func (p pathPattern) isComplete(at progress) bool { return len(at) > 0 && at[len(at)-1] == len(p) }
