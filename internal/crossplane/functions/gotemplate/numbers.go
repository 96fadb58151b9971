package gotemplate

import (
	"math"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// asDoubles rounds and spells numbers as protobuf's doubles do.
func asDoubles(v document.Value) document.Value {
	const exactDigits = 15
	switch {
	case v.Kind() == document.Object:
		return v.EditMembers(func(_ string, child document.Value) document.Value { return asDoubles(child) })
	case v.Kind() == document.Array:
		return v.EditItems(func(_ int, child document.Value) document.Value { return asDoubles(child) })
	case !v.IsNumber(), v.Kind() == document.Integer && len(v.Text()) <= exactDigits, math.IsInf(v.Float(), 0):
		return v
	}
	double := document.NewFloat(v.Float())
	if whole, err := strconv.ParseInt(double.Text(), 10, 64); err == nil {
		return document.NewInt(whole)
	}
	return double
}
