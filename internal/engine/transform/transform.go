// Package transform holds the functions that a value passes through between a read and a write.
// Each type of transform is one file, and one line in compilers.
package transform

import (
	"math"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// compilers take the settings that stand under the transform's own name.
var compilers = map[string]func(*limit.Budget, document.Value) (Function, error){
	"cel":     compileCEL,
	"convert": compileConvert,
	"map":     compileMap,
	"match":   compileMatch,
	"math":    compileMath,
	"string":  compileString,
}

// Transform is a compiled transform. It is safe for concurrent use.
type Transform struct {
	Type string
	Function
	// DefaultsKind is set for a string or math transform whose settings leave their own type out.
	DefaultsKind bool
}

// Function is what a transform does.
type Function interface {
	// Apply returns the output for an input. Its errors quote neither, except in their detail.
	Apply(env Env, input document.Value) (document.Value, error)
	// Yields returns the kinds that an input of one kind can become: none if it always fails.
	Yields(input document.Kind) document.KindSet
}

// Env is what a transform may use beside its input.
type Env struct {
	Budget    *limit.Budget
	Documents cel.Documents
}

// Compile takes one item of a step's transforms. Pointers in faults are relative to it.
func Compile(budget *limit.Budget, spec document.Value) (Transform, error) {
	name := spec.Get("type").Str()
	compile, known := compilers[name]
	if !known {
		return Transform{}, fault.Invalid("/type", "unknown transform type %.80q", name)
	}
	settings := spec.Get(name)
	if !settings.IsSet() {
		return Transform{}, fault.Invalid("/"+name, "%s is required when type is %s", name, name)
	}
	function, err := compile(budget, settings)
	defaultsKind := (name == "string" || name == "math") && !settings.Get("type").Exists()
	return Transform{Type: name, Function: function, DefaultsKind: defaultsKind}, fault.Under("/"+name, err)
}

func wrongKind(wanted string, input document.Value) error {
	return fault.Failed("the input must be %s, not %s", wanted, input.Kind())
}

func finite(f float64) (document.Value, error) {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return document.Value{}, fault.Failed("the result is not a finite number")
	}
	return document.NewFloat(f), nil
}

// yieldsIf returns the kinds if the input is accepted, and otherwise none.
func yieldsIf(accepted bool, kinds ...document.Kind) document.KindSet {
	if !accepted {
		return 0
	}
	return document.KindsOf(kinds...)
}
