package runner

import (
	"reflect"
	"strings"
	"text/template/parse"
)

// dict is the kind of map that sprig's functions take.
type dict = map[string]any

var (
	anyType    = reflect.TypeFor[any]()
	stringType = reflect.TypeFor[string]()
	intType    = reflect.TypeFor[int]()
	errorType  = reflect.TypeFor[error]()
)

// arguments are the values of one call. They have the types that the function declares, so the accessors need no
// checks. The slice is valid only until the call returns.
type arguments []any

func (a arguments) text(i int) string {
	text, _ := a[i].(string)
	return text
}

func (a arguments) number(i int) int {
	number, _ := a[i].(int)
	return number
}

func (a arguments) dict(i int) dict {
	entries, _ := a[i].(dict)
	return entries
}

func (a arguments) list(i int) []any {
	items, _ := a[i].([]any)
	return items
}

// argument evaluates a word for a parameter of some type.
func (r *run) argument(word parse.Node, want reflect.Type) (any, error) {
	switch word.(type) {
	case *parse.NilNode:
		return convert(nil, want)
	case *parse.StringNode, *parse.NumberNode, *parse.BoolNode:
		return typedConstant(word, want)
	}
	value, err := r.evaluate(word, inputs{})
	if err != nil {
		return nil, r.at(word, err)
	}
	return convert(value, want)
}

// convert checks a value against a parameter. Unlike a constant, an int64 does not become an int.
func convert(value any, want reflect.Type) (any, error) {
	if want == anyType {
		return orNil(value), nil
	}
	if plain, isSecret := unveil(value); isSecret {
		plain, err := convert(plain, want)
		return veilIf(true, plain), err
	}
	got := reflect.TypeOf(value)
	switch {
	case got == want:
		return value, nil
	case got == nil:
		switch want.Kind() {
		case reflect.Map, reflect.Slice, reflect.Pointer, reflect.Interface:
			return reflect.Zero(want).Interface(), nil
		}
	case got.AssignableTo(want):
		return value, nil
	case got.Kind() == reflect.Pointer && got.Elem() == want && !reflect.ValueOf(value).IsNil():
		return reflect.ValueOf(value).Elem().Interface(), nil
	}
	return nil, failure("needs %s, and is given %s%s", describeType(want), describe(value), adviceOnType(got, want))
}

func adviceOnType(got, want reflect.Type) string {
	switch {
	case got == nil || got == reflect.TypeFor[null]():
		return ""
	case want == intType && (got.Kind() == reflect.Int64 || got.Kind() == reflect.Float64):
		return "; convert it with int"
	case want == stringType:
		return "; convert it with toString"
	default:
		return ""
	}
}

// typedConstant gives a constant the type of its parameter, as Go does.
func typedConstant(word parse.Node, want reflect.Type) (any, error) {
	if want == anyType {
		return untypedConstant(word)
	}
	var value any
	switch word := word.(type) {
	case *parse.StringNode:
		if want.Kind() == reflect.String {
			value = word.Text
		}
	case *parse.BoolNode:
		if want.Kind() == reflect.Bool {
			value = word.True
		}
	case *parse.NumberNode:
		value = numberFor(word, reflect.Zero(want))
	}
	if value == nil {
		return nil, failure("needs %s, and is given %s", describeType(want), abbreviate(word.String()))
	}
	if reflect.TypeOf(value) != want {
		value = reflect.ValueOf(value).Convert(want).Interface()
	}
	return value, nil
}

func numberFor(number *parse.NumberNode, parameter reflect.Value) any {
	switch {
	case parameter.CanInt() && number.IsInt:
		return int(number.Int64)
	case parameter.CanUint() && number.IsUint:
		return number.Uint64
	case parameter.CanFloat() && number.IsFloat:
		return number.Float64
	default:
		return nil
	}
}

// untypedConstant gives a constant the type that its spelling suggests.
func untypedConstant(word parse.Node) (any, error) {
	switch word := word.(type) {
	case *parse.StringNode:
		return word.Text, nil
	case *parse.BoolNode:
		return word.True, nil
	case *parse.NumberNode:
		switch {
		case word.IsComplex:
			return word.Complex128, nil
		case word.IsFloat && isSpeltAsFloat(word.Text):
			return word.Float64, nil
		case word.IsInt:
			return int(word.Int64), nil
		case word.IsUint:
			return nil, failure("%s is too large for an int", word.Text)
		}
		return nil, nil
	default:
		return nil, failure("nil can only be an argument")
	}
}

func isSpeltAsFloat(text string) bool {
	switch {
	case text[0] == '\'':
		return false
	case strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X"):
		return strings.ContainsAny(text, "pP")
	default:
		return strings.ContainsAny(text, ".eEpP")
	}
}

// describe names the type of a value for a message.
func describe(value any) string {
	switch value.(type) {
	case nil:
		return "a missing value"
	case null:
		return "null"
	default:
		return describeType(reflect.TypeOf(value))
	}
}

func describeType(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[dict]():
		return "a dict"
	case reflect.TypeFor[[]any]():
		return "a list"
	}
	if strings.HasPrefix(t.String(), "int") {
		return "an " + t.String()
	}
	return "a " + t.String()
}
