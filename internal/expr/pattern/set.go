package pattern

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Set holds the patterns of one schema or expression, which tends to repeat them. The zero value is empty.
// Goroutines may share a set that no longer grows.
type Set struct {
	byText map[string]*Pattern
	bytes  int
}

// Compile compiles an expression, unless the set has it.
func (s *Set) Compile(budget *limit.Budget, expression string) (*Pattern, error) {
	if known := s.Get(expression); known != nil {
		return known, nil
	}
	expression = strings.Clone(expression) // or the set would keep a whole request alive
	compiled, err := Compile(budget, expression)
	if err != nil {
		return nil, err
	}
	if s.byText == nil {
		s.byText = map[string]*Pattern{}
	}
	s.byText[expression] = compiled
	s.bytes += compiled.Bytes()
	return compiled, nil
}

// Get returns the pattern of an expression, or nil if the set lacks it.
func (s *Set) Get(expression string) *Pattern { return s.byText[expression] }

// Bytes is about how much memory the patterns keep.
func (s *Set) Bytes() int { return s.bytes }

// FromJavaScript respells \u00e9, which a schema's pattern may hold, as Go's \x{00e9}.
func FromJavaScript(expression string) string {
	const escapeLength = len(`\u0000`)
	var out strings.Builder
	for rest := expression; rest != ""; {
		switch {
		case strings.HasPrefix(rest, `\u`) && len(rest) >= escapeLength:
			out.WriteString(`\x{` + rest[2:escapeLength] + `}`)
			rest = rest[escapeLength:]
		case strings.HasPrefix(rest, `\\`):
			out.WriteString(`\\`)
			rest = rest[2:]
		default:
			out.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	return out.String()
}
