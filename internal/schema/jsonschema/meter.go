package jsonschema

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	// How many schemas may be open at once for each level of nesting that a document may have.
	openSchemasPerLevel = 10
	// The library keeps every error with a copy of its path. Past this many path segments and names, it gets omitted.
	mostErrors = 100_000
)

// omitted stands in for an error that there is no room for.
var omitted = &jsonschema.ValidationError{}

// meter takes the place of a schema in the library's graph. It charges the budget, and then checks the value
// against that schema.
type meter struct {
	validator *validator
	inner     *jsonschema.Schema
	names     int // how many required keys, patterns and the like a visit goes through
	compared  int // how many values const and enum hold
	unwrapped int // how many errors the unwrapped properties below it can have
}

func (v *validator) addMeters() {
	v.tracksEvaluated = slices.ContainsFunc(v.schemas, func(s *jsonschema.Schema) bool {
		return s.UnevaluatedProperties != nil || s.UnevaluatedItems != nil
	})
	plain := v.plainProperties()
	for _, s := range v.schemas {
		m := &meter{validator: v, names: countNames(s), compared: countCompared(s), unwrapped: countUnwrapped(s, plain)}
		inner := *s
		m.inner = &inner
		if plain[s] {
			s.Format = &jsonschema.Format{Validate: m.chargeAsFormat}
			continue
		}
		if inner.UniqueItems {
			inner.UniqueItems = false
			inner.Extensions = []jsonschema.SchemaExt{uniqueItems{v}}
		}
		clearKeywords(s)
		s.Extensions = []jsonschema.SchemaExt{m}
	}
}

// plainProperties returns the schemas that need not be wrapped, which would double the library's work. A visit to an
// object goes to each of its properties once, so the meter above answers for their depth and their errors.
func (v *validator) plainProperties() map[*jsonschema.Schema]bool {
	plain := map[*jsonschema.Schema]bool{}
	for _, parent := range v.schemas {
		for _, s := range parent.Properties {
			plain[s] = !v.tracksEvaluated && s.Format == nil && countCompared(s)+countNames(s) == len(s.Required) &&
				s.Items == nil && s.Items2020 == nil && s.PrefixItems == nil && s.Contains == nil && !s.UniqueItems &&
				s.AdditionalProperties == nil && s.PatternProperties == nil && s.PropertyNames == nil &&
				!hasBranches(s)
		}
	}
	for _, s := range v.schemas { // a reference may lead to a property any number of times
		delete(plain, s.Ref)
		delete(plain, s.RecursiveRef)
		if s.DynamicAnchor != "" || s.RecursiveAnchor {
			delete(plain, s)
		}
		if s.DynamicRef != nil {
			delete(plain, s.DynamicRef.Ref)
		}
	}
	return plain
}

func countUnwrapped(s *jsonschema.Schema, plain map[*jsonschema.Schema]bool) int {
	count := 0
	for _, property := range s.Properties {
		if plain[property] {
			count += 1 + len(property.Required) + countUnwrapped(property, plain)
		}
	}
	return count
}

// chargeAsFormat uses the one hook that the library calls before it looks inside a value.
func (m *meter) chargeAsFormat(value any) error {
	stopOn(m.charge(m.validator.run, value, lengthOf(value)))
	return nil
}

// clearKeywords empties a schema, but for the fields that dynamic references need. Some of those are not exported,
// so the schema cannot be replaced by a new one.
func clearKeywords(s *jsonschema.Schema) {
	kept := []string{"DraftVersion", "Location", "RecursiveAnchor", "DynamicAnchor"}
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		if field.IsExported() && !slices.Contains(kept, field.Name) {
			value.SetZero()
		}
	}
}

func countNames(s *jsonschema.Schema) int {
	count := len(s.Required) + len(s.Dependencies) + len(s.DependentSchemas) + len(s.DependentRequired)
	for _, dependency := range s.Dependencies {
		names, _ := dependency.([]string)
		count += len(names)
	}
	for _, names := range s.DependentRequired {
		count += len(names)
	}
	return count
}

func countCompared(s *jsonschema.Schema) int {
	count := 0
	if s.Const != nil {
		count += countValues(*s.Const)
	}
	if s.Enum != nil {
		count += countValues(s.Enum.Values)
	}
	return count
}

func countValues(value any) int {
	count := 1
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			count += countValues(item)
		}
	case map[string]any:
		for _, member := range value {
			count += countValues(member)
		}
	}
	return count
}

// Validate is the library's hook for an extension.
func (m *meter) Validate(ctx *jsonschema.ValidatorContext, value any) {
	r := m.validator.run
	length := lengthOf(value)
	r.depth++
	r.tracked += length
	stopOn(m.charge(r, value, length))
	errorsBefore := r.errors
	err := ctx.Validate(m.inner, value, nil)
	r.depth--
	r.tracked -= length

	failure, failed := errors.AsType[*jsonschema.ValidationError](err)
	switch {
	case !failed:
		r.errors = errorsBefore
	case errorsBefore > mostErrors:
		ctx.AddErr(omitted)
	default:
		r.errors += (1+m.unwrapped)*(1+len(ctx.ValueLocation())) + length + m.names
		copyLocations(failure)
		ctx.AddErr(failure)
	}
}

func (m *meter) charge(r *run, value any, length int) error {
	const bytesPerStep = 32
	const digitsPerComparison = 32
	if r.depth > openSchemasPerLevel*r.budget.Nesting {
		return limit.Exceeded("max-nesting", "references lead more than %d times deeper than the limit of %d levels",
			openSchemasPerLevel, r.budget.Nesting)
	}
	text, _ := value.(string)
	if err := r.visits.Spend(len(text) + bytesPerStep*(r.depth+length+m.names)); err != nil {
		return err
	}
	if m.validator.tracksEvaluated && length > 0 {
		if err := r.budget.Charge(limit.JSONSchemaUnevaluated, r.tracked); err != nil {
			return err
		}
	}
	if m.inner.Format != nil {
		if err := r.budget.Charge(limit.FormatByte, len(text)); err != nil {
			return err
		}
	}
	if m.compared == 0 || text != "" {
		return r.budget.Work(m.compared * bytesPerStep)
	}
	return r.budget.Charge(limit.JSONSchemaComparison, m.compared*(1+r.digits/digitsPerComparison))
}

func lengthOf(value any) int {
	switch value := value.(type) {
	case []any:
		return len(value)
	case map[string]any:
		return len(value)
	default:
		return 0
	}
}

// copyLocations copies the path of an error of propertyNames, which the library goes on to write over.
func copyLocations(failure *jsonschema.ValidationError) {
	for _, each := range append([]*jsonschema.ValidationError{failure}, failure.Causes...) {
		if _, isName := each.ErrorKind.(*kind.PropertyNames); isName {
			each.InstanceLocation = slices.Clone(each.InstanceLocation)
		}
	}
}

// uniqueItems takes the place of the library's, whose hash is the same for [1, -1] and [-1, 1] and so can be made
// to take quadratic time.
type uniqueItems struct {
	validator *validator
}

// Validate is the library's hook for an extension.
func (u uniqueItems) Validate(ctx *jsonschema.ValidatorContext, value any) {
	items, _ := value.([]any)
	if len(items) < 2 {
		return
	}
	seen := make(map[string]int, len(items))
	for i, item := range items {
		text, err := json.Marshal(item)
		stopOn(cmp.Or(err, u.validator.run.budget.Work(len(text))))
		if earlier, repeated := seen[string(text)]; repeated {
			ctx.AddError(&kind.UniqueItems{Duplicates: [2]int{earlier, i}})
			return
		}
		seen[string(text)] = i
	}
}
