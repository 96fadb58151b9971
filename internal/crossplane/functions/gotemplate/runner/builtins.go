package runner

import (
	"cmp"
	"math"
	"reflect"
)

// builtinIndex is index: each key or position picks from what the one before gave.
func builtinIndex(r *run, args arguments) (any, error) {
	value := args[0]
	if value == nil {
		return nil, failure("cannot index a missing value")
	}
	for _, key := range args[1:] {
		var err error
		value, err = r.indexOnce(r.secrets.reveal(value), key)
		if err != nil {
			return nil, err
		}
	}
	return value, nil
}

func (r *run) indexOnce(container, key any) (any, error) {
	if entries, ok := container.(dict); ok {
		name, isString := key.(string)
		if !isString {
			return nil, failure("cannot index a dict with %s", describe(key))
		}
		value, _, err := r.lookUp(r.call, entries, name)
		return value, err
	}
	reflected := reflect.ValueOf(container)
	switch reflected.Kind() {
	case reflect.Slice, reflect.String:
		position := reflect.ValueOf(key)
		if !isInteger(position) {
			return nil, failure("cannot index %s with %s", describe(container), describe(key))
		}
		i := saturatedInt(position)
		if i < 0 || i >= reflected.Len() {
			return nil, failure("the index is out of range")
		}
		return r.element(reflected.Index(i).Interface())
	case reflect.Map:
		return indexMap(reflected, key)
	default:
		return nil, failure("cannot index %s", describe(container))
	}
}

func indexMap(m reflect.Value, key any) (any, error) {
	name := reflect.ValueOf(key)
	if key == nil {
		name = reflect.Zero(anyType)
	}
	if !name.Type().AssignableTo(m.Type().Key()) {
		return nil, failure("cannot index %s with %s", describeType(m.Type()), describe(key))
	}
	if value := m.MapIndex(name); value.IsValid() {
		return value.Interface(), nil
	}
	return reflect.Zero(m.Type().Elem()).Interface(), nil
}

func builtinLen(_ *run, args arguments) (any, error) {
	switch value := reflect.ValueOf(args[0]); value.Kind() {
	case reflect.String, reflect.Slice, reflect.Map:
		return value.Len(), nil
	default:
		return nil, failure("%s has no length", describe(args[0]))
	}
}

func builtinNot(_ *run, args arguments) (any, error) { return !isTrue(args[0]), nil }

func builtinCall(_ *run, args arguments) (any, error) {
	return nil, failure("%s is not a function", describe(args[0]))
}

func builtinEq(_ *run, args arguments) (any, error) {
	if len(args) == 1 {
		return nil, failure("eq takes at least 2 arguments, and is given 1")
	}
	for _, other := range args[1:] {
		same, err := equal(args[0], other)
		if same || err != nil {
			return same, err
		}
	}
	return false, nil
}

// comparison makes a function of a test on two values, or of its opposite.
func comparison(test func(a, b any) (bool, error), want bool) body {
	return func(_ *run, args arguments) (any, error) {
		result, err := test(args[0], args[1])
		return result == want, err
	}
}

func equal(a, b any) (bool, error) {
	x := reflect.ValueOf(a)
	y := reflect.ValueOf(b)
	switch {
	case a == nil || b == nil:
		return isNil(x) && isNil(y), nil
	case isInteger(x) && isInteger(y):
		return compareIntegers(x, y) == 0, nil
	case x.Kind() != y.Kind():
		return false, incomparable(a, b)
	case x.Kind() == reflect.String:
		return x.String() == y.String(), nil
	case isNil(x) || isNil(y):
		return isNil(x) && isNil(y), nil
	case !y.Type().Comparable():
		return false, incomparable(a, b)
	default:
		return a == b, nil
	}
}

func lessThan(a, b any) (bool, error) {
	x := reflect.ValueOf(a)
	y := reflect.ValueOf(b)
	switch {
	case isInteger(x) && isInteger(y):
		return compareIntegers(x, y) < 0, nil
	case x.CanFloat() && y.CanFloat():
		return x.Float() < y.Float(), nil
	case x.Kind() == reflect.String && y.Kind() == reflect.String:
		return x.String() < y.String(), nil
	default:
		return false, incomparable(a, b)
	}
}

func atMost(a, b any) (bool, error) {
	less, err := lessThan(a, b)
	if less || err != nil {
		return less, err
	}
	return equal(a, b)
}

func incomparable(a, b any) error {
	return failure("cannot compare %s with %s", describe(a), describe(b))
}

func isNil(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Map, reflect.Slice, reflect.Pointer:
		return value.IsNil()
	default:
		return false
	}
}

func isInteger(value reflect.Value) bool { return value.CanInt() || value.CanUint() }

func saturatedInt(value reflect.Value) int {
	if value.CanInt() {
		return int(value.Int())
	}
	return int(min(value.Uint(), math.MaxInt))
}

func compareIntegers(x, y reflect.Value) int {
	isHuge := func(value reflect.Value) bool { return value.CanUint() && value.Uint() > math.MaxInt }
	switch {
	case isHuge(x) && isHuge(y):
		return cmp.Compare(x.Uint(), y.Uint())
	case isHuge(x):
		return 1
	case isHuge(y):
		return -1
	default:
		return cmp.Compare(saturatedInt(x), saturatedInt(y))
	}
}
