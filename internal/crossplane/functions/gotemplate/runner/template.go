// Package runner runs Go templates with the functions of function-go-templating, within a request's budget.
//
// Templates are parsed by the standard library and evaluated here, because text/template cannot be interrupted,
// dies of a dict that holds itself, and does not tell which action printed what. A property test holds the two
// to the same results. A template reaches no file, environment variable or network.
package runner

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// mainName is what function-go-templating calls its template, which a template can use to include itself.
const mainName = "manifests"

// MissingKey is text/template's option of that name: what a field that is not there gives.
type MissingKey uint8

// The choices.
const (
	MissingIsNoValue MissingKey = iota
	MissingIsZero
	MissingIsError
)

// Syntax says how to read a template. The zero value is text/template's default.
type Syntax struct {
	Left, Right string
	MissingKey  MissingKey
}

// Template is a parsed template. It is safe for concurrent use.
type Template struct {
	text        string
	lineStarts  []int
	trees       map[string]*parse.Tree
	missingKey  MissingKey
	literals    map[string]bool     // its string constants
	fields      map[string]bool     // the field names that it spells out
	branches    []*parse.BranchNode // in the order of the text
	arms        func() []Arm
	patterns    pattern.Set // its constant regexps
	changesData bool        // it calls one of the changers
}

// Parse reads a template, and charges the budget with the memory that it keeps.
// A syntax error is a fault.Invalid with a line.
func Parse(budget *limit.Budget, text string, syntax Syntax) (*Template, error) {
	words := countWords(text)
	if err := chargeParse(budget, text, words, syntax); err != nil {
		return nil, err
	}
	trees, err := parse.Parse(mainName, text, syntax.Left, syntax.Right, functionNames())
	if err != nil {
		return nil, syntaxError(err)
	}
	t := &Template{
		text:       text,
		lineStarts: lineStarts(text),
		trees:      trees,
		missingKey: syntax.MissingKey,
		literals:   map[string]bool{},
		fields:     map[string]bool{},
	}
	t.arms = sync.OnceValue(t.listArms)
	nodes, err := t.index(budget)
	// Most words of most templates turn out to be plain text.
	budget.Release(max(words-nodes, 0) * limit.TemplateWord.Kept)
	return t, err
}

// chargeParse prices the parser, which cannot be interrupted.
func chargeParse(budget *limit.Budget, text string, words int, syntax Syntax) error {
	if err := budget.Keep(len(text)); err != nil {
		return err
	}
	if err := budget.Charge(limit.TemplateWord, words); err != nil {
		return err
	}
	if err := budget.Charge(limit.TemplateAction, strings.Count(text, cmp.Or(syntax.Left, "{{"))); err != nil {
		return err
	}
	// Every declaration and assignment has an =, and declares at most two variables.
	pairs := limit.Product(2*strings.Count(text, "="), strings.Count(text, "$"))
	return budget.Charge(limit.TemplateVariablePair, pairs/2)
}

// countWords counts the places where the parser could start a node, if all of the text were inside an action.
func countWords(text string) int {
	count := 0
	previous := byte(' ')
	for i := range len(text) {
		c := text[i]
		afterSpace := previous <= ' ' && c > ' '
		if afterSpace || c == '(' || c == '|' || c == '.' || c == '$' || c == '\n' {
			count++
		}
		previous = c
	}
	return count
}

var (
	errorPrefix     = regexp.MustCompile(`^template: ` + mainName + `:(\d+): `)
	errorStart      = regexp.MustCompile(` started at ` + mainName + `:(\d+)$`)
	unknownFunction = regexp.MustCompile(`^function "(\w+)" not defined$`)
)

// syntaxError takes the line out of the parser's message, which is the only place that has it.
func syntaxError(err error) error {
	message := err.Error()
	line := 0
	for _, place := range []*regexp.Regexp{errorPrefix, errorStart} {
		if match := place.FindStringSubmatch(message); match != nil {
			line, _ = strconv.Atoi(match[1])
			message = place.ReplaceAllString(message, "")
		}
	}
	if match := unknownFunction.FindStringSubmatch(message); match != nil {
		message += adviceOnFunction(match[1])
	}
	if message == "bad character U+002D '-'" {
		message = `a field name cannot hold a hyphen; read such a key with index, as in (index .observed.resources "my-name")`
	}
	if message == "unexpected EOF" {
		message = "the text ends inside an if, range, with or define; is an end missing?"
	}
	invalid := fault.Invalid("", "the template does not parse: %.300s", message)
	invalid.Faults[0].Line = line
	return invalid
}

func adviceOnFunction(name string) string {
	switch name {
	case "required", "tpl", "lookup", "toToml", "fromYamlArray", "fromJsonArray":
		return "; Helm has it, but function-go-templating does not"
	case "env", "expandenv":
		return "; function-go-templating leaves it out of sprig"
	default:
		return spelling.Hint(name, slices.Values(slices.Sorted(maps.Keys(functions()))))
	}
}

func lineStarts(text string) []int {
	starts := make([]int, 0, strings.Count(text, "\n")+1)
	offset := 0
	for line := range strings.SplitAfterSeq(text, "\n") {
		starts = append(starts, offset)
		offset += len(line)
	}
	return starts
}

// Line returns the line, from 1, that holds a byte of the template's text.
func (t *Template) Line(offset int) int { return sort.SearchInts(t.lineStarts, offset+1) }

// LineText returns a line of the template.
func (t *Template) LineText(line int) string {
	text, _, _ := strings.Cut(t.text[t.lineStarts[line-1]:], "\n")
	return text
}

// Names reports whether the template spells out a name, as a field or as a string.
func (t *Template) Names(name string) bool { return t.fields[name] || t.literals[name] }

func (t *Template) defined(name string) (*parse.Tree, error) {
	tree := t.trees[name]
	if tree == nil {
		return nil, failure("no template of that name is defined%s", spelling.Hint(name, slices.Values(slices.Sorted(maps.Keys(t.trees)))))
	}
	return tree, nil
}
