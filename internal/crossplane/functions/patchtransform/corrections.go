package patchtransform

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Patchbay corrects some results of the real function. A render predicts a cluster, so it says where that showed.

// largestExactInteger is the last integer up to which a float64 holds them all.
const largestExactInteger = 1 << 53

// patchSpecs finds patches as they are written.
type patchSpecs struct {
	input   document.Value
	pointer string
}

func (s patchSpecs) of(step *trace.Step) document.Value {
	return s.input.At(s.input.PathTo(strings.TrimPrefix(step.Pointer, s.pointer)))
}

// operand is a value on its way through a patch. The real function holds a number as a float64, unless it
// has been made an integer.
type operand struct {
	document.Value
	isInt64 bool
}

func (o operand) native() any {
	switch {
	case o.isInt64 && o.Kind() == document.Integer:
		return o.Int()
	case o.IsNumber():
		return o.Float()
	case o.Kind() == document.Bool:
		return o.IsTrue()
	case o.Kind() == document.Null:
		return nil
	default:
		return o.Str()
	}
}

func (r *run) noteCorrection(flow engine.Flow) error {
	size := 0
	for _, input := range flow.Inputs {
		size += input.Size()
	}
	if err := r.Budget.Work(size); err != nil {
		return err
	}
	if difference := r.differenceOf(&flow); difference != "" {
		r.Trace.Diagnostics.Add(fault.Note(fault.NotPortable, flow.Step.Pointer, "Crossplane's result differs here: it %s", difference))
	}
	return r.Budget.Err()
}

const roundingDifference = "rounds an integer past 2^53"

// differenceOf says what Crossplane would have done differently in a patch, or "". Crossplane 1 runs classic
// Compositions itself, and keeps their integers.
func (r *run) differenceOf(flow *engine.Flow) string {
	if !r.classic && slices.ContainsFunc(flow.Inputs, holdsRounded) {
		return roundingDifference
	}
	if flow.Step.Route.Output.Plain() == nil && hasOddKey(&flow.Writes) {
		return "cannot expand a wildcard over a key that is empty, is *, or has brackets or quotes"
	}
	value := operand{Value: flow.Inputs[0], isInt64: r.classic}
	if strings.HasPrefix(flow.Step.Type, "Combine") {
		if r.combinesDifferently(flow) {
			return formatDifference
		}
		value = operand{Value: document.NewString("")}
	}
	for i, output := range flow.Outputs {
		if value.Kind() == document.String && output.Value.Kind() == document.String {
			value = operand{Value: output.Value}
			continue // the usual transform, which no correction touches
		}
		settings := r.specs.of(flow.Step).Get("transforms").Item(i).Get(output.Type)
		if difference := r.transformDifference(output, settings, value); difference != "" {
			return difference
		}
		value = operand{Value: output.Value, isInt64: staysInt64(output, settings, value)}
		staysExact := value.isInt64 && (r.classic || i < len(flow.Outputs)-1) // a response holds only floats
		if !staysExact && holdsRounded(value.Value) {
			return roundingDifference
		}
	}
	return r.appendDifference(flow, value.Value)
}

// holdsRounded reports whether a value holds an integer that a float64 cannot.
func holdsRounded(v document.Value) bool {
	return (!v.IsContainer() || hasLongNumber(v.SourceJSON())) && v.Holds(isRounded)
}

func isRounded(v document.Value) bool {
	isLarge := v.Int() > largestExactInteger || v.Int() < -largestExactInteger
	return isLarge && document.NewFloat(v.Float()).Decimal() != v.Decimal()
}

// hasLongNumber spares most containers from being opened.
func hasLongNumber(text string) bool {
	const digitsOfLargestExact = 16
	digits := 0
	for i := range len(text) {
		digits++
		if text[i] < '0' || text[i] > '9' {
			digits = 0
		}
		if digits == digitsOfLargestExact {
			return true
		}
	}
	return false
}

func hasOddKey(writes *engine.Writes) bool {
	isOdd := func(s document.Segment) bool {
		isPlain := s.Key != "" && s.Key != "*" && !strings.ContainsAny(s.Key, "[]") && strings.Trim(s.Key, `'"`) == s.Key
		return !s.IsIndex() && !isPlain
	}
	for _, write := range writes.All() {
		if slices.ContainsFunc(write.Path, isOdd) {
			return true
		}
	}
	return false
}

func (r *run) combinesDifferently(flow *engine.Flow) bool {
	if !slices.ContainsFunc(flow.Inputs, func(input document.Value) bool { return input.Kind() != document.String }) {
		return false
	}
	inputs := make([]operand, len(flow.Inputs))
	for i, input := range flow.Inputs {
		inputs[i] = operand{Value: input, isInt64: r.classic}
	}
	return r.formatsDifferently(r.specs.of(flow.Step).Dig("combine", "string", "fmt").Str(), inputs...)
}

func (r *run) appendDifference(flow *engine.Flow, value document.Value) string {
	if !isEmptyList(value) || !strings.Contains(r.specs.of(flow.Step).Dig("policy", "toFieldPath").Str(), "Append") {
		return ""
	}
	for _, write := range flow.Writes.All() {
		if isEmptyList(write.Before) {
			return "writes null where an empty list is appended to another"
		}
	}
	return ""
}

func isEmptyList(v document.Value) bool { return v.Kind() == document.Array && v.Len() == 0 }

func staysInt64(output trace.Output, settings document.Value, input operand) bool {
	switch output.Type {
	case "convert":
		return strings.HasPrefix(settings.Get("toType").Str(), "int")
	case "math":
		wasClamped := strings.HasPrefix(settings.Get("type").Str(), "Clamp") && !document.Equal(input.Value, output.Value)
		return input.isInt64 || wasClamped
	default:
		return false
	}
}
