package patchtransform

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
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

func (s patchSpecs) of(entry *trace.Entry) document.Value {
	tokens, _ := document.SplitPointer(strings.TrimPrefix(entry.Step.Pointer, s.pointer))
	return s.input.At(s.input.PathOf(tokens))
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

func (r *run) noteCorrections(f *Function, entries []trace.Entry) error {
	for i := range entries {
		entry := &entries[i]
		if entry.Status != trace.Applied || entry.Step.Route == nil || len(entry.Reads) == 0 {
			continue
		}
		size := 0
		for j := range entry.Reads {
			size += entry.Reads[j].Value.Size()
		}
		if err := r.Budget.Work(size); err != nil {
			return err
		}
		if difference := r.differenceOf(entry, f.classic); difference != "" {
			r.Trace.Diagnostics.Add(fault.Note(fault.NotPortable, entry.Step.Pointer, "Crossplane's result differs here: it %s", difference))
		}
	}
	return r.refusal
}

const roundingDifference = "rounds an integer past 2^53"

// differenceOf says what Crossplane would have done differently in a patch, or "". Crossplane 1 runs classic
// Compositions itself, and keeps their integers.
func (r *run) differenceOf(entry *trace.Entry, classic bool) string {
	if !classic && slices.ContainsFunc(entry.Reads, func(read trace.Read) bool { return isRounded(read.Value) }) {
		return roundingDifference
	}
	if entry.Step.Route.Output.Plain() == nil && slices.ContainsFunc(entry.Writes, hasOddKey) {
		return "cannot expand a wildcard over a key that is empty, is *, or has brackets or quotes"
	}
	value := operand{Value: entry.Reads[0].Value.Or(entry.Reads[0].Default), isInt64: classic}
	if strings.HasPrefix(entry.Step.Type, "Combine") {
		if r.combinesDifferently(entry, classic) {
			return formatDifference
		}
		value = operand{Value: document.NewString("")}
	}
	for i, output := range entry.Transforms {
		if value.Kind() == document.String && output.Value.Kind() == document.String {
			value = operand{Value: output.Value}
			continue // the usual transform, which no correction touches
		}
		settings := r.specs.of(entry).Get("transforms").Item(i).Get(output.Type)
		if difference := r.transformDifference(output, settings, value); difference != "" {
			return difference
		}
		value = operand{Value: output.Value, isInt64: staysInt64(output, settings, value)}
		staysExact := value.isInt64 && (classic || i < len(entry.Transforms)-1) // a response holds only floats
		if !staysExact && isRounded(value.Value) {
			return roundingDifference
		}
	}
	return r.appendDifference(entry, value.Value)
}

// isRounded reports whether a value holds an integer that a float64 cannot.
func isRounded(v document.Value) bool {
	if v.Kind() == document.Integer {
		isLarge := v.Int() > largestExactInteger || v.Int() < -largestExactInteger
		return isLarge && document.NewFloat(v.Float()).Decimal() != v.Decimal()
	}
	return v.IsContainer() && hasLongNumber(v.SourceJSON()) && holdsRounded(v)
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

func holdsRounded(v document.Value) bool {
	if !v.IsContainer() {
		return isRounded(v)
	}
	for _, value := range v.Members() {
		if holdsRounded(value) {
			return true
		}
	}
	return slices.ContainsFunc(v.Items(), holdsRounded)
}

func hasOddKey(write trace.Write) bool {
	return slices.ContainsFunc(write.Path, func(s document.Segment) bool {
		isPlain := s.Key != "" && s.Key != "*" && !strings.ContainsAny(s.Key, "[]") && strings.Trim(s.Key, `'"`) == s.Key
		return !s.IsIndex() && !isPlain
	})
}

func (r *run) combinesDifferently(entry *trace.Entry, classic bool) bool {
	if !slices.ContainsFunc(entry.Reads, func(read trace.Read) bool { return read.Value.Kind() != document.String }) {
		return false
	}
	inputs := make([]operand, len(entry.Reads))
	for i, read := range entry.Reads {
		inputs[i] = operand{Value: read.Value.Or(read.Default), isInt64: classic}
	}
	return r.formatsDifferently(r.specs.of(entry).Dig("combine", "string", "fmt").Str(), inputs...)
}

func (r *run) appendDifference(entry *trace.Entry, value document.Value) string {
	if value.Kind() != document.Array || len(entry.Writes) == 0 || entry.Writes[0].Before.Kind() != document.Array {
		return ""
	}
	bothEmpty := value.Len() == 0 && entry.Writes[0].Before.Len() == 0
	if bothEmpty && strings.Contains(r.specs.of(entry).Dig("policy", "toFieldPath").Str(), "Append") {
		return "writes null where an empty list is appended to another"
	}
	return ""
}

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
