package pipeline

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Step is one compiled step of a pipeline.
type Step struct {
	Name     string
	Pointer  string
	Function Function // nil if it is not one that can be run here
	Traits

	credentials  []credential
	requirements Requirements // declared on the step, and so met before the first call
}

// credential is a Secret that a step's function is given.
type credential struct {
	name    string
	pointer string
	secret  Selector
}

// Compile compiles the steps of a pipeline and reports every fault. packages is what PackageNames returns.
// If the only faults are unsupported functions, the steps are returned with them, to be examined but not run.
func (r *Registry) Compile(budget *limit.Budget, list document.Value, pointer string, packages document.Value, totals *Totals) ([]Step, error) {
	if list.Len() == 0 {
		return nil, fault.Invalid(pointer, "a pipeline needs at least one step")
	}
	totals.Parts += list.Len()
	if err := budget.CheckSteps(totals.Parts); err != nil {
		return nil, fault.Under(pointer, err)
	}

	var faults, unsupported fault.List
	steps := make([]Step, list.Len())
	for i, spec := range list.Items() {
		faults.AddUnder(pointer, budget.Work(spec.Size()))
		if faults.Ended() {
			break
		}
		step := &steps[i]
		*step = newStep(spec, pointer+"/"+strconv.Itoa(i))
		name := spec.Dig("functionRef", "name").Str()
		input := spec.Get("input")
		if !input.IsSet() {
			input = document.Value{}
		}
		compile, traits := r.find(name, packages.Get(name).Str(), input)
		if compile == nil {
			unsupported.Add(refuseFunction(step, name))
			continue
		}
		function, err := compile(Source{Budget: budget, Input: input, Pointer: step.Pointer + "/input", Name: name, Files: r.Files, Totals: totals})
		if function == nil && err == nil {
			unsupported.Add(refuseFunction(step, name))
		}
		faults.Add(err)
		step.Function = function
		step.Traits = traits
	}
	if err := faults.Err(); err != nil {
		return nil, err
	}
	return steps, unsupported.Err()
}

func refuseFunction(step *Step, name string) error {
	return fault.New(fault.UnsupportedFunction, step.Pointer+"/functionRef/name",
		"step %.80q calls %.80q, which is not built in; run it, and start Patchbay with --function %.80s=HOST:PORT", step.Name, name, name)
}

func newStep(spec document.Value, pointer string) Step {
	step := Step{Name: spec.Get("step").Str(), Pointer: pointer}
	for i, item := range spec.Get("credentials").Items() {
		reference := item.Get("secretRef")
		if item.Get("source").Str() != "Secret" || !reference.IsSet() {
			continue
		}
		step.credentials = append(step.credentials, credential{
			name:    item.Get("name").Str(),
			pointer: pointer + "/credentials/" + strconv.Itoa(i),
			secret:  SecretNamed(reference.Get("namespace").Str(), reference.Get("name").Str()),
		})
	}

	declared := spec.Get("requirements")
	if !declared.IsSet() {
		return step
	}
	step.requirements = Requirements{Resources: map[string]Selector{}, Schemas: map[string]Type{}}
	for i, item := range declared.Get("requiredResources").Items() {
		selector := Selector{Type: TypeOf(item), Namespace: item.Get("namespace").Str(), Name: item.Get("name").Str(), Labels: map[string]string{}}
		selector.Place = func(f *fault.Fault) { f.Pointer = pointer + "/requirements/requiredResources/" + strconv.Itoa(i) }
		for key, value := range item.Get("matchLabels").Members() {
			selector.Labels[key] = value.Str()
		}
		step.requirements.Resources[item.Get("requirementName").Str()] = selector
	}
	for _, item := range declared.Get("requiredSchemas").Items() {
		step.requirements.Schemas[item.Get("requirementName").Str()] = TypeOf(item)
	}
	return step
}

// TypeOf returns the type of an object or a reference.
func TypeOf(v document.Value) Type {
	apiVersion, kind := object.TypeOf(v)
	return Type{APIVersion: apiVersion, Kind: kind}
}
