package engine

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/bind"
	"github.com/patchbay-dev/patchbay/internal/cel"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/spelling"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Compile turns a spec, which is {patches, patchSets} or a bare list of steps, into a program.
// It reports every fault, with pointers below pointer. The program keeps parts of spec, so Freeze that
// first if the program is to be shared.
func Compile(budget *limit.Budget, spec document.Value, pointer string) (*Program, error) {
	c := NewCompiler(budget)
	if spec.Kind() == document.Array {
		return c.Program(spec, pointer), c.Err()
	}
	sets := c.UsePatchSets(spec.Get("patchSets"), pointer+"/patchSets")
	program := c.Program(spec.Get("patches"), pointer+"/patches")
	program.PatchSets = sets
	return program, c.Err()
}

// Compiler compiles lists of steps that share patch sets and one limit on their number.
// It gathers faults and goes on, so nothing that it returns may be run unless Err is nil.
type Compiler struct {
	budget *limit.Budget
	sets   map[string]*PatchSet
	steps  int
	faults fault.List
}

// NewCompiler returns a compiler with no patch sets.
func NewCompiler(budget *limit.Budget) *Compiler { return &Compiler{budget: budget} }

// Err returns the limit that stopped the compiler, or else every fault so far.
func (c *Compiler) Err() error { return c.faults.Err() }

// UsePatchSets compiles a list of patch sets, which later lists of steps then refer to.
func (c *Compiler) UsePatchSets(list document.Value, pointer string) []*PatchSet {
	c.sets = make(map[string]*PatchSet, list.Len())
	sets := make([]*PatchSet, list.Len())
	for i, spec := range list.Items() {
		set := &PatchSet{Name: spec.Get("name").Str(), Pointer: pointer + "/" + strconv.Itoa(i)}
		set.Steps = c.list(spec.Get("patches"), set.Pointer+"/patches", stepKinds, false)
		sets[i], c.sets[set.Name] = set, set
	}
	return sets
}

// Program compiles a list of steps.
func (c *Compiler) Program(list document.Value, pointer string) *Program {
	return c.link(c.list(list, pointer, stepKinds, true), pointer)
}

// ProgramOf compiles a list that allows only some types of step, or gives them other meanings,
// as a Composition's environment patches do.
func (c *Compiler) ProgramOf(kinds map[string]StepKind, list document.Value, pointer string) *Program {
	return c.link(c.list(list, pointer, kinds, false), pointer)
}

func (c *Compiler) link(steps []*Step, pointer string) *Program {
	p := &Program{Steps: steps}
	for _, step := range steps {
		p.length += len(step.expansion())
	}
	c.steps += p.length
	if c.faults.AddUnder(pointer, c.budget.CheckSteps(c.steps)); c.Err() != nil {
		return p
	}
	for _, written := range steps {
		if i := slices.IndexFunc(written.expansion(), (*Step).readsSource); i >= 0 {
			p.sourceUser = cmp.Or(p.sourceUser, written.expansion()[i])
		} else if written.readsSource() {
			p.sourceUser = cmp.Or(p.sourceUser, written)
		}
	}
	return p
}

func (c *Compiler) list(list document.Value, pointer string, kinds map[string]StepKind, setsAllowed bool) (steps []*Step) {
	c.faults.AddUnder(pointer, c.budget.CheckSteps(list.Len()))
	for i, spec := range list.Items() {
		if c.faults.AddUnder(pointer, cmp.Or(c.budget.Work(spec.Size()), c.budget.Charge(limit.CompiledStep, 1))); c.faults.Ended() {
			break
		}
		step := c.step(spec, pointer+"/"+strconv.Itoa(i))
		c.faults.AddUnder(step.Pointer, c.action(step, spec, kinds, setsAllowed))
		if patch := step.FieldPatch(); patch != nil {
			step.Route = patch.route()
		}
		steps = append(steps, step)
	}
	return steps
}

// commonSettings are the fields of every kind of step.
type commonSettings struct {
	Type string  `json:"type"`
	Name string  `json:"name"`
	When *string `json:"when"`
}

func (c *Compiler) step(spec document.Value, pointer string) *Step {
	settings := commonSettings{Type: defaultType}
	c.faults.AddUnder(pointer, bind.Struct(spec, &settings))
	step := &Step{Step: trace.Step{Pointer: pointer, Name: settings.Name, Type: settings.Type}}
	if settings.When != nil {
		condition, err := cel.CompileCondition(c.budget, *settings.When)
		c.faults.AddUnder(pointer+"/when", err)
		step.When = condition
	}
	return step
}

func (c *Compiler) action(step *Step, spec document.Value, kinds map[string]StepKind, setsAllowed bool) (err error) {
	compile, known := kinds[step.Type]
	switch {
	case known:
		step.Action, err = compile(c.budget, spec)
	case step.Type == patchSetType && setsAllowed:
		step.Set, err = c.findSet(spec)
	default:
		err = fault.Invalid("/type", "a step of type %.80q cannot stand here", step.Type)
	}
	return err
}

type patchSetSettings struct {
	crossplaneSettings `validate:"-"`
	PatchSetName       string `json:"patchSetName" validate:"required"`
}

func (c *Compiler) findSet(spec document.Value) (*PatchSet, error) {
	var settings patchSetSettings
	if err := bindStep(spec, &settings); err != nil {
		return nil, err
	}
	if set, found := c.sets[settings.PatchSetName]; found {
		return set, nil
	}
	hint := ""
	if c.faults.Err() == nil { // sorting the names for each of thousands of faults would be quadratic
		hint = spelling.Hint(settings.PatchSetName, slices.Values(slices.Sorted(maps.Keys(c.sets))))
	}
	return nil, fault.Invalid("/patchSetName", "there is no patch set named %.80q%s", settings.PatchSetName, hint)
}

// bindStep fills a kind's settings, and refuses the fields that belong to other kinds.
func bindStep[T any](spec document.Value, settings *T) error {
	var faults fault.List
	for key, value := range spec.Members() {
		if value.IsSet() && !bind.HasField[T](key) && !bind.HasField[commonSettings](key) {
			faults.Add(fault.Invalid(document.Keys(key).Pointer(), "%.80s has no meaning in a step of type %s",
				key, cmp.Or(spec.Get("type").Str(), defaultType)))
		}
	}
	faults.Add(bind.Struct(spec, settings))
	return faults.Err()
}
