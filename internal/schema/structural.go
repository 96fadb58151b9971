package schema

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	// The libraries take some hundreds of bytes for each key of a schema, in each form that they keep it in.
	compiledBytesPerKey = 768
	// A key of a schema costs about as much as this many items of a document.
	itemsPerSchemaKey = 8
)

func compiledBytes(schema document.Value) int {
	return schema.FrozenBytes() + schema.Count()*compiledBytesPerKey
}

func checkSchemaSize(budget *limit.Budget, source document.Value) error {
	if most := budget.Items / itemsPerSchemaKey; source.Count() > most {
		return limit.Exceeded("max-items", "the schema has more than %d keys and items, an eighth of the limit", most)
	}
	return budget.Work(source.Size())
}

// vetStructural refuses a version's schema where the API server would, and says how much memory it will take.
func vetStructural(budget *limit.Budget, schema document.Value) (bytes int, err error) {
	if !schema.Exists() {
		return 0, fault.Invalid("", "every version needs a schema.openAPIV3Schema")
	}
	if err := budget.CheckTime(); err != nil {
		return 0, err
	}
	parser := newParser(schema, true)
	root := parser.parse(nil, schema)
	if err := cmp.Or(parser.faults.Err(), checkGrowth(root)); err != nil {
		return 0, err
	}
	_, s, err := toStructural(schema)
	if err != nil {
		return 0, err
	}
	if errs := structural.ValidateStructural(nil, s); len(errs) > 0 {
		return 0, schemaFaults(schema, errs)
	}
	return compiledBytes(schema) + parser.patterns.size*bytesPerInstruction, nil
}

func toStructural(schema document.Value) (*apiextensions.JSONSchemaProps, *structural.Structural, error) {
	var written apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal([]byte(schema.SourceJSON()), &written); err != nil {
		return nil, nil, fault.Invalid("", "the schema cannot be read: %v", err)
	}
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&written, &internal, nil); err != nil {
		return nil, nil, fault.Invalid("", "the schema cannot be read: %v", err)
	}
	s, err := structural.NewStructural(&internal)
	if err != nil {
		return nil, nil, fault.Invalid("", "the schema is not structural: %v", err)
	}
	return &internal, s, nil
}

func schemaFaults(schema document.Value, errs field.ErrorList) error {
	slices.SortFunc(errs, func(a, b *field.Error) int {
		return cmp.Or(strings.Compare(a.Field, b.Field), strings.Compare(a.Detail, b.Detail))
	})
	var faults fault.List
	for _, err := range errs[:min(len(errs), fault.MaxFaults)] {
		faults.Add(fault.Invalid(locate(schema, err.Field).Pointer(), "the schema is not structural: %s %s", err.Field, cmp.Or(err.Detail, "is required")))
	}
	return faults.Err()
}
