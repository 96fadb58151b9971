package remote

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
)

// With these annotations, a Function tells crossplane render that its author runs it by hand.
const (
	runtimeAnnotation  = "render.crossplane.io/runtime"
	targetAnnotation   = "render.crossplane.io/runtime-development-target"
	developmentRuntime = "Development"
	defaultTarget      = "localhost:9443"
)

// LocalFlags are Flags with what only the command line may do: start programs, and read and write recordings.
type LocalFlags struct {
	Flags  `embed:"" set:"addressForms=HOST:PORT, unix:PATH or exec:COMMAND"`
	Record string `name:"record" placeholder:"DIR" xor:"recording" help:"Save the replies of outside functions in this folder."`
	Replay string `name:"replay" placeholder:"DIR" xor:"recording" help:"Answer for outside functions from this folder, and call none."`
	Start  bool   `name:"start-functions" help:"Run each function that is not built in with docker run, from the package of its Function."`

	// NotBuiltIn are the Function objects that Start is about.
	NotBuiltIn []document.Value `kong:"-"`
}

// Connect starts the programs that the flags name, and prepares a client for each function.
// It also follows the Development annotations of some Function objects, where no flag says otherwise.
func (f LocalFlags) Connect(objects []document.Value, recordings Files) (*Functions, error) {
	addresses, err := f.addresses()
	if err != nil {
		return nil, err
	}
	named, unlessBuiltIn, err := developmentTargets(objects)
	if err != nil {
		return nil, err
	}
	maps.Copy(named, addresses)
	if f.Replay != "" {
		return replaying(recordings, f.Replay, f.ReplyBytes, slices.Collect(maps.Keys(named)))
	}

	functions := new(Functions)
	functions.Named, err = f.openAll(functions, named, recordings)
	if err != nil {
		functions.Close()
		return nil, err
	}
	fallbacks, err := f.openAll(functions, unlessBuiltIn, recordings)
	if err != nil {
		functions.Close()
		return nil, err
	}
	if err := f.startContainers(functions, fallbacks, recordings); err != nil {
		functions.Close()
		return nil, err
	}
	functions.Fallback = func(source pipeline.Source) (pipeline.Function, error) {
		if compile, found := fallbacks[source.Name]; found {
			return compile(source)
		}
		return nil, nil
	}
	return functions, nil
}

// developmentTargets returns the addresses that Function objects give. Examples are often published with the
// runtime annotation left in, so one that names no target does not displace a built-in function.
func developmentTargets(objects []document.Value) (named, unlessBuiltIn map[string]string, err error) {
	named = map[string]string{}
	unlessBuiltIn = map[string]string{}
	for _, function := range objects {
		annotations := function.Dig("metadata", "annotations")
		target := annotations.Get(targetAnnotation).Str()
		switch {
		case annotations.Get(runtimeAnnotation).Str() != developmentRuntime:
		case strings.HasPrefix(target, execPrefix):
			return nil, nil, fmt.Errorf("function %s: a file cannot start a program; use --function", object.Name(function))
		case target == "":
			unlessBuiltIn[object.Name(function)] = defaultTarget
		default:
			named[object.Name(function)] = target
		}
	}
	return named, unlessBuiltIn, nil
}

func (f LocalFlags) openAll(owner *Functions, addresses map[string]string, recordings Files) (map[string]pipeline.Compiler, error) {
	compilers := map[string]pipeline.Compiler{}
	for _, name := range slices.Sorted(maps.Keys(addresses)) {
		opened, err := f.open(owner, addresses[name])
		if err != nil {
			return nil, fmt.Errorf("function %s: %w", name, err)
		}
		compilers[name] = f.compilerFor(opened, recordings)
	}
	return compilers, nil
}

func (f LocalFlags) compilerFor(t transport, recordings Files) pipeline.Compiler {
	if f.Record != "" {
		t = &recorder{files: recordings, dir: f.Record, next: t}
	}
	return compilerFor(t)
}

func (f LocalFlags) open(owner *Functions, address string) (transport, error) {
	if command, found := strings.CutPrefix(address, execPrefix); found {
		started, err := f.start(command)
		if err != nil {
			return nil, err
		}
		owner.closers = append(owner.closers, started.stop)
		return started, nil
	}
	client, err := f.dial(address)
	if err != nil {
		return nil, err
	}
	owner.closers = append(owner.closers, client.close)
	return client, nil
}
