package explore

import (
	"math"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
)

const (
	longList = 12 // past ten, where names that end in an index stop sorting as numbers
	// mostValues bounds the values in one list or map that a schema can ask for.
	mostValues = 1000
)

// fullness says whether a value has its optional parts.
type fullness bool

const (
	least   fullness = false
	fullest fullness = true
)

// value derives a value. Those for different n differ, where the schema lets them.
func (f *field) value(fill fullness, n int) document.Value {
	switch {
	case f.schema.Get("enum").Len() > 0:
		return f.enumValue(n)
	case f.isList():
		return f.collection(f.size("minItems", fill), fill, n)
	case f.isMap():
		return f.collection(f.size("minProperties", fill), fill, n)
	case f.isObject():
		var members []document.Member
		for _, child := range f.children {
			if fill == fullest || !child.optional {
				members = append(members, document.Field(child.name, child.value(fill, n)))
			}
		}
		return document.NewObject(members...)
	case n == 0 && f.usual().IsSet():
		return f.usual()
	default:
		return f.scalar(n)
	}
}

// usual is the value that the project itself gives the field, if it does.
func (f *field) usual() document.Value {
	return f.seen.Or(f.schema.Get("default")).Or(f.schema.Get("example"))
}

func (f *field) enumValue(n int) document.Value {
	values := f.schema.Get("enum").Items()
	for i, value := range values {
		if document.Equal(value, f.usual()) {
			return values[(i+n)%len(values)]
		}
	}
	return values[n%len(values)]
}

func (f *field) size(minimum string, fill fullness) int {
	size := int(f.schema.Get(minimum).Int())
	if fill == fullest {
		return max(size, 1)
	}
	return size
}

// collection derives a list or a map of some size.
func (f *field) collection(size int, fill fullness, n int) document.Value {
	var items []document.Value
	var entries []document.Member
	for i, count := 0, 0; i < size && count < mostValues && len(f.children) > 0; i++ {
		item := f.children[0].value(fill, n+i)
		count += 1 + item.Count()
		items = append(items, item)
		entries = append(entries, document.Field(mapKey+suffix(i), item))
	}
	if f.isList() {
		return document.NewArray(items...)
	}
	return document.NewObject(entries...)
}

func suffix(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n + 1)
}

func (f *field) scalar(n int) document.Value {
	switch kind := f.schema.Get("type").Str(); {
	case kind == "boolean":
		first := !f.usual().IsSet() || f.usual().IsTrue()
		return document.NewBool(first == (n%2 == 0))
	case kind == "integer" || kind == "number" || f.schema.Get("x-kubernetes-int-or-string").IsTrue():
		return f.number(n)
	default:
		return document.NewString(f.text(n))
	}
}

// number gives neighbouring fields different numbers, so that it shows when one is taken for the other.
func (f *field) number(n int) document.Value {
	const spread = 5
	step := f.step()
	low, high := f.bounds()
	start := min(max(float64(2+f.position%spread)*step, low), high)
	if next := start + float64(n)*step; next <= high {
		return newNumber(next)
	}
	return newNumber(max(high-float64(n)*step, low))
}

func (f *field) step() float64 {
	if step := f.schema.Get("multipleOf").Float(); step > 0 {
		return step
	}
	return 1
}

// bounds returns the least and the greatest number that the schema allows. Either may be infinite.
func (f *field) bounds() (low, high float64) {
	return -f.bound("minimum", "exclusiveMinimum", -1), f.bound("maximum", "exclusiveMaximum", 1)
}

// bound returns an upper bound. A lower one is the upper bound of the numbers with their signs turned.
func (f *field) bound(keyword, exclusive string, sign float64) float64 {
	if !f.schema.Get(keyword).IsNumber() {
		return math.Inf(1)
	}
	written := sign * f.schema.Get(keyword).Float()
	step := f.step()
	bound := written
	if f.schema.Get("type").Str() == "number" && !f.schema.Get("multipleOf").Exists() {
		step = 0.001
	} else {
		bound = math.Floor(written/step) * step
	}
	if bound == written && f.schema.Get(exclusive).IsTrue() {
		return bound - step
	}
	return bound
}

func newNumber(number float64) document.Value {
	const exactUpTo = 1 << 53
	if number == math.Trunc(number) && math.Abs(number) <= exactUpTo {
		return document.NewInt(int64(number))
	}
	return document.NewFloat(number)
}

// variants returns the values worth trying in the field: each of an enum, empty and long lists, and bounds.
func (f *field) variants() []document.Value {
	switch {
	case f.schema.Get("enum").Len() > 0:
		return f.schema.Get("enum").Items()
	case f.isList():
		return f.sizes("minItems", "maxItems")
	case f.isMap():
		return f.sizes("minProperties", "maxProperties")
	case f.isObject():
		return []document.Value{f.value(least, 0)}
	}
	variants := []document.Value{f.value(least, 0), f.scalar(1)}
	if f.schema.Get("x-kubernetes-int-or-string").IsTrue() {
		variants = append(variants, document.NewString("1"))
	}
	if f.scalar(0).IsNumber() {
		low, high := f.bounds()
		for _, bound := range []float64{low, high, 0} {
			if !math.IsInf(bound, 0) && low <= bound && bound <= high {
				variants = append(variants, newNumber(bound))
			}
		}
	}
	for _, keyword := range []string{"minLength", "maxLength"} {
		if length := f.schema.Get(keyword); length.IsNumber() && length.Int() <= longestText {
			variants = append(variants, document.NewString(f.textOfLength(int(length.Int()), int(length.Int()), 0)))
		}
	}
	return variants
}

func (f *field) sizes(minimum, maximum string) []document.Value {
	const longestBound = 100
	long := longList
	if bound := f.schema.Get(maximum); bound.IsNumber() {
		long = min(int(bound.Int()), longestBound)
	}
	return []document.Value{
		f.collection(f.size(minimum, least), least, 0),
		f.collection(2, fullest, 0),
		f.collection(long, least, 0),
	}
}
