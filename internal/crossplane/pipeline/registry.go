package pipeline

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Compiler makes a function of one step's input. Its faults have whole pointers, and an input that can never
// work is a fault.Invalid.
type Compiler func(source Source) (Function, error)

// Source is what a function is compiled from.
type Source struct {
	// Budget is charged with Keep for whatever memory the function keeps beside its input.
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
	Kind    string // of its input, unless that is just Input
	Compile Compiler
	// Folder returns the folder that an input makes it read, if there is one. It may be nil.
	Folder func(input document.Value) (path string, found bool)
	Traits
}

// Traits are what a built-in function promises of itself.
type Traits struct {
	ComposesNothing bool // it makes no resource and writes no field of the XR, so lint can see past it
	JudgesReadiness bool // it says of every resource so far whether it is ready
	TracesItself    bool // it writes its own trace entries, and gets none of type Function
}

// Registry holds the functions that a Composition may call.
type Registry struct {
	Builtins []Builtin
	// Outside holds the functions that the operator gave. A key is a step's functionRef.name, or else the
	// usual name of its function. They override the built-in ones.
	Outside map[string]Compiler
	// Fallback, if set, compiles every function that is neither built in nor in Outside.
	// It returns no function and no error for one that it cannot run either.
	Fallback Compiler
	Files    fs.FS // see Source
}

// find returns how to compile a step's function, or nil if it cannot be run.
// packageName is the last part of the function's package, or "" if that is not known.
func (r *Registry) find(name, packageName string, input document.Value) (Compiler, Traits) {
	builtin := r.recognize(name, packageName, input)
	for _, key := range []string{name, packageName, builtin.Name} {
		if compile := r.Outside[key]; compile != nil {
			return compile, Traits{}
		}
	}
	if builtin.Compile == nil {
		return r.Fallback, Traits{}
	}
	return builtin.Compile, builtin.Traits
}

// IsBuiltIn reports whether a step calls one of the built-in functions. packages is what PackageNames returns.
func (r *Registry) IsBuiltIn(step, packages document.Value) bool {
	name := step.Dig("functionRef", "name").Str()
	return r.recognize(name, packages.Get(name).Str(), step.Get("input")).Compile != nil
}

// recognize knows a function by its package, else by its input, else by its name. The name comes last because
// it is whatever the function was installed as.
func (r *Registry) recognize(name, packageName string, input document.Value) Builtin {
	group := object.Group(input.Get("apiVersion").Str())
	tests := []func(Builtin) bool{
		func(b Builtin) bool { return strings.HasSuffix(packageName, b.Name) },
		func(b Builtin) bool { return group == b.Group },
		func(b Builtin) bool {
			short := strings.TrimPrefix(b.Name, "function-")
			return strings.Contains(name, b.Name) || strings.HasPrefix(name, short) || strings.HasSuffix(name, short)
		},
	}
	for _, fits := range tests {
		if i := slices.IndexFunc(r.Builtins, fits); i >= 0 {
			return r.Builtins[i]
		}
	}
	return Builtin{}
}

// PackageNames returns an object that maps the name of each Function object to the last part of its package,
// without the tag or digest.
func PackageNames(functions []document.Value) document.Value {
	names := document.NewDraft(document.NewObject())
	for _, function := range functions {
		reference := function.Dig("spec", "package").Str()
		if reference == "" {
			continue
		}
		last := path.Base(reference)
		if end := strings.IndexAny(last, ":@"); end >= 0 {
			last = last[:end]
		}
		names.Set(document.Keys(object.Name(function)), document.NewString(last))
	}
	return names.Value()
}
