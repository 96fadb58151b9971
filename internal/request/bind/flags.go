package bind

import (
	"errors"
	"fmt"
	"net"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-playground/validator/v10"
)

// CheckFlags checks the validate tags of a program's settings, and names each flag by its name tag.
// Beside validator's own rules there is `address`, since its hostname_port refuses port 0 and IPv6.
func CheckFlags[T any](settings *T) error {
	v := validator.New()
	v.RegisterTagNameFunc(func(field reflect.StructField) string { return field.Tag.Get("name") })
	if err := v.RegisterValidation("address", isAddress); err != nil {
		return err
	}
	broken, _ := errors.AsType[validator.ValidationErrors](v.Struct(settings))
	errs := make([]error, len(broken))
	for i, rule := range broken {
		errs[i] = fmt.Errorf("--%s %s", rule.Field(), explainFlag(reflect.TypeFor[T](), rule))
	}
	return errors.Join(errs...)
}

func isAddress(field validator.FieldLevel) bool {
	_, port, _ := net.SplitHostPort(field.Field().String())
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil
}

func explainFlag(settings reflect.Type, rule validator.FieldError) string {
	switch rule.Tag() {
	case "address":
		return "must be a host and a port, such as 127.0.0.1:8080 or :8080"
	case "gt":
		return "must be more than " + rule.Param()
	case "gte":
		return "must be at least " + rule.Param()
	case "lte":
		return "must be at most " + rule.Param()
	case "required_with":
		others := strings.Fields(rule.Param())
		for i, name := range others {
			field, _ := settings.FieldByName(name)
			others[i] = "--" + field.Tag.Get("name")
		}
		return "is required with " + strings.Join(others, " or ")
	default:
		return explain(rule)
	}
}
