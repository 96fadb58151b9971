// Package reconcile runs one reconcile of a Crossplane Composition with no cluster: from the claim to the XR,
// through the pipeline to the composed resources, and the status back again.
package reconcile

import (
	"sync/atomic"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/environment"
	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/patchtransform"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/crossplane/provider"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Composition is a compiled Composition. It is safe for concurrent use.
type Composition struct {
	APIVersion, Kind string // of the XR; empty if the Composition does not say
	Classic          bool   // it has spec.resources in the place of a pipeline
	Pipeline         []pipeline.Step
	// Unsupported names the functions that cannot be run. If it is set, the Composition can only be examined.
	Unsupported error
	// Warnings say why a cluster would refuse the Composition itself.
	Warnings []fault.Diagnostic

	pointer          string
	metadata         document.Value
	secretNamespace  string
	classicTemplates []*patchtransform.Template
	patchedFields    map[string]bool                  // the fields of the XR that patches write
	readsReferences  bool                             // a patch reads the XR's resourceRefs
	readers          atomic.Pointer[provider.Readers] // found by the first simulation
	parts            int                              // pipeline steps and templates
	expectedEntries  int                              // in the trace of one pass
}

// Functions is what the steps of a Composition may call.
type Functions struct {
	Registry *pipeline.Registry
	Packages document.Value // see pipeline.PackageNames
}

// Compile checks a Composition and reports every fault, with pointers below pointer. The result keeps parts of
// source, so Freeze that first if it is to be shared.
func Compile(budget *limit.Budget, source document.Value, pointer string, functions Functions) (*Composition, error) {
	if err := apispec.Check(budget.Limits, "Composition", source); err != nil {
		return nil, fault.Under(pointer, err)
	}
	spec := source.Get("spec")
	c := &Composition{
		Classic:         isClassic(spec),
		pointer:         pointer,
		metadata:        source.Get("metadata"),
		secretNamespace: spec.Get("writeConnectionSecretsToNamespace").Str(),
	}
	c.APIVersion, c.Kind = object.TypeOf(spec.Get("compositeTypeRef"))

	var totals pipeline.Totals
	var err error
	if c.Classic {
		err = c.compileClassic(pipeline.Source{Budget: budget, Input: spec, Pointer: pointer + "/spec", Totals: &totals})
	} else {
		c.Pipeline, err = functions.Registry.Compile(budget, spec.Get("pipeline"), pointer+"/spec/pipeline", functions.Packages, &totals)
	}
	if err != nil && c.Pipeline != nil && fault.From(err).Code == fault.UnsupportedFunction {
		c.Unsupported = err
	} else if err != nil {
		return nil, err
	}
	c.parts = totals.Parts
	c.expectedEntries = totals.Patches + len(c.Pipeline)
	c.warnOfRepeatedSteps()
	c.examinePatches()
	return c, nil
}

func (c *Composition) examinePatches() {
	c.patchedFields = map[string]bool{}
	for _, step := range c.Pipeline {
		patches, isPatches := step.Function.(*patchtransform.Function)
		if !isPatches {
			continue
		}
		for _, patch := range patches.Patches {
			route := patch.Route
			c.readsReferences = c.readsReferences || readsReferences(route)
			if route.To == trace.Source {
				c.patchedFields[route.Output.Plain().String()] = true
			}
		}
	}
}

// isClassic settles a missing mode by what is there, since Crossplane 1 and 2 have different defaults.
func isClassic(spec document.Value) bool {
	if mode := spec.Get("mode").Str(); mode != "" {
		return mode != "Pipeline"
	}
	return spec.Get("resources").Len() > 0 || !spec.Get("pipeline").IsSet()
}

// compileClassic makes the pipeline that Crossplane's converter would. No function is called in a classic
// Composition, so the trace shows only patches.
func (c *Composition) compileClassic(source pipeline.Source) error {
	var faults fault.List
	settings := source.Input.Get("environment")
	if settings.Get("defaultData").Len() > 0 || settings.Get("environmentConfigs").Len() > 0 {
		pointer := source.Pointer + "/environment"
		function, err := environment.CompileClassic(pipeline.Source{Budget: source.Budget, Input: settings, Pointer: pointer})
		faults.Add(err)
		traits := pipeline.Traits{ComposesNothing: true, TracesItself: true}
		c.Pipeline = append(c.Pipeline, pipeline.Step{Name: "environment-configs", Pointer: pointer, Function: function, Traits: traits})
	}
	patches, err := patchtransform.CompileClassic(source)
	faults.Add(err)
	c.classicTemplates = patches.Templates
	step := pipeline.Step{Name: "patch-and-transform", Pointer: source.Pointer, Function: patches, Traits: patchtransform.Builtin.Traits}
	c.Pipeline = append(c.Pipeline, step)
	return faults.Err()
}

func (c *Composition) warnOfRepeatedSteps() {
	pointers := make(map[string]string, len(c.Pipeline))
	for _, step := range c.Pipeline {
		if earlier, repeated := pointers[step.Name]; repeated && len(c.Warnings) < fault.MaxFaults {
			c.Warnings = append(c.Warnings, fault.Warning(fault.DuplicateName, step.Pointer+"/step",
				"%s is named %.80q too, so a cluster refuses the Composition", fault.Other(earlier), step.Name))
		}
		pointers[step.Name] = step.Pointer
	}
}

// composes reports whether the Composition is for an object's group and kind.
func (c *Composition) composes(obj document.Value) bool {
	apiVersion, kind := object.TypeOf(obj)
	return kind == c.Kind && object.Group(apiVersion) == object.Group(c.APIVersion)
}
