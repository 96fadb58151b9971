package lint

import (
	"context"
	_ "embed"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

//go:embed crossplane.yaml
var crossplaneCRDs string

var crossplaneSchemas = sync.OnceValues(func() ([]*schema.Schema, error) {
	limits := new(limit.Defaults())
	crds, _, err := yaml.Reader{Limits: limits}.All(crossplaneCRDs, document.YAML)
	schemas := make([]*schema.Schema, len(crds))
	for i := 0; i < len(crds) && err == nil; i++ {
		schemas[i], err = schema.Compile(limit.NewBudget(context.Background(), limits), crds[i].Freeze())
	}
	return schemas, err
})

// Manifest says why a cluster would refuse to store a Composition or an XRD. The pointers start at the manifest.
func Manifest(budget *limit.Budget, manifest document.Value) ([]fault.Diagnostic, error) {
	schemas, err := crossplaneSchemas()
	if err != nil {
		return nil, err
	}
	apiVersion, kind := object.TypeOf(manifest)
	i := slices.IndexFunc(schemas, func(s *schema.Schema) bool { return s.Describes(apiVersion, kind) })
	if i < 0 {
		return nil, nil
	}
	r := refusals{kind: kind}
	report, err := schemas[i].Check(budget, manifest)
	for _, violation := range report.Violations {
		r.add(fault.SchemaViolation, violation.Path, violation.Message)
	}
	schemas[i].Prune(manifest, func(path document.Path, parent *schema.Shape) {
		r.add(fault.UnknownField, path, "is an unknown field"+spelling.Hint(path[len(path)-1].Key, slices.Values(parent.Keys())))
	})
	if object.IsXRD(manifest) {
		r.checkXRD(budget, manifest)
	} else if name := object.Name(manifest); name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
		r.add(fault.SchemaViolation, object.NamePath, "must be at most 253 lower-case letters, digits, dashes and dots, with a letter or digit at each end")
	}
	return r.All(), err
}

// refusals are the reasons to refuse one manifest.
type refusals struct {
	fault.Diagnostics
	kind string
}

func (r *refusals) add(code fault.Code, path document.Path, complaint string) {
	f := fault.At(path.Pointer(), "a cluster would refuse the %s: %.200s %s", r.kind, path, complaint)
	r.Add(fault.Diagnostic{Severity: fault.SeverityError, Code: code, Fault: f})
}

// checkXRD says why a cluster would never establish an XRD.
func (r *refusals) checkXRD(budget *limit.Budget, xrd document.Value) {
	if object.Name(xrd) == "" { // which a render can do without
		r.add(fault.SchemaViolation, object.NamePath, "is required")
	}
	compiled, err := schema.Compile(budget, xrd)
	if err == nil {
		err = compiled.Definition().Refusal()
	}
	if err != nil {
		for _, d := range fault.From(err).Diagnostics() {
			r.Add(d)
		}
	}
}
