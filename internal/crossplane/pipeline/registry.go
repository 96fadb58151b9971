package pipeline

import (
	"io/fs"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Compiler makes a function of one step's input. Its faults have whole pointers, and an input that can never
// work is a fault.Invalid.
type Compiler func(source Source) (Function, error)

// Source is what a function is compiled from.
type Source struct {
	// Budget is charged with Grow for whatever memory the function keeps beside its input.
	Budget  *limit.Budget
	Input   document.Value // frozen, so the function may keep it; Absent if the step has none
	Pointer string         // of the input
	Name    string         // of the function, as the step refers to it
	Files   fs.FS          // the folders that the user lets functions read; nil on a server
	Totals  *Totals        // never nil
}

// Totals are counted over all the steps of a Composition, and each is held to the limit on steps.
type Totals struct {
	Parts   int // pipeline steps and resource templates
	Patches int
}

// Builtin describes a function that runs in process.
type Builtin struct {
	Name    string // its usual name and the last part of its package, such as function-auto-ready
	Group   string // of its input's apiVersion
	Compile Compiler
	// ComposesNothing promises lint that the function makes no resource and writes no field of the XR.
	ComposesNothing bool
}

// Registry holds the functions that a Composition may call.
type Registry struct {
	Builtins []Builtin
	// Outside holds the functions that the operator gave. A key is a step's functionRef.name, or else the
	// usual name of its function. They override the built-in ones.
	Outside map[string]Compiler
	// Fallback, if set, compiles every function that is neither built in nor in Outside.
	Fallback Compiler
	Files    fs.FS // see Source
}
