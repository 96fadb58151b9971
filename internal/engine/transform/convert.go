package transform

import (
	"math"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

var kindsByName = map[string]document.Kind{
	"string": document.String, "bool": document.Bool, "int": document.Integer, "int64": document.Integer,
	"float64": document.Float, "object": document.Object, "array": document.Array,
}

// conversion is the convert transform.
type conversion struct {
	ToType string `json:"toType"`
	Format string `json:"format"`
	to     document.Kind
}

func compileConvert(_ *limit.Budget, settings document.Value) (Function, error) {
	c := &conversion{Format: "none"}
	err := bind.Struct(settings, c)
	c.to = kindsByName[c.ToType]
	return c, err
}

func (c *conversion) Yields(input document.Kind) document.KindSet {
	isScalar := func(k document.Kind) bool { return document.Bool <= k && k <= document.String }
	switch {
	case input == c.to:
		return document.KindsOf(c.to)
	case c.Format == "quantity":
		return yieldsIf(c.to == document.Float && (input == document.String || input == document.Integer), c.to)
	case c.Format == "json":
		return yieldsIf(input == document.String && !isScalar(c.to), c.to)
	default:
		return yieldsIf(isScalar(input) && isScalar(c.to), c.to)
	}
}

func (c *conversion) Apply(env Env, input document.Value) (document.Value, error) {
	switch {
	case c.Yields(input.Kind()) == 0:
		return document.Value{}, fault.Failed("cannot convert %s to %s with format %s", input.Kind(), c.ToType, c.Format)
	case input.Kind() == c.to:
		return input, nil
	case input.Kind() == document.String:
		return c.parse(env.Budget, input.Str())
	case c.to == document.String:
		return document.NewString(scalarText(input)), nil
	case input.IsTrue():
		return c.fromNumber(document.NewInt(1))
	case input.Kind() == document.Bool:
		return c.fromNumber(document.NewInt(0))
	default:
		return c.fromNumber(input)
	}
}

func (c *conversion) fromNumber(number document.Value) (document.Value, error) {
	switch c.to {
	case document.Bool:
		return document.NewBool(number.Float() == 1), nil
	case document.Float:
		return finite(number.Float())
	}
	whole := math.Trunc(number.Float())
	if whole < math.MinInt64 || whole >= -math.MinInt64 {
		return document.Value{}, fault.Failed("the number does not fit in a 64-bit integer")
	}
	return document.NewInt(int64(whole)), nil
}

func (c *conversion) parse(budget *limit.Budget, text string) (document.Value, error) {
	switch {
	case c.Format == "quantity":
		return parseQuantity(text)
	case c.Format == "json":
		return c.parseJSON(budget, text)
	case c.to == document.Bool:
		if b, err := strconv.ParseBool(text); err == nil {
			return document.NewBool(b), nil
		}
	case c.to == document.Integer:
		if i, err := strconv.ParseInt(text, 10, 64); err == nil {
			return document.NewInt(i), nil
		}
	default:
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return finite(f)
		}
	}
	return document.Value{}, fault.Failed("the string cannot be read as %s", c.ToType).WithDetail(quote(text))
}

func (c *conversion) parseJSON(budget *limit.Budget, text string) (document.Value, error) {
	v, err := document.Reader{Limits: budget.Limits}.LenientJSON(text)
	switch {
	case err != nil && fault.From(err).Code == fault.MalformedBody:
		return v, fault.Failed("the string is not JSON").WithDetail(err.Error())
	case err == nil && v.Kind() != c.to && v.Kind() != document.Null:
		return v, fault.Failed("the JSON holds %s, not %s", v.Kind(), c.to)
	default:
		return v, err
	}
}

func parseQuantity(text string) (document.Value, error) {
	// The library works out 10^exponent in full, and reads the exponent into 32 bits. No float64 needs more than this.
	const longest = 1000
	const largestExponent = 2000
	exponent, _ := strconv.ParseInt(text[strings.LastIndexAny(text, "eE")+1:], 10, 64)
	if len(text) > longest || strings.ContainsAny(text, "eE") && (exponent > largestExponent || exponent < -largestExponent) {
		return document.Value{}, fault.Failed("the quantity is out of range").WithDetail(quote(text))
	}
	quantity, err := resource.ParseQuantity(text)
	if err != nil {
		return document.Value{}, fault.Failed("the string is not a quantity such as 500m or 2Gi").WithDetail(quote(text))
	}
	f, _ := strconv.ParseFloat(quantity.AsDec().String(), 64) // out of range gives an infinity
	return finite(f)
}
