package service

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/lint"
)

// RenderRequest is a Composition and the state of a cluster. It needs a Composite, or a Claim with its Definition.
type RenderRequest struct {
	Composition               document.Value
	Composite                 document.Value
	Claim                     document.Value
	Definition                document.Value // the XRD
	CRDs                      []document.Value
	FindCRD                   CRDFinder                   // for more than CRDs holds; it may be nil
	FindKinds                 func(group string) []string // the kinds that FindCRD has; it may be nil
	Observed                  []document.Value
	ObservedConnectionDetails document.Value // {resource name: {key: base64}}

	Functions []document.Value // Function objects, which tell the package of each step
	// RequiredResources are what else the cluster holds. Nil says that this is not known, in which case the
	// environment stands for the EnvironmentConfigs.
	RequiredResources []document.Value
	Required          *reconcile.Required // in their place, if many requests share them
	Credentials       []document.Value    // Secrets
	Context           document.Value
	Environment       document.Value // short for its key in Context
	Redact            document.Value // field paths of more secrets, in any document
	Seed              string
	Now               string // in RFC 3339

	Compositions []document.Value // for nested XRs
	Definitions  []document.Value

	// These two let the command line do as crossplane render does; see reconcile.Request. HTTP never sets them.
	InStandIn      bool
	RequiredSchema func(pipeline.Type) document.Value
}

// CheckRender reports what is wrong with a request's Composition and schemas, and runs nothing.
func (s *Service) CheckRender(ctx context.Context, request RenderRequest, options Options) error {
	_, _, err := s.compileRender(s.newDefinitions(s.newBudget(ctx, options)), request, options)
	return err
}

// Render reconciles a Composition.
func (s *Service) Render(ctx context.Context, request RenderRequest, options Options) (*reconcile.Result, error) {
	budget := s.newBudget(ctx, options)
	known := s.newDefinitions(budget)
	composition, state, err := s.compileRender(known, request, options)
	if err != nil {
		return nil, err
	}
	state.Trace = options.traceOptions()
	state.Objects = !options.SkipObjects
	state.Settle = options.Settle
	state.Simulate = options.Simulate
	state.WithOrigins = options.WithOrigins
	result, err := composition.Render(budget, state)
	err = cmp.Or(known.err, err) // a definition that did not compile may be the cause
	if err == nil && options.Diff {
		err = known.addDiffs(result.Resources)
	}
	if err == nil && options.Strict {
		err = fault.Strict(result.Trace.Diagnostics.Warnings())
	}
	switch {
	case err == nil:
		return result, nil
	case fault.From(err).Code == fault.InvalidRequest:
		return nil, err
	default:
		return nil, &RunError{Err: err, Trace: result.Trace, Earlier: result.Earlier}
	}
}

func (request *RenderRequest) check() error {
	var faults fault.List
	faults.Add(checkGiven("composition", request.Composition))
	faults.Add(checkObject("composite", request.Composite))
	faults.Add(checkObject("claim", request.Claim))
	faults.Add(checkObject("environment", request.Environment))
	faults.Add(checkObject("context", request.Context))
	faults.Add(checkObjects("observed", request.Observed))
	faults.Add(checkObjects("functions", request.Functions))
	faults.Add(checkObjects("requiredResources", request.RequiredResources))
	faults.Add(checkObjects("credentials", request.Credentials))
	return faults.Err()
}

func (s *Service) compileRender(known *definitions, request RenderRequest, options Options) (composition *reconcile.Composition, state reconcile.Request, err error) {
	budget := known.budget
	known.finder = request.FindCRD
	state = reconcile.Request{
		Composite:         request.Composite,
		Claim:             request.Claim,
		Observed:          request.Observed,
		ConnectionDetails: request.ObservedConnectionDetails,
		Required:          request.Required,
		Credentials:       request.Credentials,
		Context:           request.Context,
		Environment:       request.Environment,
		Seed:              request.Seed,
		InStandIn:         request.InStandIn,
		RequiredSchema:    request.RequiredSchema,
	}
	if request.RequiredResources != nil {
		state.Required = reconcile.NewRequired(request.RequiredResources)
	}
	var faults fault.List
	faults.Add(request.check())
	state.Now, err = parseNow(request.Now)
	faults.Add(err)

	installed := lint.Installed{Packages: pipeline.PackageNames(request.Functions), PresumeReal: options.PresumeRealFunctions}
	if request.Composition.Exists() {
		composition, err = s.composition(budget, request.Composition, "/composition", installed)
		faults.Add(err)
	}
	if composition != nil {
		faults.Add(composition.Unsupported)
	}
	state.Nested, err = s.nestedCompositions(budget, request.Compositions, installed)
	faults.Add(err)
	state.Schemas, err = known.compositionSchemas(sentDefinitions{xrd: request.Definition, crds: request.CRDs, xrds: request.Definitions}, composition)
	faults.Add(err)
	secrets, err := s.secrets(request.Redact, options)
	faults.Add(err)
	state.Secrets = secrets.WithSchemas(known.secretRule(state.Definition))
	state.KindsIn = func(group string) []string { return known.kindsIn(group, request.FindKinds) }
	return composition, state, faults.Err()
}

func parseNow(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	now, err := time.Parse(time.RFC3339, strings.ToUpper(text))
	if err != nil {
		return now, fault.Invalid("/now", "now must be a time in RFC 3339, such as 2030-01-31T12:00:00Z")
	}
	return now, nil
}
