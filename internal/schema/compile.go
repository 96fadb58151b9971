package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/bundle"
	"github.com/patchbay-dev/patchbay/internal/schema/crd"
	"github.com/patchbay-dev/patchbay/internal/schema/jsonschema"
	"github.com/patchbay-dev/patchbay/internal/schema/kubernetes"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
)

const kubernetesName = "kubernetes"

// IsKubernetes reports whether a name stands in the place of a schema, for the built-in kinds: it is `kubernetes`,
// or names one kind as `kubernetes:apps/v1/Deployment` does.
func IsKubernetes(name string) bool {
	return name == kubernetesName || strings.HasPrefix(name, kubernetesName+":")
}

// Kubernetes returns the field names and types of the built-in kinds. It says nothing of any other kind.
func Kubernetes() *Schema { return builtIn }

var builtIn = &Schema{compiled: kubernetes.Schema{}}

// BuiltIn returns what an API server holds one built-in kind to, or nil for any other kind: the names and types of
// its fields, the rules that people trip on, and in an update the fields that may not change.
func BuiltIn(apiVersion, kind string) *Schema {
	one, found := kubernetes.ForKind(apiVersion + "/" + kind)
	if !found {
		return nil
	}
	one.WithRules = true
	return &Schema{compiled: one}
}

// Compile reads a JSON Schema, a plain OpenAPI 3.0 schema object, a choice from a document, a CRD, an XRD or a name
// that IsKubernetes. Its faults point into source.
func Compile(budget *limit.Budget, source document.Value) (*Schema, error) {
	if source.Str() == kubernetesName {
		return builtIn, nil
	}
	if bundle.NeedsChoice(source) {
		return nil, bundle.AskForChoice(budget, source)
	}
	if isChoice(source) {
		return compileChoice(budget, source)
	}
	if err := bundle.CheckCount(budget.Limits, source.Count()); err != nil {
		return nil, err
	}
	result, err := compile(budget, source)
	if err != nil {
		return nil, err
	}
	return &Schema{compiled: result}, nil
}

func isChoice(source document.Value) bool {
	return source.Get("document").Exists() && !source.Get("$schema").Exists()
}

func compileChoice(budget *limit.Budget, source document.Value) (*Schema, error) {
	choice, err := bundle.ReadChoice(source)
	if err != nil {
		return nil, err
	}
	chosen, err := bundle.Extract(budget, bundle.Source{Document: source.Get("document"), Pointer: "/document"}, choice)
	if err != nil {
		return nil, err
	}
	result, err := compile(budget, chosen.Schema)
	if err != nil {
		return nil, fault.Rewrite(err, func(f *fault.Fault) { _, f.Pointer = chosen.Origin(f.Pointer) })
	}
	return &Schema{compiled: result}, nil
}

func compile(budget *limit.Budget, source document.Value) (compiled, error) {
	kind := source.Get("kind")
	switch {
	case IsKubernetes(source.Str()):
		return compileBuiltIn(source.Str())
	case source.Kind() == document.Bool:
		return jsonschema.Compile(budget, source)
	case source.Kind() != document.Object:
		return nil, fault.Invalid("", "a schema must be an object or the string %q, not %s", kubernetesName, source.Kind())
	case kind.Str() == CRDKind:
		return crd.CompileCRD(budget, source)
	case kind.Str() == XRDKind:
		return crd.CompileXRD(budget, source)
	case source.Get("$schema").Exists():
		return jsonschema.Compile(budget, source)
	case kind.Exists():
		return nil, fault.Invalid("/kind", "must be %s or %s; a plain OpenAPI schema has no kind", CRDKind, XRDKind)
	case jsonschema.IsNeeded(source):
		return compileUndeclared(budget, source)
	default:
		return openapi.CompilePlain(budget, source)
	}
}

func compileBuiltIn(name string) (compiled, error) {
	one, found := kubernetes.ForKind(strings.TrimPrefix(name, kubernetesName+":"))
	if !found {
		return nil, fault.Invalid("", "%.80q does not name a built-in kind, as kubernetes:apps/v1/Deployment and kubernetes:v1/Service do", name)
	}
	return one, nil
}

// compileUndeclared reads a JSON Schema that names no draft. As in OpenAPI 3.0, an unknown keyword is taken for a mistake.
func compileUndeclared(budget *limit.Budget, source document.Value) (compiled, error) {
	var faults fault.List
	unknown := 0
	jsonschema.Subschemas(source, func(at document.Path, subschema document.Value) {
		for keyword := range subschema.Keys() {
			if unknown < fault.MaxFaults && !openapi.IsKeyword(keyword) && !slices.Contains(jsonschema.Keywords, keyword) {
				unknown++
				faults.AddUnder(openapi.Under(at, keyword).Pointer(), unknownKeyword(keyword))
			}
		}
	})
	if faults.Err() != nil {
		return nil, faults.Err()
	}
	return jsonschema.Compile(budget, source)
}

func unknownKeyword(keyword string) error {
	hint := spelling.Hint(keyword, slices.Values(slices.Concat(openapi.Keywords(), jsonschema.Keywords)))
	return fault.Invalid("", "%.80q is not a keyword of a schema%s", keyword, cmp.Or(hint, "; under $schema it would be ignored"))
}
