package pattern

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Past this many steps, a search is fed by a reader that can stop it.
const uninterruptedSteps = 1 << 21

// Matches reports whether the pattern matches anywhere in text.
func (p *Pattern) Matches(budget *limit.Budget, text string) (bool, error) {
	steps := p.Steps(text)
	if steps > uninterruptedSteps {
		bounds, err := p.findMetered(budget, text)
		return bounds != nil, err
	}
	if err := budget.Work(steps); err != nil {
		return false, err
	}
	return p.compiled.MatchString(text), nil
}

// Find returns the leftmost match and its groups, or nil. A group that took no part is "".
func (p *Pattern) Find(budget *limit.Budget, text string) ([]string, error) {
	steps := p.Steps(text)
	if steps <= uninterruptedSteps {
		if err := budget.Work(steps); err != nil {
			return nil, err
		}
		return p.compiled.FindStringSubmatch(text), nil
	}
	bounds, err := p.findMetered(budget, text)
	if bounds == nil {
		return nil, err
	}
	groups := make([]string, len(bounds)/2)
	for i := range groups {
		if start := bounds[2*i]; start >= 0 {
			groups[i] = text[start:bounds[2*i+1]]
		}
	}
	return groups, nil
}

// FindAll returns what regexp's FindAllStringSubmatchIndex does: the bounds of up to most matches and their groups,
// or of all if most is negative.
func (p *Pattern) FindAll(budget *limit.Budget, text string, most int) ([][]int, error) {
	if most < 0 || most > len(text) {
		most = len(text) + 1
	}
	// Each search may read to the end of the text, as one for a*b|a does.
	steps := limit.Product(p.Steps(text), most, 1+p.Groups())
	if steps > uninterruptedSteps {
		return p.findAllMetered(budget, text, most)
	}
	if err := budget.Work(p.Steps(text)); err != nil {
		return nil, err
	}
	matches := p.compiled.FindAllStringSubmatchIndex(text, most)
	return matches, budget.Work(p.Steps(text) * len(matches))
}

// Expand appends template with $1 and ${name} replaced by the groups of a match in text, as regexp's ExpandString does.
// The result may hold the whole match for each $ of the template, which the caller must price.
func (p *Pattern) Expand(dst []byte, template, text string, match []int) []byte {
	return p.compiled.ExpandString(dst, template, text, match)
}

func (p *Pattern) findAllMetered(budget *limit.Budget, text string, most int) ([][]int, error) {
	later, err := p.afterFirstRune(budget)
	if err != nil {
		return nil, err
	}
	defer budget.Release(later.bytes)

	var matches [][]int
	previousEnd := -1
	for from := 0; from <= len(text) && len(matches) < most; {
		bounds, err := p.findFrom(budget, later, text, from)
		if bounds == nil {
			return matches, err
		}
		end := bounds[1]
		if end > from || end != previousEnd { // an empty match right after another does not count
			matches = append(matches, bounds)
		}
		if err := budget.CheckItems(len(matches) * len(bounds)); err != nil {
			return nil, err
		}
		if end == from {
			_, width := utf8.DecodeRuneInString(text[from:])
			from += max(width, 1)
		} else {
			from = end
		}
		previousEnd = end
	}
	return matches, nil
}

// afterFirstRune returns a pattern that skips one rune and then finds p as its first group. The library cannot start
// in the middle of a text, and ^ and \b must see what comes before.
func (p *Pattern) afterFirstRune(budget *limit.Budget) (*Pattern, error) {
	opening := `\A(?s:..*?)(` + p.String()
	later, err := Compile(budget, opening+")")
	if err != nil && strings.Contains(opening, `\Q`) {
		return Compile(budget, opening+`\E)`)
	}
	return later, err
}

func (p *Pattern) findFrom(budget *limit.Budget, later *Pattern, text string, from int) ([]int, error) {
	if from == 0 {
		return p.findMetered(budget, text)
	}
	_, width := utf8.DecodeLastRuneInString(text[:from])
	start := from - width
	bounds, err := later.findMetered(budget, text[start:])
	if bounds == nil {
		return nil, err
	}
	bounds = bounds[2:]
	for i, offset := range bounds {
		if offset >= 0 {
			bounds[i] = start + offset
		}
	}
	return bounds, nil
}

func (p *Pattern) findMetered(budget *limit.Budget, text string) ([]int, error) {
	reader := &meteredReader{text: strings.NewReader(text), budget: budget, stepsPerRune: p.instructions}
	bounds := p.compiled.FindReaderSubmatchIndex(reader)
	if err := budget.Err(); err != nil {
		return nil, err
	}
	return bounds, nil
}

// meteredReader ends the text early once the request's time is up.
type meteredReader struct {
	text         *strings.Reader
	budget       *limit.Budget
	stepsPerRune int
}

func (r *meteredReader) ReadRune() (rune, int, error) {
	if r.budget.Work(r.stepsPerRune) != nil {
		return 0, 0, io.EOF
	}
	return r.text.ReadRune()
}
