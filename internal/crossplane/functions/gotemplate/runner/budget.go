package runner

import (
	"time"

	"github.com/patchbay-dev/patchbay/internal/limit"
)

const (
	// A template does thousands of tiny things, so they are charged to the budget in batches of this size.
	batchBytes = 8 << 10
	// Evaluating a node takes about as long as going through this many bytes.
	workPerNode = 32

	bytesPerItem  = 32 // of a list
	bytesPerEntry = 96 // of a dict

	// One call of a template takes a few levels: its list, an if, a pipeline, an include. This leaves room for
	// the 1,000 nested includes that the real function allows.
	levelsPerNesting = 20
)

// spend charges bytes that are about to be allocated, and other work. They count for the whole request, unless
// a sweeper gives them back.
func (r *run) spend(bytes, work int) error {
	r.unchargedBytes += bytes
	r.unchargedWork += bytes + work
	if r.unchargedWork < batchBytes {
		return nil
	}
	if err := r.budget.Grow(r.unchargedBytes, 0); err != nil {
		return err
	}
	uncharged := r.unchargedWork
	r.unchargedBytes = 0
	r.unchargedWork = 0
	return r.budget.Work(uncharged)
}

// descend goes one level deeper into the stack. Unless it fails, ascend must follow.
func (r *run) descend() error {
	if r.depth >= r.budget.Nesting*levelsPerNesting {
		return limit.Exceeded("max-nesting", "the template calls itself without end, or nests deeper than %d times the limit of %d levels",
			levelsPerNesting, r.budget.Nesting)
	}
	if err := r.spend(0, workPerNode); err != nil {
		return err
	}
	r.depth++
	return nil
}

func (r *run) ascend() { r.depth-- }

// countIteration counts one iteration of a loop or one call of a template.
func (r *run) countIteration() error {
	r.iterations++
	if r.iterations > r.budget.Items {
		return limit.Exceeded("max-items", "the template's loops and calls take more turns than the limit of %d", r.budget.Items)
	}
	return nil
}

// checkStackSize bounds the variables and arguments that are held at once, which recursion multiplies.
func (r *run) checkStackSize() error {
	const (
		bytesPerVariable = 256 // with its reads
		bytesPerOperand  = 16
	)
	return r.budget.WaitForRoom(len(r.variables)*bytesPerVariable + (len(r.operands)+len(r.reads))*bytesPerOperand)
}

// chargeCall refuses a call that would take too much memory or time, and returns the most bytes that it can return.
func (r *run) chargeCall(name string, price price, args arguments) (int, error) {
	c, err := price(r, args)
	if err != nil {
		return 0, err
	}
	return c.bytes, r.charge(name, c)
}

func (r *run) charge(name string, c cost) error {
	if c.bytes+c.scratch+c.nanoseconds < batchBytes {
		return r.spend(0, workPerNode+c.nanoseconds)
	}
	whole := limit.Cost{Doing: "the template's " + name, Time: time.Duration(c.nanoseconds), Scratch: c.bytes + c.scratch}
	return r.budget.Charge(whole, 1)
}

// bytesOfResult is what a call's result takes. Most prices are worst cases, so a string counts by its real length.
func bytesOfResult(reserved int, result any) int {
	switch result := result.(type) {
	case string:
		return min(len(result), reserved)
	case bool, int, int64, float64:
		return 0
	default:
		return reserved
	}
}

// payFor charges all that a price allows for.
func (r *run) payFor(name string, price price, args ...any) error {
	bytes, err := r.chargeCall(name, price, args)
	if err != nil {
		return err
	}
	return r.spend(bytes, 0)
}
