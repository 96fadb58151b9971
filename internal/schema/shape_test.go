package schema_test

import (
	"fmt"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/kube/apply/applytest"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

func describeAt(shape *schema.Shape, path document.Path) string {
	for _, segment := range path {
		var allowed bool
		if shape, allowed = shape.Child(segment); !allowed {
			return "ruled out"
		}
	}
	if shape == nil {
		return "unknown"
	}
	return fmt.Sprintf("%v keys=%v closed=%t enum=%v", shape.Kinds(), shape.Keys(), shape.Closed(), shape.Enum())
}

func TestShape(t *testing.T) {
	widget := compile(t, documenttest.Parse(t, applytest.WidgetCRD))
	plain := compile(t, documenttest.Parse(t, `{
		allOf: [{$ref: '#/definitions/base'}, {type: object, properties: {tier: {enum: [b, c]}}}],
		definitions: {base: {properties: {tier: {type: string, enum: [a, b]}, size: {anyOf: [{type: number}, {type: boolean}]}}}}}`))
	helm := compile(t, documenttest.Parse(t, `{
		$ref: '#/$defs/base', properties: {open: {patternProperties: {a: true}, additionalProperties: false}},
		$defs: {base: {type: object, properties: {
			port: {type: [integer, 'null']}, tier: {const: a}, pair: {prefixItems: [{type: string}]},
			image: {properties: {tag: true}, unevaluatedProperties: false}, self: {$ref: '#'}}}}}`))
	pod := schema.Kubernetes().Shape("v1", "Pod")
	for _, c := range []struct {
		shape *schema.Shape
		path  document.Path
		want  string
	}{
		{plain.Shape("", ""), nil, "[an object] keys=[size tier] closed=false enum=[]"},
		{plain.Shape("v1", "Any"), document.Keys("tier"), `[a string] keys=[] closed=false enum=["b"]`},
		{plain.Shape("", ""), document.Keys("size"), "[a boolean an integer a number] keys=[] closed=false enum=[]"},
		{plain.Shape("", ""), document.Keys("other", "inside"), "unknown"},
		{plain.Shape("", ""), document.Keys("tier", "inside"), "ruled out"},
		{helm.Shape("", ""), document.Keys("self", "port"), "[null an integer] keys=[] closed=false enum=[]"},
		{helm.Shape("", ""), append(document.Keys("pair"), document.Index(0)), "[a string] keys=[] closed=false enum=[]"},
		{helm.Shape("", ""), append(document.Keys("pair"), document.Index(1)), "unknown"},
		{helm.Shape("", ""), document.Keys("image", "tga"), "ruled out"},
		{helm.Shape("", ""), document.Keys("open", "any"), "unknown"},
		{pod, document.Keys("spec", "nodeSelector", "any"), "[null a string] keys=[] closed=false enum=[]"},
		{pod, document.Keys("spec", "contaners"), "ruled out"},
		{schema.Kubernetes().Shape("example.org/v1", "Pod"), nil, "unknown"},
		{widget.Shape("", ""), nil, "[an object] keys=[apiVersion kind metadata spec] closed=true enum=[]"},
		{widget.Shape("", ""), document.Keys("metadata", "labels", "any"), "[null a string] keys=[] closed=false enum=[]"},
		{widget.Shape("", ""), document.Keys("metadata", "lables"), "ruled out"},
		{widget.Shape("example.org/v2", "Widget"), document.Keys("spec", "port"), "[an integer a string] keys=[] closed=false enum=[]"},
		{widget.Shape("", "Widget"), append(document.Keys("spec", "peers"), document.Index(3)), "[an object] keys=[address name] closed=true enum=[]"},
		{widget.Shape("", ""), document.Keys("spec", "values", "any"), "unknown"},
		{widget.Shape("example.org/v3", "Widget"), nil, "unknown"},
		{widget.Shape("", "Other"), nil, "unknown"},
	} {
		if got := describeAt(c.shape, c.path); got != c.want {
			t.Errorf("%s: got %s, want %s", c.path, got, c.want)
		}
	}
}
