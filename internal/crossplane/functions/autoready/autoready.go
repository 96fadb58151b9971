// Package autoready is function-auto-ready, with its health checks in CEL turned on.
package autoready

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
)

// Builtin is the function's entry in a registry.
var Builtin = pipeline.Builtin{
	Name:    "function-auto-ready",
	Group:   "autoready.fn.crossplane.io",
	Compile: compile,
	Traits:  pipeline.Traits{ComposesNothing: true, JudgesReadiness: true},
}

type input struct {
	pipeline.InputHeader
	TTL       string         `json:"ttl"`
	Rules     document.Value `json:"celHealthCheckCustomization"`
	RulesFrom *string        `json:"celHealthCheckCustomizationFrom"`
}

type function struct {
	pointer   string
	ttl       time.Duration
	rules     map[string]*rule // by group_version_Kind
	rulesFrom *string          // a path in the context
}

func compile(source pipeline.Source) (pipeline.Function, error) {
	var in input
	if err := bind.Strict(source.Input, &in); err != nil {
		return nil, fault.Under(source.Pointer, err)
	}
	f := &function{pointer: source.Pointer, rulesFrom: in.RulesFrom}
	var err error
	f.ttl, err = pipeline.ParseTTL(in.TTL, source.Pointer+"/ttl")
	if err != nil {
		return nil, err
	}
	f.rules, err = compileRules(source.Budget, in.Rules, source.Pointer+"/celHealthCheckCustomization")
	return f, err
}

// Run decides on each desired resource that is observed, and whose readiness no earlier step has set.
func (f *function) Run(call *pipeline.Call, request *pipeline.Request) (*pipeline.Response, error) {
	response := pipeline.NewResponse(request)
	response.TTL = f.ttl
	rules, err := f.rulesFor(call.Budget, request.Context)
	if err != nil {
		return nil, err
	}
	for resource := range request.Desired.All() {
		observed := request.Observed.Get(resource.Name).Object
		if !observed.Exists() || resource.Ready != pipeline.ReadyUnspecified {
			continue
		}
		if err := call.Budget.Work(observed.Size()); err != nil {
			return nil, err
		}
		resource.Ready, err = rules.readinessOf(observed)
		if fault.EndsRequest(err) {
			return nil, err
		}
		if err != nil {
			reportFailedRule(response, resource.Name, fault.From(err).Faults[0])
		}
		if resource.Ready == pipeline.ReadyUnspecified && (isHealthy(observed) || object.HasCondition(observed, "Ready")) {
			resource.Ready = pipeline.ReadyTrue
		}
		if resource.Ready != pipeline.ReadyUnspecified {
			response.Set(resource)
		}
	}
	return response, call.Budget.Work(request.Desired.Len())
}

// reportFailedRule gives only a note, since a rule commonly fails on a resource that has no status yet.
func reportFailedRule(response *pipeline.Response, name string, f fault.Fault) {
	note := fault.Note(fault.ReadinessUnknown, f.Pointer, "the health check does not decide on resource %.80q: %s", name, f.Message)
	response.Diagnostics = append(response.Diagnostics, note)
	response.AddResult(pipeline.SeverityWarning, "%s", f.Text(true))
}
