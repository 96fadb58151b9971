package transform

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The standard fmt parses the format, and hands each verb to an operand of ours. So the syntax is exactly Go's,
// while a verb that does not suit its value is an error and not "%!d(string=x)" in someone's resource name.

// verbsByKind holds the verbs that can print each kind. Numbers convert to suit the verb.
var verbsByKind = map[document.Kind]string{
	document.Null:    "v",
	document.Bool:    "vts",
	document.Integer: "vs" + integerVerbs + floatVerbs,
	document.Float:   "vs" + integerVerbs + floatVerbs,
	document.String:  "vsqxX",
	document.Array:   allVerbs,
	document.Object:  allVerbs,
}

const (
	integerVerbs = "dboOxXcqU"
	floatVerbs   = "eEfFgG"
	allVerbs     = "vst" + integerVerbs + floatVerbs
)

// Format is a checked Go format string. It is safe for concurrent use.
type Format struct {
	text  string
	verbs []verbRecorder // for each value
	// around is the text before, between and after the values, if each verb is a plain %s, as most are.
	around []string
}

// verbRecorder notes the verbs that it is printed with, and prints nothing.
type verbRecorder []rune

func (p *verbRecorder) Format(_ fmt.State, verb rune) {
	if !slices.Contains(*p, verb) {
		*p = append(*p, verb)
	}
}

// neutralize takes each ! out of a format, so that any "%!" in the output is a complaint of fmt's,
// and turns %T and %p, which fmt would answer itself, into a verb that it passes on.
var neutralize = strings.NewReplacer("!", "?", "T", "?", "p", "?")

// CompileFormat checks that a format suits this many values.
func CompileFormat(text string, values int) (*Format, error) {
	f := &Format{text: text, verbs: make([]verbRecorder, values)}
	recorders := make([]any, values)
	for i := range recorders {
		recorders[i] = &f.verbs[i]
	}
	output := fmt.Sprintf(neutralize.Replace(text), recorders...)
	if _, complaint, found := strings.Cut(output, "%!"); found {
		return nil, fault.Invalid("", "the format %.200q %s", text, explainComplaint(complaint, values))
	}
	for _, verb := range slices.Concat(f.verbs...) {
		if !strings.ContainsRune(allVerbs, verb) {
			return nil, fault.Invalid("", "the format %.200q has an unknown verb; write %%%% for a percent sign", text)
		}
	}
	if strings.Count(text, "%") == values && strings.Count(text, "%s") == values {
		f.around = strings.Split(text, "%s")
	}
	return f, nil
}

func explainComplaint(complaint string, values int) string {
	_, reason, _ := strings.Cut(complaint, "(")
	switch {
	case strings.HasPrefix(reason, "EXTRA"):
		return fmt.Sprintf("has too few verbs for %d value(s); %%.0s uses one up without printing it", values)
	case strings.HasPrefix(reason, "MISSING"):
		return fmt.Sprintf("has too many verbs for %d value(s); %%[1]s repeats one, and %%%% is a percent sign", values)
	case strings.HasPrefix(reason, "BADINDEX"):
		return fmt.Sprintf("has an index that is not between 1 and %d", values)
	default:
		return "has a malformed verb, width or precision; write %% for a percent sign"
	}
}

// Takes reports whether the nth value may be of a kind.
func (f *Format) Takes(nth int, kind document.Kind) bool {
	return !slices.ContainsFunc(f.verbs[nth], func(verb rune) bool { return !strings.ContainsRune(verbsByKind[kind], verb) })
}

// Verbs returns the verbs that print the nth value.
func (f *Format) Verbs(nth int) string { return string(f.verbs[nth]) }

// Render formats the values.
func (f *Format) Render(budget *limit.Budget, values ...document.Value) (document.Value, error) {
	if f.around != nil && !slices.ContainsFunc(values, isNoString) {
		return f.join(budget, values)
	}
	p := &printer{budget: budget, size: len(f.text)}
	operands := make([]any, len(values))
	for i, v := range values {
		operands[i] = operand{printer: p, value: v}
	}
	text := fmt.Sprintf(f.text, operands...)
	return document.NewString(text), p.err
}

func isNoString(v document.Value) bool { return v.Kind() != document.String }

func (f *Format) join(budget *limit.Budget, values []document.Value) (document.Value, error) {
	size := len(f.text)
	for _, v := range values {
		size += len(v.Str())
	}
	if err := cmp.Or(budget.WaitForRoom(size), budget.Work(size)); err != nil {
		return document.Value{}, err
	}
	var text strings.Builder
	text.Grow(size)
	for i, v := range values {
		text.WriteString(f.around[i])
		text.WriteString(v.Str())
	}
	text.WriteString(f.around[len(values)])
	return document.NewString(text.String()), nil
}

// Apply formats the input of a string transform.
func (f *Format) Apply(env Env, input document.Value) (document.Value, error) {
	return f.Render(env.Budget, input)
}

// Yields is a string, if the verbs suit the input.
func (f *Format) Yields(input document.Kind) document.KindSet {
	return yieldsIf(f.Takes(0, input), document.String)
}

var plainFormat = &Format{text: "%v"}

// asText is Go's %v, but with no exponents.
func asText(budget *limit.Budget, v document.Value) (string, error) {
	if v.IsSet() && !v.IsContainer() {
		return scalarText(v), nil
	}
	text, err := plainFormat.Render(budget, v)
	return text.Str(), err
}

func scalarText(v document.Value) string {
	switch {
	case hasOwnSpelling(v):
		return v.Spelling()
	case v.IsNumber():
		return v.Decimal()
	default:
		return v.Text()
	}
}

// hasOwnSpelling reports whether YAML spelt a number as no program would, as it does the version 3.10.
func hasOwnSpelling(v document.Value) bool { return v.IsNumber() && v.Spelling() != v.Text() }

func quote(text string) string { return fmt.Sprintf("%.80q", text) }

type operand struct {
	printer *printer
	value   document.Value
}

func (o operand) Format(out fmt.State, verb rune) {
	if o.value.Kind() == document.Null && verb != 'v' {
		o.printer.write(out, "%!"+string(verb)+"(<nil>)")
		return
	}
	o.printer.print(out, verb, o.value)
}

// printer keeps the first error of a rendering, and prints nothing after it.
type printer struct {
	budget *limit.Budget
	size   int
	err    error
}

func (p *printer) refuse(verb rune, v document.Value) {
	if p.err == nil {
		p.err = fault.Failed("%%%c cannot format %s", verb, describe(v))
	}
}

func describe(v document.Value) string {
	if v.Kind() == document.Float {
		return "a number that has a fraction or is too large"
	}
	return v.Kind().String()
}

func (p *printer) print(out fmt.State, verb rune, v document.Value) {
	switch {
	case p.err != nil:
	case v.Kind() == document.Array:
		p.write(out, "[")
		for i, item := range v.Items() {
			if i > 0 {
				p.write(out, " ")
			}
			p.print(out, verb, item)
		}
		p.write(out, "]")
	case v.Kind() == document.Object:
		p.write(out, "map[")
		for i, key := range slices.Sorted(v.Keys()) {
			if i > 0 {
				p.write(out, " ")
			}
			p.print(out, verb, document.NewString(key))
			p.write(out, ":")
			p.print(out, verb, v.Get(key))
		}
		p.write(out, "]")
	default:
		p.printScalar(out, verb, v)
	}
}

// printScalar may overshoot the size limit by one scalar: fmt caps a width and a precision at about a million.
func (p *printer) printScalar(out fmt.State, verb rune, v document.Value) {
	native, nativeVerb, ok := nativeOperand(out, verb, v)
	if !ok {
		p.refuse(verb, v)
		return
	}
	text, isText := native.(string)
	if directive := fmt.FormatString(out, nativeVerb); !isText || directive != "%s" {
		text = fmt.Sprintf(directive, native)
	}
	p.write(out, text)
}

func (p *printer) write(out io.Writer, text string) {
	p.size += len(text)
	if p.err == nil {
		p.err = p.budget.WaitForRoom(p.size)
	}
	if p.err == nil {
		_, _ = io.WriteString(out, text) // fmt's buffer never fails
		p.err = p.budget.Work(len(text))
	}
}

// nativeOperand returns the Go value and verb that print a scalar as the verb means it.
func nativeOperand(flags fmt.State, verb rune, v document.Value) (any, rune, bool) {
	_, hasPrecision := flags.Precision()
	switch {
	case v.Kind() == document.Null:
		return nil, 'v', true
	case !strings.ContainsRune(verbsByKind[v.Kind()], verb):
		return nil, 0, false
	case v.Kind() == document.String:
		return v.Str(), verb, true
	case verb == 's', verb == 'v' && (v.Kind() == document.Float || hasOwnSpelling(v)) && !hasPrecision:
		return scalarText(v), 's', true
	case v.Kind() == document.Bool:
		return v.IsTrue(), verb, true
	case strings.ContainsRune(floatVerbs, verb), verb == 'v' && v.Kind() == document.Float:
		_, err := finite(v.Float())
		return v.Float(), verb, err == nil
	case v.Kind() == document.Integer:
		return v.Int(), verb, true
	default:
		return wholeNumber(verb, v)
	}
}

func wholeNumber(verb rune, v document.Value) (any, rune, bool) {
	if _, err := finite(v.Float()); err != nil {
		return nil, 0, false // which also keeps a million digits from the quadratic parser below
	}
	whole, ok := new(big.Int).SetString(v.Decimal(), 10)
	if ok && whole.IsInt64() {
		return whole.Int64(), verb, true
	}
	return whole, verb, ok && strings.ContainsRune("dboOxX", verb)
}
