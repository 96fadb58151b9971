package transform

import (
	"cmp"
	"math"
	"math/big"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// arithmetic is the math transform.
type arithmetic struct {
	Type     string `json:"type"`
	Multiply *int64 `json:"multiply" validate:"required_if=Type Multiply"`
	ClampMin *int64 `json:"clampMin" validate:"required_if=Type ClampMin"`
	ClampMax *int64 `json:"clampMax" validate:"required_if=Type ClampMax"`
}

func compileMath(_ *limit.Budget, settings document.Value) (Function, error) {
	a := &arithmetic{Type: "Multiply"}
	return a, bind.Struct(settings, a)
}

func (a *arithmetic) Apply(_ Env, input document.Value) (document.Value, error) {
	switch {
	case !input.IsNumber():
		return document.Value{}, wrongKind("a number", input)
	case a.Type == "Multiply":
		return multiply(input, *a.Multiply)
	case a.Type == "ClampMin" && compare(input, *a.ClampMin) < 0:
		return document.NewInt(*a.ClampMin), nil
	case a.Type == "ClampMax" && compare(input, *a.ClampMax) > 0:
		return document.NewInt(*a.ClampMax), nil
	default:
		return input, nil
	}
}

func multiply(input document.Value, factor int64) (document.Value, error) {
	if input.Kind() == document.Float {
		return finite(input.Float() * float64(factor))
	}
	n := input.Int()
	product := n * factor
	if n != 0 && (product/n != factor || n == -1 && factor == math.MinInt64) {
		return document.Value{}, fault.Failed("the product does not fit in a 64-bit integer")
	}
	return document.NewInt(product), nil
}

func compare(number document.Value, bound int64) int {
	if number.Kind() == document.Integer {
		return cmp.Compare(number.Int(), bound)
	}
	return big.NewFloat(number.Float()).Cmp(new(big.Float).SetInt64(bound))
}

func (a *arithmetic) Yields(input document.Kind) document.KindSet {
	return yieldsIf(input == document.Integer || input == document.Float, input, document.Integer)
}
