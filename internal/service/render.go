package service

import (
	"context"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// RenderRequest is a Composition and the state of a cluster. It needs a Composite, or a Claim with its Definition.
type RenderRequest struct {
	Composition               document.Value
	Composite                 document.Value
	Claim                     document.Value
	Definition                document.Value // the XRD
	CRDs                      []document.Value
	Observed                  []document.Value
	ObservedConnectionDetails document.Value // {resource name: {key: base64}}
	Environment               document.Value
}

// CheckRender reports what is wrong with a request's Composition and schemas, and runs nothing.
func (s *Service) CheckRender(ctx context.Context, request RenderRequest, options Options) error {
	_, _, err := s.compileRender(s.newBudget(ctx, options), request)
	return err
}

// Render reconciles a Composition.
func (s *Service) Render(ctx context.Context, request RenderRequest, options Options) (*reconcile.Result, error) {
	budget := s.newBudget(ctx, options)
	composition, schemas, err := s.compileRender(budget, request)
	if err != nil {
		return nil, err
	}
	result, err := composition.Render(budget, reconcile.Request{
		Composite:         request.Composite,
		Claim:             request.Claim,
		Observed:          request.Observed,
		ConnectionDetails: request.ObservedConnectionDetails,
		Environment:       request.Environment,
		Schemas:           schemas,
		Trace:             options.traceOptions(),
		Objects:           !options.SkipObjects,
		Settle:            options.Settle,
	})
	if err == nil && options.Strict {
		err = fault.Strict(result.Trace.Diagnostics.Warnings())
	}
	switch {
	case err == nil:
		return result, nil
	case fault.From(err).Code == fault.InvalidRequest:
		return nil, err
	default:
		return nil, &RunError{Err: err, Trace: result.Trace}
	}
}

func (s *Service) compileRender(budget *limit.Budget, request RenderRequest) (composition *reconcile.Composition, schemas reconcile.Schemas, err error) {
	var faults fault.List
	faults.Add(checkGiven("composition", request.Composition))
	faults.Add(checkObject("composite", request.Composite))
	faults.Add(checkObject("claim", request.Claim))
	faults.Add(checkObject("environment", request.Environment))
	faults.Add(checkObjects("observed", request.Observed))
	if request.Composition.Exists() {
		composition, err = s.composition(budget, request.Composition)
		faults.Add(err)
	}
	schemas, err = s.compositionSchemas(budget, request.Definition, request.CRDs, composition)
	faults.Add(err)
	return composition, schemas, faults.Err()
}

func (s *Service) composition(budget *limit.Budget, source document.Value) (*reconcile.Composition, error) {
	return compiled(s, budget, "composition", source, "/composition", func(budget *limit.Budget, source document.Value) (*reconcile.Composition, error) {
		return reconcile.Compile(budget, source, "/composition")
	})
}

// compositionSchemas compiles a request's definition and crds. The catalog stands in for what they lack.
func (s *Service) compositionSchemas(budget *limit.Budget, definition document.Value, crds []document.Value, composition *reconcile.Composition) (schemas reconcile.Schemas, err error) {
	var faults fault.List
	if definition.IsSet() {
		schemas.Definition, err = s.definition(budget, definition, "/definition")
		schemas.DefinedKind = definition.Dig("spec", "names", "kind").Str()
		faults.Add(err)
	} else if composition != nil {
		schemas.Definition, schemas.DefinedKind = s.catalog.Find(composition.APIVersion, composition.Kind), composition.Kind
	}
	var sent []*schema.Schema
	for i, source := range crds {
		if err := budget.Work(source.Size()); err != nil {
			return schemas, err
		}
		crd, err := s.definition(budget, source, "/crds/"+strconv.Itoa(i))
		faults.Add(err)
		if err == nil {
			sent = append(sent, crd)
		}
	}
	schemas.FindCRD = s.crdFinder(sent)
	return schemas, faults.Err()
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
