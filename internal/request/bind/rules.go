package bind

import (
	"cmp"
	"errors"
	"reflect"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// embedded stands for the name of an embedded struct, which has no place in a pointer.
const embedded = "^"

var rules = sync.OnceValue(func() *validator.Validate {
	v := validator.New()
	v.RegisterTagNameFunc(func(field reflect.StructField) string { return cmp.Or(jsonName(field), embedded) })
	// To the rules, a document.Value is just present or not.
	v.RegisterCustomTypeFunc(func(field reflect.Value) any { return field.Interface().(document.Value).Exists() }, document.Value{})
	return v
})

var namespaceToPointer = strings.NewReplacer(embedded+".", "", ".", "/", "[", "/", "]", "")

func checkRules(settings any) error {
	broken, _ := errors.AsType[validator.ValidationErrors](rules().Struct(settings))
	var faults fault.List
	for _, rule := range broken {
		_, path, _ := strings.Cut(rule.Namespace(), ".")
		faults.Add(fault.Invalid("/"+namespaceToPointer.Replace(path), "%s %s", rule.Field(), explain(rule)))
	}
	return faults.Err()
}

func explain(rule validator.FieldError) string {
	other, value, _ := strings.Cut(rule.Param(), " ")
	if other != "" {
		other = strings.ToLower(other[:1]) + other[1:]
	}
	switch rule.Tag() {
	case "required_if":
		return "is required when " + other + " is " + value
	case "required_unless":
		return "is required unless " + other + " is " + value
	case "required_without":
		return "is required when there is no " + other
	case "excluded_with":
		return "cannot be used together with " + other
	case "excluded_without":
		return "has no use without " + other
	case "required":
		return "is required"
	default:
		return "breaks the rule " + rule.Tag()
	}
}
