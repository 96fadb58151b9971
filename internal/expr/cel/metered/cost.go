package metered

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

// cost is what a call may take, known from its arguments alone. It stops counting soon after most.
func cost(function string, args []ref.Val, most int) int {
	total := 1
	for _, arg := range walkedArguments(function, args) {
		total += Weigh(arg, most)
	}
	switch function {
	case "lists.range":
		count, _ := args[0].(types.Int)
		return total + limit.Product(limit.CELUnitsPerNewItem, int(count))
	case "distinct":
		return limit.Product(total, 1+Length(args[0])/2)
	case "sort", "@sortByAssociatedKeys":
		return limit.Product(total, 1+bits.Len(uint(Length(args[0]))))
	case "sets.contains", "sets.intersects", "sets.equivalent":
		return limit.Product(total, 1+min(Length(args[0]), Length(args[1])))
	case "indexOf", "lastIndexOf": // the library's search is quadratic at worst
		return limit.Product(total, 1+textUnits(args[len(args)-1])+textUnits(args[1]))
	case "split":
		return total + strings.Count(Text(args[0]), Text(args[1]))
	case "fromYAML":
		return total + limit.CELUnitsPerYAMLByte*len(Text(args[0]))
	case "quantity", "isQuantity":
		digits := countDigits(Text(args[0]))
		return total + limit.Product(digits, digits)/limit.CELDigitPairsPerUnit
	default:
		return total + textBuilt(function, args)/limit.CELBytesPerUnit
	}
}

// countDigits bounds the digits of a quantity with its exponent spelt out, as the library does.
func countDigits(quantity string) int {
	mark := strings.LastIndexAny(quantity, "eE")
	if mark < 0 {
		return len(quantity)
	}
	exponent, _ := strconv.ParseUint(strings.TrimLeft(quantity[mark+1:], "+-"), 10, 31) // it saturates
	return len(quantity) + int(exponent)
}

// walkedArguments leaves out the containers that a function only looks at the top of.
func walkedArguments(function string, args []ref.Val) []ref.Val {
	switch function {
	case "size":
		if _, isText := args[0].(types.String); !isText {
			return nil
		}
	case "type", "dyn", "hasValue", "value", "first", "last", "optional.of", "optional.ofNonZeroValue":
		return nil
	case operators.Equals, operators.NotEquals:
		if args[0].Type() != args[1].Type() {
			return nil
		}
	case operators.In:
		if _, isMap := args[1].(traits.Mapper); isMap {
			return args[:1]
		}
	case operators.Add, "cel.@mapInsert":
		switch args[0].(type) {
		case traits.MutableLister, traits.MutableMapper: // a loop's result so far
			return args[1:]
		}
	}
	return args
}

// textBuilt is an upper bound on the string that a function makes, for those that make more than they take.
func textBuilt(function string, args []ref.Val) int {
	first := Text(args[0])
	switch {
	case function == operators.Add:
		return len(first) + len(Text(args[1]))
	case function == "replace":
		matches := strings.Count(first, Text(args[1]))
		if most, limited := args[len(args)-1].(types.Int); limited && most >= 0 {
			matches = min(matches, int(most))
		}
		return len(first) + matches*len(Text(args[2]))
	case function == "join" && len(args) == 2:
		return Length(args[0]) * len(Text(args[1]))
	case function == "format":
		return formattedNumbers(first)
	default:
		return 0
	}
}

// formattedNumbers is the most text that the clauses of a format can make of numbers.
func formattedNumbers(format string) int {
	const widestNumber = 410
	total := strings.Count(format, "%") * widestNumber
	_, clauses, _ := strings.Cut(format, "%.")
	for rest := range strings.SplitSeq(clauses, "%.") {
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		precision, _ := strconv.ParseUint(digits, 10, 31) // it saturates
		total += int(precision)
	}
	return total
}

// Weighed is a list or map that knows the cost of going through it.
type Weighed interface {
	Weight(most int) int
}

// Weigh is the cost of going through all of a value. It stops counting soon after most.
func Weigh(v ref.Val, most int) int {
	switch v := v.(type) {
	case nil, types.Bool, types.Int, types.Uint, types.Double, types.Null, types.Duration, types.Timestamp, *types.Type:
		return 0
	case types.String:
		return textUnits(v)
	case types.Bytes:
		return len(v) / limit.CELBytesPerUnit
	case Weighed:
		return v.Weight(most)
	case *types.Optional:
		if !v.HasValue() {
			return 0
		}
		return Weigh(v.GetValue(), most)
	case traits.Iterable:
		return WeighItems(v, most)
	default:
		return limit.CELUnitsPerOpaqueValue
	}
}

// WeighItems is the cost of going through the items of a list, or the keys and values of a map.
func WeighItems(container traits.Iterable, most int) int {
	mapper, isMap := container.(traits.Mapper)
	total := 0
	for it := container.Iterator(); total <= most && it.HasNext() == types.True; {
		item := it.Next()
		total += 1 + Weigh(item, most-total)
		if isMap {
			total += Weigh(mapper.Get(item), most-total)
		}
	}
	return total
}

func textUnits(v ref.Val) int { return len(Text(v)) / limit.CELBytesPerUnit }

// Text returns a string, and "" for any other value.
func Text(v ref.Val) string {
	s, _ := v.(types.String)
	return string(s)
}

// Length returns the length of a list, and 0 for any other value.
func Length(v ref.Val) int {
	list, isList := v.(traits.Lister)
	if !isList {
		return 0
	}
	length, _ := list.Size().(types.Int)
	return int(length)
}
