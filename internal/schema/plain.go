package schema

import (
	"errors"
	"strconv"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// plain is an OpenAPI schema object, checked by kin-openapi.
type plain struct {
	root    *node
	schema  *openapi3.Schema
	formats map[string]openapi3.StringFormatValidator
	origins map[*openapi3.Schema]*node
}

func compilePlain(budget *limit.Budget, source document.Value) (*Schema, error) {
	if err := checkSchemaSize(budget, source); err != nil {
		return nil, err
	}
	parser := newParser(source.Freeze(), false)
	root := parser.follow(nil, "#")
	if err := parser.faults.Err(); err != nil {
		return nil, err
	}
	if err := checkGrowth(root); err != nil {
		return nil, err
	}
	p := &plain{root: root, formats: map[string]openapi3.StringFormatValidator{}, origins: map[*openapi3.Schema]*node{}}
	p.schema = translator{plain: p, done: map[*node]*openapi3.SchemaRef{}}.translate(root).Value
	return &Schema{plain: p, bytes: compiledBytes(source) + parser.patterns.size*bytesPerInstruction}, nil
}

func (p *plain) check(budget *limit.Budget, doc document.Value) (Report, error) {
	if err := checkCost(budget, p.root, doc); err != nil {
		return Report{}, err
	}
	err := p.schema.VisitJSON(document.ToAny(doc), openapi3.MultiErrors(), openapi3.WithStringFormatValidators(p.formats))
	return Report{Violations: ordered(p.violations(nil, doc, nil, err))}, nil
}

// violations takes apart the error that kin-openapi gave for the value at a path.
func (p *plain) violations(found []Violation, doc document.Value, at []string, err error) []Violation {
	switch err := err.(type) { //nolint:errorlint // each layer of wrapping is one level of the document
	case nil:
	case *openapi3.SchemaError:
		at = append(at[:len(at):len(at)], err.JSONPointer()...)
		if err.SchemaField == "allOf" {
			return p.violations(found, doc, at, err.Origin)
		}
		return append(found, p.violation(doc, pathOfTokens(doc, at), err))
	case openapi3.MultiError:
		for _, each := range err {
			found = p.violations(found, doc, at, each)
		}
	default:
		if inner := errors.Unwrap(err); inner != nil {
			return p.violations(found, doc, at, inner)
		}
		return append(found, Violation{Path: pathOfTokens(doc, at), Message: "cannot be checked", Detail: err.Error()})
	}
	return found
}

func (p *plain) violation(doc document.Value, path document.Path, err *openapi3.SchemaError) Violation {
	keyword, n := err.SchemaField, p.origins[err.Schema]
	switch {
	case keyword == "properties":
		path, keyword = append(path, document.Key(quotedIn(err.Reason))), "additionalProperties"
	case keyword == "format" && n.pattern != nil && !n.pattern.MatchString(doc.At(path).Str()):
		keyword = "pattern"
	}
	return Violation{Path: path, Message: explain(keyword, n, doc.At(path))}
}

// translator turns nodes into kin-openapi's schemas.
type translator struct {
	*plain
	done map[*node]*openapi3.SchemaRef
}

func (t translator) translate(n *node) *openapi3.SchemaRef {
	if ref, ok := t.done[n]; ok || n == nil {
		return ref
	}
	s := ownKeywords(n)
	t.done[n], t.origins[s] = s.NewRef(), n
	s.Items, s.AdditionalProperties.Schema = t.translate(n.items), t.translate(n.additional)
	s.AllOf, s.AnyOf, s.OneOf = t.translateEach(n.allOf), t.translateEach(n.anyOf), t.translateEach(n.oneOf)
	for _, not := range n.not {
		s.Not = t.translate(not)
	}
	s.Properties = make(openapi3.Schemas, len(n.properties))
	for key, property := range n.properties {
		s.Properties[key] = t.translate(property)
	}
	if n.pattern != nil {
		s.Format = t.formatFor(n.pattern, s.Format)
	}
	return t.done[n]
}

func (t translator) translateEach(nodes []*node) openapi3.SchemaRefs {
	refs := make(openapi3.SchemaRefs, len(nodes))
	for i, n := range nodes {
		refs[i] = t.translate(n)
	}
	return refs
}

var errNoMatch = errors.New("no match")

// formatFor passes a pattern off as a format, because kin-openapi keeps every pattern that it meets for ever.
func (t translator) formatFor(p *pattern, format string) string {
	name := "pattern " + strconv.Itoa(len(t.formats))
	t.formats[name] = openapi3.NewCallbackValidator(func(text string) error {
		if !p.MatchString(text) {
			return errNoMatch
		}
		if standard, ok := openapi3.SchemaStringFormats[format]; ok {
			return standard.Validate(text)
		}
		return nil
	})
	return name
}

func ownKeywords(n *node) *openapi3.Schema {
	get := n.keywords.Get
	s := &openapi3.Schema{
		// No value is checked against this. It spares a search, exponential at worst, for whether the schema is empty.
		AllowEmptyValue: true,

		Nullable: n.is("nullable") || !get("type").Exists() && !get("enum").Exists() && len(n.branches()) == 0,
		Format:   get("format").Str(), UniqueItems: n.is("uniqueItems"),
		Min: number(get("minimum")), Max: number(get("maximum")), MultipleOf: number(get("multipleOf")),
		ExclusiveMin: openapi3.ExclusiveBound{Bool: new(n.is("exclusiveMinimum"))},
		ExclusiveMax: openapi3.ExclusiveBound{Bool: new(n.is("exclusiveMaximum"))},
		MinLength:    count(get("minLength")), MaxLength: maximum(get("maxLength")),
		MinItems: count(get("minItems")), MaxItems: maximum(get("maxItems")),
		MinProps: count(get("minProperties")), MaxProps: maximum(get("maxProperties")),
		AdditionalProperties: openapi3.AdditionalProperties{Has: new(!n.closed)},
	}
	if name := get("type").Str(); name != "" {
		s.Type = &openapi3.Types{name}
	}
	for _, allowed := range get("enum").Items() {
		s.Enum = append(s.Enum, document.ToAny(allowed))
	}
	for _, key := range get("required").Items() {
		s.Required = append(s.Required, key.Str())
	}
	return s
}

func number(v document.Value) *float64 {
	if !v.Exists() {
		return nil
	}
	return new(v.Float())
}

func count(v document.Value) uint64 { return uint64(max(v.Int(), 0)) }

func maximum(v document.Value) *uint64 {
	if !v.Exists() {
		return nil
	}
	return new(count(v))
}
