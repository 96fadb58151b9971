package crd

import (
	"cmp"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
)

// Kubernetes' schema types decode what is under items and additionalProperties again at each level.
const maxStructuralDepth = 128

// compileVersion refuses a version's schema where the API server would.
func compileVersion(budget *limit.Budget, schema document.Value) (*Version, error) {
	switch {
	case !schema.Exists():
		return nil, fault.Invalid("", "every version needs a schema.openAPIV3Schema")
	case schema.Depth() > maxStructuralDepth:
		return nil, fault.Invalid("", "the schema nests more than %d levels deep", maxStructuralDepth)
	}
	tree, err := openapi.Parse(budget, schema, dialect{})
	if err != nil {
		return nil, err
	}
	defer tree.Release(budget)
	resources := 1 + countEmbedded(tree.Nodes)
	if err := chargeForStructure(budget, schema, resources); err != nil {
		return nil, err
	}
	s, err := toStructural(schema)
	if err != nil {
		return nil, err
	}
	if errs := structural.ValidateStructural(nil, s); len(errs) > 0 {
		return nil, schemaFaults(schema, errs)
	}
	v := newVersion(schema, tree.Patterns)
	v.bytes = tree.Bytes() + resources*limit.ObjectMeta.Scratch
	receipt, err := budget.Measure(func() (err error) {
		v.rules, err = compileRules(budget, s, tree.Patterns)
		return err
	})
	v.bytes += receipt.Bytes()
	return v, err
}

func chargeForStructure(budget *limit.Budget, schema document.Value, resources int) error {
	if err := budget.Charge(limit.ObjectMeta, resources); err != nil {
		return err
	}
	if err := budget.Charge(limit.StructuralKey, schema.Count()); err != nil {
		return err
	}
	if err := budget.Charge(limit.StructuralByte, countDecodedBytes(schema)); err != nil {
		return err
	}
	return budget.Keep(schema.Size())
}

// countDecodedBytes counts each byte of a schema once more for each items or additionalProperties above it.
func countDecodedBytes(schema document.Value) int {
	total := 0
	for _, item := range schema.Items() {
		total += countDecodedBytes(item)
	}
	for key, value := range schema.Members() {
		if key == "items" || key == "additionalProperties" {
			total += value.Size()
		}
		total += countDecodedBytes(value)
	}
	return total
}

func countEmbedded(nodes []*openapi.Node) int {
	count := 0
	for _, n := range nodes {
		if n.Is(openapi.EmbeddedResource) {
			count++
		}
	}
	return count
}

func toInternal(schema document.Value) (*apiextensions.JSONSchemaProps, error) {
	var written apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal(document.AppendJSON(nil, schema), &written); err != nil {
		return nil, err
	}
	var internal apiextensions.JSONSchemaProps
	return &internal, apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, &internal, nil)
}

func toStructural(schema document.Value) (*structural.Structural, error) {
	internal, err := toInternal(schema)
	if err != nil {
		return nil, fault.Invalid("", "the schema cannot be read: %.300v", err)
	}
	s, err := structural.NewStructural(internal)
	if err != nil {
		return nil, fault.Invalid("", "the schema is not structural: %.300v", err)
	}
	return s, nil
}

func schemaFaults(schema document.Value, errs field.ErrorList) error {
	var faults fault.List
	for _, err := range firstErrors(errs) {
		path := locate(schema, err.Field)
		keyword := path[max(len(path)-1, 0):]
		faults.Add(fault.Invalid(path.Pointer(), "the schema is not structural: %s %s", keyword, cmp.Or(err.Detail, "is required")))
	}
	return faults.Err()
}
