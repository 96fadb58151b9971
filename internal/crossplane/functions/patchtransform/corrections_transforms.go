package patchtransform

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine/transform"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const formatDifference = "prints this number or boolean as Go does, such as %!d(float64=3) or 1e+06"

func (r *run) transformDifference(output trace.Output, settings document.Value, input operand) string {
	switch output.Type {
	case "string":
		return r.stringDifference(settings, input)
	case "convert":
		return convertDifference(settings, input, output.Value)
	case "map":
		if output.Value.Kind() == document.Null {
			return "fails where a map gives null"
		}
	case "math":
		isClamp := strings.HasPrefix(settings.Get("type").Str(), "Clamp")
		if isClamp && input.Float() != output.Value.Float() && math.Trunc(input.Float()) == output.Value.Float() {
			return "cuts a number to an integer before it compares, and so does not clamp this one"
		}
		if isClamp && input.Float() >= math.MaxInt64 {
			return "cuts a number to an integer before it compares, which overflows for this one"
		}
	}
	return ""
}

func (r *run) stringDifference(settings document.Value, input operand) string {
	printsDifferently := func(item document.Value) bool {
		return item.IsNumber() && r.formatsDifferently("%v", operand{Value: item, isInt64: input.isInt64})
	}
	var differs bool
	switch settings.Get("type").Str() {
	case "", "Format":
		differs = r.formatsDifferently(settings.Get("fmt").Str(), input)
	case "Join":
		if input.Len() > 0 && len(settings.Dig("join", "separator").Str()) > 1 {
			return "leaves most of a separator this long after the last item"
		}
		differs = slices.ContainsFunc(input.Items(), printsDifferently)
	case "Convert":
		takesText := slices.Contains([]string{"ToUpper", "ToLower", "ToBase64"}, settings.Get("convert").Str())
		differs = takesText && printsDifferently(input.Value)
	default:
		differs = printsDifferently(input.Value)
	}
	if differs {
		return formatDifference
	}
	return ""
}

// formatsDifferently prints scalars both ways. The format has just been run on them, so its output is within the limits.
func (r *run) formatsDifferently(text string, inputs ...operand) bool {
	var values []document.Value
	var natives []any
	for _, input := range inputs {
		if input.IsContainer() || !input.Exists() {
			return false
		}
		values = append(values, input.Value)
		natives = append(natives, input.native())
	}
	format, err := transform.CompileFormat(text, len(values))
	if err != nil {
		return false
	}
	ours, err := format.Render(r.Budget, values...)
	return err == nil && ours.Str() != fmt.Sprintf(text, natives...)
}

func convertDifference(settings document.Value, input operand, output document.Value) string {
	if input.IsContainer() {
		return "cannot convert an object or an array"
	}
	if settings.Get("format").Str() != "quantity" {
		return ""
	}
	if input.isInt64 && input.Kind() == document.Integer {
		return "cannot take an integer as a quantity"
	}
	if input.Kind() != document.String || output.Float() == 0 {
		return ""
	}
	// The transform has parsed this text already, so it is not one of those that take long.
	quantity, err := resource.ParseQuantity(input.Str())
	if err == nil && quantity.AsApproximateFloat64() != output.Float() {
		return "gives this quantity a rounding error, as in 0.7000000000000001 for 700m"
	}
	return ""
}
