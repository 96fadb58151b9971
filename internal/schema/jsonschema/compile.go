package jsonschema

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/format"
)

// The library needs a URL for the schema, and would make one of the working directory.
const (
	baseURL   = "schema:///"
	schemaURL = baseURL + "schema.json"
)

// loadsNothing takes the place of the library's loader, which reads files.
type loadsNothing struct{}

func (loadsNothing) Load(string) (any, error) { return nil, errors.ErrUnsupported }

func newValidator(budget *limit.Budget, s source) (*validator, error) {
	if err := s.survey.chargeForCompiling(budget); err != nil {
		return nil, err
	}
	v := &validator{source: s, run: &run{budget: budget, compiling: true}}
	defer func() { v.run = nil }()
	var failure error
	if err := catchRefusal(func() { failure = v.compile() }); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, explainCompiling(s.written, failure)
	}
	if circle := findCircle(v.schemas); circle != nil {
		return nil, fault.Invalid(pointerIn(circle.Location), "references form a circle over one value, so a check would never end")
	}
	return v, budget.CheckTime()
}

func (v *validator) compile() (err error) {
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(loadsNothing{})
	compiler.UseRegexpEngine(v.compileRegexp)
	compiler.DefaultDraft(v.source.draft)
	if v.source.checksFormats {
		compiler.AssertFormat()
	}
	for _, known := range format.OpenAPI {
		compiler.RegisterFormat(known)
	}
	if err := compiler.AddResource(schemaURL, v.source.data); err != nil {
		return err
	}
	v.root, err = compiler.Compile(schemaURL)
	if err != nil {
		return err
	}

	// No exported field need lead to a dynamic anchor. One that does not compile was only data, as under const.
	starts := []*jsonschema.Schema{v.root}
	for _, path := range v.source.survey.dynamicAnchors {
		stopOn(v.run.budget.CheckTime())
		fragment := url.URL{Fragment: path.Pointer()}
		if anchored, err := compiler.Compile(schemaURL + "#" + fragment.EscapedFragment()); err == nil {
			starts = append(starts, anchored)
		}
	}
	v.schemas = reachable(starts)
	return nil
}

// boundedRegexp charges whichever request is using its validator.
type boundedRegexp struct {
	validator *validator
	pattern   *pattern.Pattern
	written   string
}

func (r *boundedRegexp) String() string { return r.written }

func (r *boundedRegexp) MatchString(text string) bool {
	matches, err := r.pattern.Matches(r.validator.run.budget, text)
	stopOn(err)
	return matches
}

// compileRegexp is also how the library checks a document's string against the format regex.
func (v *validator) compileRegexp(written string) (jsonschema.Regexp, error) {
	budget := v.run.budget
	expression := pattern.FromJavaScript(written)
	compile := pattern.Compile
	if v.run.compiling {
		compile = v.source.patterns.Compile
	}
	compiled, err := compile(budget, expression)
	if fault.EndsRequest(err) {
		stopOn(err)
	}
	if err != nil {
		return nil, err
	}
	if !v.run.compiling {
		budget.Release(compiled.Bytes())
	}
	return &boundedRegexp{validator: v, pattern: compiled, written: written}, nil
}

func explainCompiling(written document.Value, err error) error {
	if invalid, found := errors.AsType[*jsonschema.SchemaValidationError](err); found {
		if failure, found := errors.AsType[*jsonschema.ValidationError](invalid.Err); found {
			return explainInvalidSchema(written, pointerIn(invalid.URL), failure)
		}
	}
	if outside, found := errors.AsType[*jsonschema.LoadURLError](err); found {
		name := strings.TrimPrefix(outside.URL, baseURL)
		isThatOne := func(reference string) bool { return strings.HasSuffix(name, withoutFragment(reference)) }
		return fault.Invalid(findReference(written, isThatOne),
			"$ref must point into the schema itself, as #/definitions/name does; nothing is loaded from %.200q", name)
	}
	if missing, found := errors.AsType[*jsonschema.JSONPointerNotFoundError](err); found {
		isThatOne := func(reference string) bool { return pointerIn(reference) == pointerIn(missing.URL) }
		return fault.Invalid(findReference(written, isThatOne), "$ref points to nothing in the schema")
	}
	if invalid, found := errors.AsType[*jsonschema.InvalidRegexError](err); found {
		return fault.Under(pointerIn(invalid.URL), invalid.Err)
	}
	return fault.Invalid("", "invalid JSON Schema: %.300s", strings.ReplaceAll(err.Error(), schemaURL, ""))
}

func explainInvalidSchema(written document.Value, pointer string, failure *jsonschema.ValidationError) error {
	var faults fault.List
	for _, violation := range explain(written.At(written.PathTo(pointer)), failure).Violations {
		subject := "the schema"
		if last := len(violation.Path) - 1; last >= 0 {
			subject = violation.Path[last:].String()
		}
		message := violation.Message
		if violation.Detail != "" {
			message += ": " + violation.Detail
		}
		faults.Add(fault.Invalid(pointer+violation.Path.Pointer(), "invalid JSON Schema: %.80s %s", subject, message))
	}
	return faults.Err()
}

// findReference returns the pointer of the first $ref that fits, or of the root.
func findReference(written document.Value, fits func(reference string) bool) string {
	pointer := ""
	Subschemas(written, func(at document.Path, schema document.Value) {
		reference := schema.Get("$ref").Str()
		if pointer == "" && reference != "" && fits(reference) {
			pointer = at.Pointer() + "/$ref"
		}
	})
	return pointer
}

// withoutFragment returns the document that a reference names, or "#" if that is the schema itself.
func withoutFragment(reference string) string {
	name, _, _ := strings.Cut(reference, "#")
	return cmp.Or(strings.TrimLeft(name, "./"), "#")
}

func pointerIn(location string) string {
	_, fragment, _ := strings.Cut(location, "#")
	pointer, err := url.PathUnescape(fragment)
	if err != nil {
		return ""
	}
	return pointer
}
