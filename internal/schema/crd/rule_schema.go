package crd

import (
	"regexp"
	"strconv"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	kubecel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/expr/cel/metered"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
)

// valueSchema tells Kubernetes' CEL values how to read a document, for one check. The library's own builds the map
// of properties again for each field that a rule reads, and converts strings with no look at the clock.
type valueSchema struct {
	*model.Structural
	budget     *limit.Budget
	properties map[string]common.Schema
	items      common.Schema
	additional common.Schema
}

func newValueSchema(budget *limit.Budget, s *structural.Structural) common.Schema {
	if s == nil {
		return nil
	}
	return &valueSchema{Structural: &model.Structural{Structural: s}, budget: budget}
}

func (s *valueSchema) Properties() map[string]common.Schema {
	declared := s.Structural.Structural.Properties
	if s.properties != nil || declared == nil {
		return s.properties
	}
	s.properties = make(map[string]common.Schema, len(declared))
	for key, property := range declared {
		s.properties[key] = newValueSchema(s.budget, &property)
	}
	return s.properties
}

func (s *valueSchema) Items() common.Schema {
	if s.items == nil {
		s.items = newValueSchema(s.budget, s.Structural.Structural.Items)
	}
	return s.items
}

func (s *valueSchema) AdditionalProperties() common.SchemaOrBool {
	if s.additional == nil {
		s.additional = newValueSchema(s.budget, additionalOf(s.Structural.Structural))
	}
	return anyKey{s.additional}
}

// WithTypeAndObjectMeta has nothing to add, since a version's schema declares both.
func (s *valueSchema) WithTypeAndObjectMeta() common.Schema { return s }

// Format is asked for just before a string is decoded, which happens each time that a rule reads it.
func (s *valueSchema) Format() string {
	format := s.Structural.Format()
	if format != "" {
		metered.StopOn(s.budget.CheckTime())
	}
	return format
}

type anyKey struct {
	schema common.Schema
}

func (k anyKey) Schema() common.Schema { return k.schema }
func (k anyKey) Allows() bool          { return k.schema != nil }

func additionalOf(s *structural.Structural) *structural.Structural {
	if s.AdditionalProperties == nil {
		return nil
	}
	return s.AdditionalProperties.Structural
}

func propertyPath(at document.Path, key string) document.Path {
	return openapi.Under(openapi.Under(at, "properties"), key)
}

// fieldType returns nil if the parent has no type for the key, as for one that CEL cannot spell.
func fieldType(parent *kubecel.DeclType, key string) *kubecel.DeclType {
	name, canSpell := kubecel.Escape(key)
	if parent == nil || !canSpell || parent.Fields[name] == nil {
		return nil
	}
	return parent.Fields[name].Type
}

var fieldPathStep = regexp.MustCompile(`^(?:\.([^.\[\]]+)|\['((?:[^'\\]|\\.)*)'\])`)

// parseFieldPath reads a rule's fieldPath, such as .labels['a.b']. One that names no field is ignored.
func parseFieldPath(s *structural.Structural, text string) document.Path {
	var path document.Path
	for text != "" {
		step := fieldPathStep.FindStringSubmatch(text)
		if step == nil || s == nil {
			return nil
		}
		key := step[1] + unescape(step[2])
		if property, declared := s.Properties[key]; declared {
			s = &property
		} else if s.Properties == nil && s.AdditionalProperties != nil {
			s = additionalOf(s)
		} else {
			return nil
		}
		path = append(path, document.Key(key))
		text = text[len(step[0]):]
	}
	return path
}

func unescape(quoted string) string {
	var text strings.Builder
	for quoted != "" {
		r, _, rest, err := strconv.UnquoteChar(quoted, '\'')
		if err != nil {
			break
		}
		text.WriteRune(r)
		quoted = rest
	}
	return text.String()
}
