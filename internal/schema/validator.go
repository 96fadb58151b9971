package schema

import (
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// validator is the API server's validation of one version of a custom kind.
type validator struct {
	root       *node
	structural *structural.Structural
	openAPI    validation.SchemaValidator
	rules      *cel.Validator // nil if there are none
}

func newValidator(schema document.Value, root *node) (*validator, error) {
	props, s, err := toStructural(schema)
	if err != nil {
		return nil, err
	}
	openAPI, _, err := validation.NewSchemaValidator(props)
	return &validator{root: root, structural: s, openAPI: openAPI, rules: cel.NewValidator(s, true, celconfig.PerCallLimit)}, err
}

func (v *validator) validate(budget *limit.Budget, doc document.Value) ([]Violation, error) {
	if err := checkCost(budget, v.root, doc); err != nil {
		return nil, err
	}
	object, _ := document.ToAny(doc).(map[string]any)
	errs := append(validation.ValidateCustomResource(nil, object, v.openAPI), listtype.ValidateListSetsAndMaps(nil, v.structural, object)...)
	var violations []Violation
	for _, err := range errs {
		violations = append(violations, Violation{Path: locate(doc, err.Field), Message: "does not match the schema", Detail: err.ErrorBody()})
	}
	if len(errs) > 0 || v.rules == nil {
		return violations, nil
	}
	ctx, cancel := budget.Context()
	defer cancel()
	errs, _ = v.rules.Validate(ctx, nil, v.structural, object, nil, int64(budget.CELCostLeft()))
	for _, err := range errs {
		violations = append(violations, Violation{Path: locate(doc, err.Field), Message: "breaks a rule", Detail: err.Detail})
	}
	return violations, budget.CheckTime()
}
