// Package patchtransform is function-patch-and-transform. The engine runs every patch.
package patchtransform

import (
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/expr/cel"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Builtin is the function's entry in a registry.
var Builtin = pipeline.Builtin{
	Name:    "function-patch-and-transform",
	Group:   "pt.fn.crossplane.io",
	Kind:    "Resources",
	Compile: func(source pipeline.Source) (pipeline.Function, error) { return compile(source) },
	Traits:  pipeline.Traits{TracesItself: true},
}

// Function is a compiled input.
type Function struct {
	PatchSets   []*engine.PatchSet
	Environment *engine.Program
	Templates   []*Template
	Secret      SecretReference
	// Lapses are warnings of the slips in the input that the real function lets pass.
	Lapses []fault.Diagnostic

	names   int // how many different names the templates have
	specs   patchSpecs
	classic bool
}

// Template says how one composed resource is made.
type Template struct {
	Name              string
	Pointer           string
	Base              document.Value // Absent if the template patches an earlier one's resource
	When              *cel.Program   // nil if there is none
	Patches           *engine.Program
	ReadinessChecks   []ReadinessCheck
	ConnectionDetails []ConnectionDetail

	slot       int // shared by the templates of one name
	baseOrigin pipeline.Provenance
}

// BasePointer returns where the template's base is written.
func (t *Template) BasePointer() string { return t.Pointer + "/base" }

// Patches yields each step that has a route, with its template; that of an environment patch is nil.
func (f *Function) Patches(yield func(*Template, *trace.Step) bool) {
	each := func(t *Template, program *engine.Program) bool {
		for _, written := range program.Steps {
			steps := []*engine.Step{written}
			if written.Set != nil {
				steps = written.Set.Steps
			}
			for _, step := range steps {
				if step.Route != nil && !yield(t, &step.Step) {
					return false
				}
			}
		}
		return true
	}
	goesOn := each(nil, f.Environment)
	for _, t := range f.Templates {
		goesOn = goesOn && each(t, t.Patches)
	}
}

// Steps returns every step as it is written, those of the patch sets included.
func (f *Function) Steps() []*engine.Step {
	steps := slices.Concat(f.Environment.Steps, f.Secret.Patches.Steps)
	for _, set := range f.PatchSets {
		steps = append(steps, set.Steps...)
	}
	for _, t := range f.Templates {
		steps = append(steps, t.Patches.Steps...)
	}
	return steps
}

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
	pipeline.Source
	steps  *engine.Compiler
	faults fault.List

	lapses       fault.Diagnostics
	writeNothing []string // the pointers of the patches with an empty toFieldPath
}

// CompileClassic compiles the spec of a classic Composition, which is the source's input.
func CompileClassic(source pipeline.Source) (*Function, error) {
	source.Input = convertClassic(source.Input)
	f, err := compile(source)
	f.classic = true
	return f, err
}

func compile(source pipeline.Source) (*Function, error) {
	c := &compiler{Source: source, steps: engine.NewCompiler(source.Budget)}
	input := source.Input.Or(document.NewObject())
	if input.Kind() == document.Object {
		input = c.asRead(input, nil, "")
	}
	pointer := source.Pointer
	shapeFaults := fault.Under(pointer, apispec.Check(source.Budget.Limits, "CompositionResources", input))

	f := &Function{PatchSets: c.steps.UsePatchSets(input.Get("patchSets"), pointer+"/patchSets")}
	environmentPatches := input.Dig("environment", "patches")
	f.Environment = c.steps.ProgramOf(environmentKinds, environmentPatches, pointer+"/environment/patches")
	c.count(&c.Totals.Patches, f.Environment.Len(), pointer+"/environment/patches")
	c.addTemplates(f, input.Get("resources"), pointer+"/resources")
	if input.Get("resources").Len() == 0 && environmentPatches.Len() == 0 {
		c.faults.AddUnder(pointer, fault.Invalid("/resources", "there must be resources or environment patches"))
	}
	f.Secret = compileSecretReference(c.steps, input.Get("writeConnectionSecretToRef"), pointer+"/writeConnectionSecretToRef")
	c.count(&c.Totals.Patches, f.Secret.Patches.Len(), pointer+"/writeConnectionSecretToRef/patches")
	f.specs = patchSpecs{input: input, pointer: pointer}
	f.Lapses = c.lapses.All()
	c.dropWrites(f)

	c.faults.Add(c.steps.Err())
	return f, apispec.WithCompileFaults(shapeFaults, c.faults.Err())
}

// count adds to one of the Composition's totals, and holds it to the limit on steps.
func (c *compiler) count(total *int, added int, pointer string) {
	*total += added
	c.faults.AddUnder(pointer, c.Budget.CheckSteps(*total))
}

func (c *compiler) addTemplates(f *Function, list document.Value, pointer string) {
	c.count(&c.Totals.Parts, list.Len(), pointer)
	slots := map[string]int{}
	for i, spec := range list.Items() {
		if c.faults.Ended() {
			break
		}
		t := c.template(spec, pointer+"/"+strconv.Itoa(i))
		if _, named := slots[t.Name]; !named {
			slots[t.Name] = len(slots)
		}
		t.slot = slots[t.Name]
		f.Templates = append(f.Templates, t)
	}
	f.names = len(slots)
}

func (c *compiler) template(spec document.Value, pointer string) *Template {
	t := &Template{Name: spec.Get("name").Str(), Pointer: pointer}
	t.Patches = c.steps.Program(spec.Get("patches"), pointer+"/patches")
	c.count(&c.Totals.Patches, t.Patches.Len(), pointer+"/patches")
	if base := spec.Get("base"); base.IsSet() {
		t.Base = base
		t.baseOrigin = pipeline.Origin{Pointer: t.BasePointer(), BaseOf: pointer}
	}
	if when := spec.Get("when"); when.IsSet() {
		condition, err := cel.CompileCondition(c.Budget, when.Str())
		c.faults.AddUnder(pointer+"/when", err)
		t.When = condition
	}
	t.ReadinessChecks = compileEach(c, spec.Get("readinessChecks"), pointer+"/readinessChecks", compileReadinessCheck)
	t.ConnectionDetails = compileEach(c, spec.Get("connectionDetails"), pointer+"/connectionDetails", compileConnectionDetail)
	c.noteLapsesOf(t)
	return t
}

func compileEach[T any](c *compiler, list document.Value, pointer string, compile func(*limit.Budget, document.Value, string) (T, error)) []T {
	compiled := make([]T, list.Len())
	for i, spec := range list.Items() {
		c.faults.AddUnder(pointer, c.Budget.Work(spec.Size()))
		if c.faults.Ended() {
			break
		}
		itemPointer := pointer + "/" + strconv.Itoa(i)
		item, err := compile(c.Budget, spec, itemPointer)
		c.faults.AddUnder(itemPointer, err)
		compiled[i] = item
	}
	return compiled
}
