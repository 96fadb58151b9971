package engine

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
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
		set.spec = spec
		set.onlyReadsTarget = !slices.ContainsFunc(set.Steps, func(step *Step) bool { return !step.takesFromTarget() })
		set.asserts = slices.ContainsFunc(set.Steps, func(step *Step) bool { return step.asserts })
		sets[i] = set
		c.sets[set.Name] = set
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
	steps := c.list(list, pointer, kinds, false)
	for _, step := range steps {
		if step.Narrows() {
			c.faults.Add(fault.Invalid(step.Pointer, "a step with where, within or forEach cannot stand here, since it has no resource to search"))
		}
	}
	return c.link(steps, pointer)
}

func (c *Compiler) link(steps []*Step, pointer string) *Program {
	p := &Program{Steps: steps}
	for _, step := range steps {
		p.length += len(step.expansion())
	}
	c.steps += p.length
	c.faults.AddUnder(pointer, c.budget.CheckSteps(c.steps))
	if c.Err() != nil {
		return p
	}
	for _, written := range steps {
		expansion := written.expansion()
		if i := slices.IndexFunc(expansion, (*Step).readsSource); i >= 0 {
			p.sourceUser = cmp.Or(p.sourceUser, expansion[i])
		} else if written.readsSource() {
			p.sourceUser = cmp.Or(p.sourceUser, written)
		}
		p.asserts = p.asserts || written.asserts
	}
	return p
}

func (c *Compiler) list(list document.Value, pointer string, kinds map[string]StepKind, setsAllowed bool) (steps []*Step) {
	c.faults.AddUnder(pointer, c.budget.CheckSteps(list.Len()))
	for i, spec := range list.Items() {
		c.faults.AddUnder(pointer, cmp.Or(c.budget.Work(spec.Size()), c.budget.Charge(limit.CompiledStep, 1)))
		if c.faults.Ended() {
			break
		}
		step := c.step(spec, pointer+"/"+strconv.Itoa(i))
		c.faults.AddUnder(step.Pointer, c.action(step, spec, kinds, setsAllowed))
		if patch := step.FieldPatch(); patch != nil {
			step.Route = patch.route()
		}
		step.asserts = step.Type == assertType || step.Set != nil && step.Set.asserts
		if step.Narrows() {
			step.onlyReadsTarget = step.Set != nil && step.Set.onlyReadsTarget || step.takesFromTarget()
		}
		if step.Within != nil && step.Set != nil {
			step.Within.steps = document.NewArray(spec, step.Set.spec)
		}
		steps = append(steps, step)
	}
	return steps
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
