package jsonschema

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/pattern"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// source is a schema as the library takes it. Nothing changes it once it has been compiled.
type source struct {
	written  document.Value
	data     any
	draft    *jsonschema.Draft
	survey   survey
	digits   int // of its longest number
	patterns *pattern.Set
	// checksFormats is false for the drafts in which format only annotates.
	checksFormats bool
}

func readSource(budget *limit.Budget, written document.Value) (source, error) {
	if err := budget.Charge(limit.JSONSchemaValue, written.Count()); err != nil {
		return source{}, err
	}
	if err := budget.Keep(2 * written.Size()); err != nil {
		return source{}, err
	}
	declared := written.Get("$schema")
	draft := DraftOf(declared.Or(document.NewString(LatestURL)).Str())
	s := source{draft: libraryDrafts[draft], checksFormats: draft != Draft2019 && draft != Draft2020}
	switch {
	case draft == "":
		return s, fault.Invalid("/$schema", "$schema must name draft 4, 6, 7, 2019-09 or 2020-12 of JSON Schema")
	case !declared.Exists():
		written = Modernize(WidenTypes(written))
	case draft == Latest:
		written = Modernize(written.Without("$schema"))
	default:
		written = written.Without("$schema")
	}

	s.written = written.Freeze()
	s.survey = survey{farReferences: map[string]bool{}, annotated: map[string]document.Value{}}
	s.survey.add(nil, 0, s.written)
	if err := budget.Charge(limit.JSONSchemaObject, s.survey.objects); err != nil {
		return s, err
	}
	if err := budget.Charge(limit.JSONSchemaPointerByte, s.survey.pointerBytes); err != nil {
		return s, err
	}
	var c converter
	s.data = c.convert(s.written)
	s.digits = c.digits
	return s, c.err()
}

// The library works with exact fractions, so it spells out every digit of 1e999999999.
const mostDigits = 1000

// converter makes the library's values. Equal numbers come out spelt alike.
type converter struct {
	digits int // of the longest number so far
}

func (c *converter) convert(v document.Value) any {
	switch v.Kind() {
	case document.Float:
		return c.number(v)
	case document.Array:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = c.convert(item)
		}
		return items
	case document.Object:
		members := make(map[string]any, v.Len())
		for key, value := range v.Members() {
			members[key] = c.convert(value)
		}
		return members
	default:
		return document.ToAny(v)
	}
}

func (c *converter) number(v document.Value) any {
	digits, exponent := v.Scientific()
	c.digits = max(c.digits, len(digits)+int(max(exponent, -exponent)))
	const longestInteger = 19
	if exponent >= 0 && exponent <= longestInteger {
		if whole, err := strconv.ParseInt(digits+strings.Repeat("0", int(exponent)), 10, 64); err == nil {
			return whole
		}
	}
	return json.Number(digits + "e" + strconv.FormatInt(exponent, 10))
}

func (c *converter) err() error {
	if c.digits <= mostDigits {
		return nil
	}
	return fault.New(fault.LimitExceeded, "",
		"a number has more than %d digits once its exponent is spelt out, which is too many for a JSON Schema", mostDigits)
}
