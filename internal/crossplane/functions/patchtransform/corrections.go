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
		if entry.Status != trace.Applied || entry.Step.Route == nil || !mayBeCorrected(entry) {
			continue
		}
		if err := r.Budget.Work(0); err != nil {
			return err
		}
		if difference := r.differenceOf(entry, f.classic); difference != "" {
			r.Trace.Diagnostics.Add(fault.Note(fault.NotPortable, entry.Step.Pointer, "Crossplane's result differs here: it %s", difference))
		}
	}
	return nil
}

// mayBeCorrected passes over the usual patch, which copies a value or makes one string of others.
func mayBeCorrected(entry *trace.Entry) bool {
	isPlainCopy := len(entry.Transforms) == 0 && !strings.HasPrefix(entry.Step.Type, "Combine")
	for i := range entry.Reads {
		value := entry.Reads[i].Value
		if isPlainCopy && (isRounded(value) || isEmptyList(value)) || !isPlainCopy && value.Kind() != document.String {
			return true
		}
	}
	return slices.ContainsFunc(entry.Transforms, func(output trace.Output) bool { return output.Value.Kind() != document.String })
}

func isRounded(v document.Value) bool {
	return v.Kind() == document.Integer && (v.Int() > largestExactInteger || v.Int() < -largestExactInteger) && document.NewFloat(v.Float()).Decimal() != v.Decimal()
}

func isEmptyList(v document.Value) bool { return v.Kind() == document.Array && v.Len() == 0 }

// differenceOf says what Crossplane would have done otherwise in a patch, or "". Crossplane 1 runs classic
// Compositions itself, and keeps their integers.
func (r *run) differenceOf(entry *trace.Entry, classic bool) string {
	var inputs []operand
	for _, read := range entry.Reads {
		if !classic && isRounded(read.Value) {
			return "rounds an integer this large"
		}
		inputs = append(inputs, operand{Value: read.Value.Or(read.Default), isInt64: classic})
	}
	if len(inputs) == 0 {
		return ""
	}
	spec := r.specs.of(entry)
	value := inputs[0]
	if format := spec.Dig("combine", "string", "fmt"); format.Exists() {
		if r.formatsOtherwise(format.Str(), inputs...) {
			return formatDifference
		}
		value = operand{Value: document.NewString("")}
	}
	for i, output := range entry.Transforms {
		settings := spec.Get("transforms").Item(i).Get(output.Type)
		if difference := r.transformDifference(output, settings, value); difference != "" {
			return difference
		}
		value = operand{Value: output.Value, isInt64: staysInt64(output, settings, value)}
	}
	appends := strings.Contains(spec.Dig("policy", "toFieldPath").Str(), "Append")
	if appends && isEmptyList(value.Value) && slices.ContainsFunc(entry.Writes, func(w trace.Write) bool { return isEmptyList(w.Before) }) {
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
