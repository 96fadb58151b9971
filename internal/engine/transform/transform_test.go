package transform_test

import (
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
)

// What each transform gives is in the handlers' case files. Lint relies on Yields, which must never rule that out.
func TestYieldsForeseesEveryOutput(t *testing.T) {
	specs := documenttest.Parse(t, `
- {type: map, map: {"1": 2, "true": [x]}}
- {type: match, match: {patterns: [{literal: "1", result: 1.5}], fallbackTo: Input}}
- {type: match, match: {patterns: [{type: regexp, regexp: ^t, result: true}]}}
- {type: math, math: {multiply: 2}}
- {type: math, math: {type: ClampMin, clampMin: 2}}
- {type: string, string: {fmt: "%d"}}
- {type: string, string: {type: Join, join: {separator: ","}}}
- {type: string, string: {type: Convert, convert: ToSha1}}
- {type: convert, convert: {toType: bool}}
- {type: convert, convert: {toType: int}}
- {type: convert, convert: {toType: string}}
- {type: convert, convert: {toType: float64, format: quantity}}
- {type: convert, convert: {toType: array, format: json}}
- {type: cel, cel: {expression: "[value]"}}
- {type: cel, cel: {expression: "double(value)"}}`)
	inputs := documenttest.Parse(t, `[null, true, 1, 0.5, "1", "true", "[1]", [1], {a: 1}]`)
	for _, spec := range specs.Items() {
		compiled, err := transform.Compile(documenttest.Budget(), spec)
		if err != nil {
			t.Fatalf("%s: %v", spec, err)
		}
		var outputs document.KindSet
		for _, input := range inputs.Items() {
			if output, err := compiled.Apply(transform.Env{Budget: documenttest.Budget()}, input); err == nil && !compiled.PrintsNull(input) {
				outputs |= document.KindsOf(output.Kind())
				if foreseen := compiled.Yields(input.Kind()); !foreseen.Has(output.Kind()) {
					t.Errorf("%s makes %s of %s, but yields only %q", spec, output, input, foreseen)
				}
			}
		}
		if outputs == 0 {
			t.Errorf("%s took none of the inputs", spec)
		}
	}
}
