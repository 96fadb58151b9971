package service

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/autoready"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service/cache"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// FunctionInput is the pointer of a function's input, in the faults of a FunctionCall.
const FunctionInput = "/input"

// FunctionCall is one call of a built-in function by a Crossplane that runs the pipeline itself.
type FunctionCall struct {
	Budget *limit.Budget // it also pays for reading the request
	Trace  *trace.Trace  // nil until the input has compiled

	service *Service
	options Options
}

// BeginFunction starts the clock on a call.
func (s *Service) BeginFunction(ctx context.Context, options Options) *FunctionCall {
	return &FunctionCall{Budget: s.newBudget(ctx, options), service: s, options: options}
}

// Run calls the function that an input is meant for.
func (c *FunctionCall) Run(input document.Value, request *pipeline.Request) (*pipeline.Response, error) {
	if !request.Observed.Composite.Object.Exists() {
		return nil, fault.Invalid("", "the request has no observed XR")
	}
	step, err := c.compile(input)
	if err != nil {
		return nil, err
	}
	c.Trace = trace.New(c.options.traceOptions(), c.Budget.Limits, step.patches)
	call := pipeline.Call{Budget: c.Budget, Trace: c.Trace, Secrets: c.service.Secrets(c.options), Merger: patch.Merger(c.service.newDefinitions(c.Budget), nil)}
	return pipeline.Answer(call, &step.Step, request)
}

type compiledInput struct {
	pipeline.Step
	patches int
}

func (c *FunctionCall) compile(input document.Value) (*compiledInput, error) {
	builtin, err := functionFor(input)
	if err != nil {
		return nil, err
	}
	compile := func(budget *limit.Budget, input document.Value) (*compiledInput, error) {
		totals := new(pipeline.Totals)
		function, err := builtin.Compile(pipeline.Source{
			Budget:  budget,
			Input:   input,
			Pointer: FunctionInput,
			Name:    builtin.Name,
			Files:   c.service.functions.Files,
			Totals:  totals,
		})
		step := pipeline.Step{Pointer: FunctionInput, Function: function, Traits: builtin.Traits}
		return &compiledInput{Step: step, patches: totals.Patches}, err
	}
	if builtin.Folder != nil {
		if _, readsFolder := builtin.Folder(input); readsFolder { // a mounted ConfigMap can change at any time
			return compile(c.Budget, input)
		}
	}
	recipe := cache.Recipe[*compiledInput]{Kind: "input", Text: input.SourceJSON(), Pointer: FunctionInput, Source: input}
	return cache.Get(c.service.cache, c.Budget, recipe, compile)
}

func functionFor(input document.Value) (pipeline.Builtin, error) {
	if input.Len() == 0 { // no other function can do anything without an input
		return autoready.Builtin, nil
	}
	apiVersion, kind := object.TypeOf(input)
	i := slices.IndexFunc(builtinFunctions, func(b pipeline.Builtin) bool { return b.Kind == kind && kind != "" })
	if i < 0 {
		i = slices.IndexFunc(builtinFunctions, func(b pipeline.Builtin) bool { return b.Group == object.Group(apiVersion) })
	}
	if i < 0 {
		return pipeline.Builtin{}, fault.New(fault.UnsupportedFunction, FunctionInput+"/kind",
			"the kind of the step's input picks the job: Resources for patches, or GoTemplate for a template")
	}
	return builtinFunctions[i], nil
}
