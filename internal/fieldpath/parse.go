// Package fieldpath reads Crossplane's field paths, with kustomize's item selectors added, and finds
// the places that they mean in a document.
package fieldpath

import (
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Path is a parsed field path. It is immutable.
type Path struct {
	text      string
	segments  []Segment
	plain     document.Path // set unless the path has a wildcard or a selector
	plainText string
	wildcards bool
	mustExist int         // how many levels a write with wildcards has to find
	isStrict  bool        // see ParseStrict
	foreign   *foreignKey // the last, if there is one; see CheckSyntax
}

// Segment is one level of a Path: a key, an index, a wildcard or a selector.
type Segment struct {
	document.Segment
	Wildcard bool
	Selector *Selector
	end      int // where the segment ends in the path's text
}

const quotes = `'"`

// Parse reads a path in which * is a key like any other.
func Parse(text string, limits *limit.Limits) (Path, error) {
	if text == "" {
		return Path{}, fault.Invalid("", "the field path is empty")
	}
	marks := strings.Count(text, ".") + strings.Count(text, "[")
	p := Path{text: text, segments: make([]Segment, 0, min(marks, limits.Nesting)+1)}
	for at := 0; at < len(text); {
		segment, err := parseSegment(text, at)
		if err != nil {
			return Path{}, err
		}
		p.segments = append(p.segments, segment)
		at = segment.end
		if err := limits.CheckNesting(len(p.segments)); err != nil {
			return Path{}, err
		}
	}
	p.findPlain()
	return p, nil
}

// Of returns the field path that means a concrete path.
func Of(path document.Path) Path {
	p := Path{text: path.String(), segments: make([]Segment, len(path))}
	for i, segment := range path {
		p.segments[i] = Segment{Segment: segment, end: len(path[:i+1].String())}
	}
	p.findPlain()
	return p
}

func parseSegment(text string, at int) (Segment, error) {
	dotted := text[at] == '.'
	if dotted {
		at++
		if at == 1 || at == len(text) || text[at] == '.' {
			return Segment{}, badPath(text, at-1, "a dot must stand between two keys")
		}
	}
	if text[at] == '[' {
		return parseBrackets(text, at, dotted)
	}
	end := len(text)
	if length := strings.IndexAny(text[at:], ".[]"); length >= 0 {
		end = at + length
	}
	if end < len(text) && text[end] == ']' {
		return Segment{}, badPath(text, end, "] has no [ before it")
	}
	return Segment{Segment: document.Key(strings.Trim(text[at:end], quotes)), end: end}, nil
}

func parseBrackets(text string, open int, dotted bool) (Segment, error) {
	inside, _, closed := strings.Cut(text[open+1:], "]")
	switch {
	case !closed:
		return Segment{}, badPath(text, open, "[ is never closed")
	case inside == "":
		return Segment{}, badPath(text, open, "[] holds no key or index")
	case strings.Contains(inside, "["):
		return Segment{}, badPath(text, open+1+strings.Index(inside, "["), "brackets do not nest")
	}
	segment := Segment{Segment: document.Key(strings.Trim(inside, quotes)), end: open + len(inside) + len("[]")}
	if dotted {
		key, value, isSelector := strings.Cut(inside, "=")
		if !isSelector {
			return Segment{}, badPath(text, open-1, "a dot before [ is only for a selector such as .[name=app]")
		}
		segment.Selector = newSelector(key, value)
	} else if index, err := strconv.ParseUint(inside, 10, 32); err == nil {
		segment.Segment = document.Index(int(index))
	}
	return segment, nil
}

func badPath(text string, at int, cause string) error {
	return fault.Invalid("", "field path %.200q is invalid at character %d: %s", text, at+1, cause)
}

func (p *Path) findPlain() {
	p.plain = make(document.Path, len(p.segments))
	for i, s := range p.segments {
		if s.Wildcard || s.Selector != nil {
			p.plain = nil
			p.plainText = ""
			return
		}
		p.plain[i] = s.Segment
	}
	p.plainText = p.plain.String()
}

// WithWildcards returns the path as Crossplane takes a toFieldPath: if it holds the text [*], every * in it
// is a wildcard.
func (p Path) WithWildcards() Path {
	if !strings.Contains(p.text, "[*]") {
		return p
	}
	p.segments = slices.Clone(p.segments)
	p.wildcards = true
	p.mustExist = len(p.segments)
	for i, s := range p.segments {
		p.segments[i].Wildcard = s.Key == "*" && s.Selector == nil
	}
	p.findPlain()
	return p
}

// String returns the path as it was written.
func (p Path) String() string { return p.text }

// Segments returns the levels of the path. Callers must not change the slice.
func (p *Path) Segments() []Segment { return p.segments }

// Plain returns the one place that the path means in any document, or nil if it has a wildcard or a selector.
func (p *Path) Plain() document.Path { return p.plain }

// StartsAt reports whether the first segment is a key.
func (p *Path) StartsAt(key string) bool { return len(p.segments) > 0 && p.segments[0].Key == key }

// HasWildcard reports whether any segment is one.
func (p *Path) HasWildcard() bool { return p.wildcards }

// Stem returns the levels before the first wildcard, or nil if a selector comes first. With neither it is Plain.
func (p Path) Stem() document.Path {
	if p.plain != nil {
		return p.plain
	}
	var stem document.Path
	for _, s := range p.segments {
		if s.Wildcard {
			break
		}
		if s.Selector != nil {
			return nil
		}
		stem = append(stem, s.Segment)
	}
	return stem
}

// Prefix returns the text of the first n segments.
func (p *Path) Prefix(n int) string {
	if n == 0 {
		return ""
	}
	return p.text[:p.segments[n-1].end]
}
