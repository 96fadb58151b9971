package service

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

func (s *Service) composition(budget *limit.Budget, source document.Value, pointer string, packages document.Value) (*reconcile.Composition, error) {
	variant := ""
	if packages.Len() > 0 {
		variant = fmt.Sprintf(" %x", sha256.Sum256([]byte(packages.String())))
	}
	return compiledWith(s, budget, "composition", source, pointer, variant, func(budget *limit.Budget, source document.Value) (*reconcile.Composition, error) {
		return reconcile.Compile(budget, source, pointer, reconcile.Functions{Registry: s.functions, Packages: packages})
	})
}

// nestedCompositions compiles the further Compositions. One with an unsupported function fails only if it is used.
func (s *Service) nestedCompositions(budget *limit.Budget, sources []document.Value, packages document.Value) ([]*reconcile.Composition, error) {
	var faults fault.List
	var compositions []*reconcile.Composition
	for i, source := range sources {
		if err := budget.Work(source.Size() + packages.Size()); err != nil {
			return nil, err
		}
		pointer := "/compositions/" + strconv.Itoa(i)
		composition, err := s.composition(budget, source, pointer, packages)
		if err == nil && composition.Kind == "" {
			err = fault.Invalid(pointer+"/spec/compositeTypeRef", "compositeTypeRef is required, since it says which resources the Composition is for")
		}
		faults.Add(err)
		if faults.Ended() {
			break
		}
		compositions = append(compositions, composition)
	}
	return compositions, faults.Err()
}

// compositionSchemas compiles a request's definition, crds and definitions. The catalog stands in for what they lack.
func (s *Service) compositionSchemas(budget *limit.Budget, definition document.Value, crds, xrds []document.Value, composition *reconcile.Composition) (schemas reconcile.Schemas, err error) {
	var faults fault.List
	sentCRDs, err := s.definitions(budget, crds, "/crds")
	faults.Add(err)
	sentXRDs, err := s.definitions(budget, xrds, "/definitions")
	faults.Add(err)
	schemas.FindCRD = s.crdFinder(slices.Concat(sentCRDs, sentXRDs))
	if definition.IsSet() {
		schemas.Definition, err = s.definition(budget, definition, "/definition")
		schemas.DefinedKind = definition.Dig("spec", "names", "kind").Str()
		faults.Add(err)
	} else if composition != nil {
		schemas.Definition = s.crdFinder(sentXRDs)(composition.APIVersion, composition.Kind)
		schemas.DefinedKind = composition.Kind
	}
	return schemas, faults.Err()
}

func (s *Service) definitions(budget *limit.Budget, sources []document.Value, pointer string) ([]*schema.Schema, error) {
	var faults fault.List
	var compiled []*schema.Schema
	for i, source := range sources {
		if err := budget.Work(source.Size()); err != nil {
			return nil, err
		}
		definition, err := s.definition(budget, source, pointer+"/"+strconv.Itoa(i))
		faults.Add(err)
		if err == nil {
			compiled = append(compiled, definition)
		}
	}
	return compiled, faults.Err()
}

// definition compiles a CRD or an XRD. A plain schema will not do, since it names no kind.
func (s *Service) definition(budget *limit.Budget, source document.Value, pointer string) (*schema.Schema, error) {
	if !source.Get("kind").IsSet() {
		return nil, fault.Invalid(pointer+"/kind", "kind is required: this must be a CustomResourceDefinition or a CompositeResourceDefinition")
	}
	return s.schema(budget, source, pointer)
}

func (s *Service) crdFinder(sent []*schema.Schema) func(apiVersion, kind string) *schema.Schema {
	own := schema.NewCatalog(sent...)
	return func(apiVersion, kind string) *schema.Schema {
		if found := own.Find(apiVersion, kind); found != nil {
			return found
		}
		return s.catalog.Find(apiVersion, kind)
	}
}
