package reconcile

import (
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/cel"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// The API groups of the functions' inputs.
const (
	patchAndTransformGroup  = "pt.fn.crossplane.io"
	autoReadyGroup          = "autoready.fn.crossplane.io"
	environmentConfigsGroup = "environmentconfigs.fn.crossplane.io"
)

// In environment patches the XR is always the composite, so some types run the other way than in a template.
var environmentKinds = map[string]engine.StepKind{
	"FromCompositeFieldPath":   engine.Copy(trace.Source, trace.Environment),
	"ToEnvironmentFieldPath":   engine.Copy(trace.Source, trace.Environment),
	"CombineFromComposite":     engine.Combine(trace.Source, trace.Environment),
	"ToCompositeFieldPath":     engine.Copy(trace.Environment, trace.Source),
	"FromEnvironmentFieldPath": engine.Copy(trace.Environment, trace.Source),
	"CombineToComposite":       engine.Combine(trace.Environment, trace.Source),
}

type compiler struct {
	budget      *limit.Budget
	steps       *engine.Compiler
	composition *Composition
	parts       int        // pipeline steps and templates, which count against the limit on steps too
	misshapen   fault.List // what breaks api/openapi.yaml
	faults      fault.List
	unsupported fault.List
}

// Compile checks a Composition and reports every fault, with pointers below pointer. The result keeps parts of
// source, so Freeze that first if it is to be shared. If the only faults are unsupported functions, the
// Composition is returned with them: it cannot be rendered, but its other steps can be examined.
func Compile(budget *limit.Budget, source document.Value, pointer string) (*Composition, error) {
	if err := apispec.Check(budget.Limits, "Composition", source); err != nil {
		return nil, fault.Under(pointer, err)
	}
	spec := source.Get("spec")
	c := &compiler{budget: budget, steps: engine.NewCompiler(budget), composition: &Composition{
		Classic: isClassic(spec), secretNamespace: spec.Get("writeConnectionSecretsToNamespace").Str(),
	}}
	c.composition.APIVersion, c.composition.Kind = object.TypeOf(spec.Get("compositeTypeRef"))
	if c.composition.Classic {
		c.classic(spec, pointer+"/spec")
	} else {
		c.pipeline(spec.Get("pipeline"), pointer+"/spec/pipeline")
	}
	c.faults.AddUnder("", c.steps.Err())
	if err := apispec.WithCompileFaults(c.misshapen.Err(), c.faults.Err()); err != nil {
		return nil, err
	}
	return c.composition, c.unsupported.Err()
}

// isClassic settles a missing mode by what is there, since Crossplane 1 and 2 have different defaults.
func isClassic(spec document.Value) bool {
	if mode := spec.Get("mode").Str(); mode != "" {
		return mode != "Pipeline"
	}
	return spec.Get("resources").Len() > 0 || !spec.Get("pipeline").IsSet()
}

func (c *compiler) classic(spec document.Value, pointer string) {
	if defaults := spec.Dig("environment", "defaultData"); defaults.Len() > 0 {
		c.add("environment-configs", environmentConfigs{defaults})
	}
	c.add("patch-and-transform", c.patchAndTransform(convertClassic(spec), pointer))
}

func (c *compiler) pipeline(steps document.Value, pointer string) {
	if steps.Len() == 0 {
		c.faults.AddUnder(pointer, fault.Invalid("", "a pipeline needs at least one step"))
	}
	for i, step := range c.counted(steps, pointer) {
		if c.faults.AddUnder(pointer, c.budget.Work(step.Size())); c.faults.Ended() {
			break
		}
		c.add(step.Get("step").Str(), c.function(step, pointer+"/"+strconv.Itoa(i)))
	}
}

func (c *compiler) add(name string, function Function) {
	c.composition.Pipeline = append(c.composition.Pipeline, Step{Name: name, Function: function})
}

// counted returns the items of a list, or none once there have been too many.
func (c *compiler) counted(list document.Value, pointer string) []document.Value {
	c.parts += list.Len()
	if c.faults.AddUnder(pointer, c.budget.CheckSteps(c.parts)); c.faults.Ended() {
		return nil
	}
	return list.Items()
}

// function knows a function by its input. Its name is whatever it was installed as, and counts only if there is no input.
func (c *compiler) function(step document.Value, pointer string) Function {
	name, input := step.Dig("functionRef", "name").Str(), step.Get("input")
	is := func(group, usualName string) bool {
		return object.Group(input.Get("apiVersion").Str()) == group || input.Len() == 0 && strings.Contains(name, usualName)
	}
	switch {
	case is(patchAndTransformGroup, "patch-and-transform"):
		return c.patchAndTransform(input.Or(document.NewObject()), pointer+"/input")
	case is(environmentConfigsGroup, "environment-configs"):
		return environmentConfigs{input.Dig("spec", "defaultData")}
	case !is(autoReadyGroup, "auto-ready"):
		c.unsupported.Add(fault.New(fault.UnsupportedFunction, pointer+"/functionRef/name",
			"step %.80q calls %.80q, and only function-patch-and-transform, function-auto-ready and function-environment-configs can be run",
			step.Get("step").Str(), name))
	case input.Get("celHealthCheckCustomization").IsSet() || input.Get("celHealthCheckCustomizationFrom").IsSet():
		c.unsupported.Add(fault.New(fault.UnsupportedFunction, pointer+"/input",
			"step %.80q gives %.80q health checks in CEL, which cannot be run", step.Get("step").Str(), name))
	default:
		return autoReady{}
	}
	return nil
}

func (c *compiler) patchAndTransform(input document.Value, pointer string) Function {
	c.misshapen.AddUnder(pointer, apispec.Check(c.budget.Limits, "CompositionResources", input))
	f := &PatchAndTransform{PatchSets: c.steps.UsePatchSets(input.Get("patchSets"), pointer+"/patchSets")}
	f.Environment = c.steps.ProgramOf(environmentKinds, input.Dig("environment", "patches"), pointer+"/environment/patches")
	c.composition.patches += f.Environment.Len()
	for i, spec := range c.counted(input.Get("resources"), pointer+"/resources") {
		f.Templates = append(f.Templates, c.template(spec, pointer+"/resources/"+strconv.Itoa(i)))
	}
	if input.Get("resources").Len() == 0 && input.Dig("environment", "patches").Len() == 0 {
		c.faults.AddUnder(pointer, fault.Invalid("/resources", "there must be resources or environment patches"))
	}
	f.Secret = compileSecretReference(c.steps, input.Get("writeConnectionSecretToRef"), pointer+"/writeConnectionSecretToRef")
	return f
}

func (c *compiler) template(spec document.Value, pointer string) *Template {
	t := &Template{Name: spec.Get("name").Str(), Pointer: pointer, Patches: c.steps.Program(spec.Get("patches"), pointer+"/patches")}
	c.composition.patches += t.Patches.Len()
	if base := spec.Get("base"); base.IsSet() {
		t.Base = base
	}
	if when := spec.Get("when"); when.IsSet() {
		condition, err := cel.CompileCondition(c.budget, when.Str())
		c.faults.AddUnder(pointer+"/when", err)
		t.When = condition
	}
	t.ReadinessChecks = compileEach(c, spec.Get("readinessChecks"), pointer+"/readinessChecks", compileReadinessCheck)
	t.ConnectionDetails = compileEach(c, spec.Get("connectionDetails"), pointer+"/connectionDetails", compileConnectionDetail)
	return t
}

func compileEach[T any](c *compiler, list document.Value, pointer string, compile func(*limit.Budget, document.Value, string) (T, error)) []T {
	compiled := make([]T, list.Len())
	for i, spec := range list.Items() {
		if c.faults.AddUnder(pointer, c.budget.Work(spec.Size())); c.faults.Ended() {
			break
		}
		at := pointer + "/" + strconv.Itoa(i)
		item, err := compile(c.budget, spec, at)
		c.faults.AddUnder(at, err)
		compiled[i] = item
	}
	return compiled
}
