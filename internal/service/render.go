package service

import (
	"context"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// Render reconciles a Composition. The body is a RenderRequest of api/openapi.yaml.
func (s *Service) Render(ctx context.Context, body document.Value, options Options) (*RenderReply, error) {
	budget := s.newBudget(ctx)
	composition, request, err := s.readRenderRequest(budget, body)
	if err != nil {
		return nil, err
	}
	request.Trace, request.Objects, request.Settle = options.traceOptions(), !options.SkipObjects, options.Settle
	result, err := composition.Render(budget, request)
	if err == nil && options.Strict {
		err = fault.Strict(result.Trace.Diagnostics.Warnings())
	}
	switch {
	case err == nil:
		return &RenderReply{Result: result, options: options}, nil
	case fault.From(err).Code == fault.InvalidRequest:
		return nil, err
	default:
		return nil, &RunError{Err: err, Trace: result.Trace}
	}
}

func (s *Service) readRenderRequest(budget *limit.Budget, body document.Value) (composition *reconcile.Composition, r reconcile.Request, err error) {
	var faults fault.List
	faults.Add(apispec.CheckEnvelope(s.limits, "RenderRequest", body))
	r = reconcile.Request{
		Composite: body.Get("composite"), Claim: body.Get("claim"), Observed: body.Get("observed").Items(),
		ConnectionDetails: body.Get("observedConnectionDetails"), Environment: body.Get("environment"),
	}
	if source := body.Get("composition"); source.Exists() {
		composition, err = s.composition(budget, source)
		faults.Add(err)
	}
	r.Schemas, err = s.compositionSchemas(budget, body, composition)
	faults.Add(err)
	return composition, r, faults.Err()
}

func (s *Service) composition(budget *limit.Budget, source document.Value) (*reconcile.Composition, error) {
	return compiled(s, budget, "composition", source, "/composition", func(budget *limit.Budget, source document.Value) (*reconcile.Composition, error) {
		return reconcile.Compile(budget, source, "/composition")
	})
}

// compositionSchemas compiles a request's definition and crds. The catalog stands in for what they lack.
func (s *Service) compositionSchemas(budget *limit.Budget, body document.Value, composition *reconcile.Composition) (schemas reconcile.Schemas, err error) {
	var faults fault.List
	if definition := body.Get("definition"); definition.IsSet() {
		schemas.Definition, err = s.definition(budget, definition, "/definition")
		schemas.DefinedKind = definition.Dig("spec", "names", "kind").Str()
		faults.Add(err)
	} else if composition != nil {
		schemas.Definition, schemas.DefinedKind = s.catalog.Find(composition.APIVersion, composition.Kind), composition.Kind
	}
	var crds []*schema.Schema
	for i, source := range body.Get("crds").Items() {
		if err := budget.Work(source.Size()); err != nil {
			return schemas, err
		}
		crd, err := s.definition(budget, source, "/crds/"+strconv.Itoa(i))
		if faults.Add(err); err == nil {
			crds = append(crds, crd)
		}
	}
	schemas.FindCRD = s.crdFinder(crds)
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
