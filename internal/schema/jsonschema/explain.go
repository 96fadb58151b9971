package jsonschema

import (
	"encoding/json"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// finding is one thing that the library found, at the place that it concerns.
type finding struct {
	path  document.Path
	cause jsonschema.ErrorKind
}

type explainer struct {
	doc      document.Value
	findings []finding
}

// explain words the library's tree of errors. Its own messages quote the document.
func explain(doc document.Value, failure *jsonschema.ValidationError) report.Report {
	e := explainer{doc: doc}
	e.add(failure)
	if len(e.findings) == 0 { // all were omitted
		e.findings = []finding{{cause: failure.ErrorKind}}
	}
	slices.SortStableFunc(e.findings, func(a, b finding) int { return report.ComparePaths(a.path, b.path) })
	first := e.findings[:min(len(e.findings), 2*fault.MaxFaults)]
	var violations []report.Violation
	for _, f := range first {
		if !f.isRedundant(first) {
			violations = append(violations, f.violation(doc))
		}
	}
	return report.Of(violations)
}

// isRedundant reports whether a field is refused outright though it has a fault of its own. One that breaks its schema
// under allOf or $ref counts as unevaluated too.
func (f finding) isRedundant(all []finding) bool {
	return f.breaksFalseSchema() && slices.ContainsFunc(all, func(other finding) bool {
		return !other.breaksFalseSchema() && other.path.HasPrefix(f.path)
	})
}

func (f finding) breaksFalseSchema() bool {
	_, isFalse := f.cause.(*kind.FalseSchema)
	return isFalse
}

func (e *explainer) add(failure *jsonschema.ValidationError) {
	var keys []string
	switch cause := failure.ErrorKind.(type) {
	case nil:
		return
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, inner := range failure.Causes {
			e.add(inner)
		}
		return
	case *kind.AnyOf, *kind.OneOf:
		e.addChoices(failure)
		return
	case *kind.Required:
		keys = cause.Missing
	case *kind.Dependency:
		keys = cause.Missing
	case *kind.DependentRequired:
		keys = cause.Missing
	case *kind.AdditionalProperties:
		keys = cause.Properties
	case *kind.PropertyNames:
		keys = []string{cause.Property}
	case *kind.UniqueItems:
		keys = []string{strconv.Itoa(cause.Duplicates[1])}
	default:
		e.addAt(failure.InstanceLocation, cause)
	}
	for _, key := range keys {
		e.addAt(append(slices.Clip(failure.InstanceLocation), key), failure.ErrorKind)
	}
}

func (e *explainer) addAt(location []string, cause jsonschema.ErrorKind) {
	e.findings = append(e.findings, finding{path: e.doc.PathOf(location), cause: cause})
}

// addChoices reports the one choice that takes the value's type, since that says more than "matches none".
func (e *explainer) addChoices(failure *jsonschema.ValidationError) {
	var fitting []*jsonschema.ValidationError
	var wanted []string
	for _, choice := range failure.Causes {
		if types := wantedTypes(choice, len(failure.InstanceLocation)); types != nil {
			wanted = append(wanted, types...)
		} else {
			fitting = append(fitting, choice)
		}
	}
	switch {
	case len(fitting) == 1 && fitting[0] != omitted:
		e.add(fitting[0])
	case len(fitting) == 0 && wanted != nil:
		e.addAt(failure.InstanceLocation, &kind.Type{Want: wanted})
	default:
		e.addAt(failure.InstanceLocation, failure.ErrorKind)
	}
}

// wantedTypes returns nil unless a choice failed by the type of the value at this depth.
func wantedTypes(choice *jsonschema.ValidationError, depth int) []string {
	switch cause := choice.ErrorKind.(type) {
	case *kind.Type:
		if len(choice.InstanceLocation) == depth {
			return cause.Want
		}
	case *kind.Reference, *kind.AllOf:
		if len(choice.Causes) == 1 {
			return wantedTypes(choice.Causes[0], depth)
		}
	}
	return nil
}

func (f finding) violation(doc document.Value) report.Violation {
	violation := report.Violation{Path: f.path}
	if wrong, isType := f.cause.(*kind.Type); isType {
		violation.Message = report.WrongType(shape.KindsOfTypes(wrong.Want...).String(), doc.At(f.path).Kind())
		return violation
	}
	if wrong, isFormat := f.cause.(*kind.Format); isFormat && wrong.Want == "regex" {
		violation.Detail = fault.From(wrong.Err).Faults[0].Message
	}
	keyword, wanted := brokenKeyword(f.cause)
	violation.Message = report.Message(keyword, toDocument(wanted))
	return violation
}

// brokenKeyword returns the keyword that is broken, and its value if the message needs that.
func brokenKeyword(cause jsonschema.ErrorKind) (keyword string, wanted any) {
	switch cause := cause.(type) {
	case *kind.FalseSchema:
		return "false", nil
	case *kind.Not:
		return "not", nil
	case *kind.Dependency:
		return "dependentRequired", cause.Prop
	case *kind.DependentRequired:
		return "dependentRequired", cause.Prop
	}
	if path := cause.KeywordPath(); len(path) > 0 {
		keyword = path[0]
	}
	// Each kind that has a value from the schema calls it Want.
	if want := reflect.ValueOf(cause).Elem().FieldByName("Want"); want.IsValid() {
		wanted = want.Interface()
	}
	return keyword, wanted
}

// toDocument is the way back from a converter, for a value of the schema.
func toDocument(value any) document.Value {
	switch value := value.(type) {
	case *big.Rat:
		decimals, _ := value.FloatPrec()
		return yaml.PlainScalar(value.FloatString(decimals))
	case json.Number:
		exact, _ := new(big.Rat).SetString(string(value))
		return toDocument(exact)
	case []any:
		items := make([]document.Value, len(value))
		for i, item := range value {
			items[i] = toDocument(item)
		}
		return document.NewArray(items...)
	default:
		converted, _ := document.FromAny(value) // it fails only for what no document holds
		return converted
	}
}
