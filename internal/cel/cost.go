package cel

import (
	"strings"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// A unit of cost is one call, one item or key gone through, or this many bytes of text.
const bytesPerUnit = 32

// The YAML parser may take hundreds of bytes of memory for each byte that it reads.
const unitsPerYAMLByte = 4

// CEL goes through its own maps by reflection, which takes as long as this many calls for each key.
const unitsPerLiteralKey = 16

// cost is what a call may take, known from its arguments alone. It stops counting soon after most.
func cost(function string, args []ref.Val, most int) int {
	total := 1
	for _, arg := range walkedArguments(function, args) {
		total += weigh(arg, most)
	}
	switch function {
	case "lists.range":
		const unitsPerNewItem = 2
		n, _ := args[0].(types.Int)
		return total + unitsPerNewItem*int(min(max(n, 0), types.Int(most)))
	case "distinct":
		return total * (1 + length(args[0])/2)
	case "indexOf", "lastIndexOf": // the library's search is quadratic at worst
		return total * (1 + len(text(args[len(args)-1]))/bytesPerUnit + len(text(args[1]))/bytesPerUnit)
	case "split":
		return total + strings.Count(text(args[0]), text(args[1]))
	case "fromYAML":
		return total + unitsPerYAMLByte*len(text(args[0]))
	default:
		return total + textBuilt(function, args)/bytesPerUnit
	}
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
	case operators.Add:
		if _, isAccumulator := args[0].(traits.MutableLister); isAccumulator {
			return args[1:]
		}
	}
	return args
}

// textBuilt is an upper bound on the string that a function makes, for those that make more than they take.
func textBuilt(function string, args []ref.Val) int {
	switch {
	case function == operators.Add:
		return len(text(args[0])) + len(text(args[1]))
	case function == "replace":
		matches := strings.Count(text(args[0]), text(args[1]))
		if most, limited := args[len(args)-1].(types.Int); limited && most >= 0 {
			matches = min(matches, int(most))
		}
		return len(text(args[0])) + matches*len(text(args[2]))
	case function == "join" && len(args) == 2:
		return length(args[0]) * len(text(args[1]))
	case function == "format":
		const widestNumber = 310 + longestPrecision
		return strings.Count(text(args[0]), "%") * widestNumber
	default:
		return 0
	}
}

// weigh is the cost of going through all of a value. It stops counting soon after most.
func weigh(v ref.Val, most int) int {
	switch v := v.(type) {
	case types.String:
		return len(v) / bytesPerUnit
	case types.Bytes:
		return len(v) / bytesPerUnit
	case backed:
		return v.document().Count() + v.document().Size()/bytesPerUnit
	case *types.Optional:
		if v.HasValue() {
			return weigh(v.GetValue(), most)
		}
	case traits.Iterable:
		total := 0
		for it := v.Iterator(); total <= most && it.HasNext() == types.True; {
			item := it.Next()
			total += 1 + weigh(item, most-total)
			if m, isMap := v.(traits.Mapper); isMap {
				total += unitsPerLiteralKey + weigh(m.Get(item), most-total)
			}
		}
		return total
	}
	return 0
}

func text(v ref.Val) string {
	s, _ := v.(types.String)
	return string(s)
}

func length(v ref.Val) int {
	if list, ok := v.(traits.Lister); ok {
		n, _ := list.Size().(types.Int)
		return int(n)
	}
	return 0
}
