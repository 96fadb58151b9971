// Package krm is Patchbay as a KRM function: a ResourceList in, and the same list out with its results.
// It does the same to a plain stream of manifests.
package krm

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/trace/secret"
)

// ConfigPointer is where the function config stands in a list.
const ConfigPointer = "/functionConfig"

// Host is what a function needs of the service that runs it.
type Host interface {
	// CheckConfig checks a list or a function config against the named schema of api/openapi.yaml.
	CheckConfig(schema string, config document.Value) error
	Compile(spec document.Value, pointer string) (*engine.Program, error)
	Kinds() patch.Kinds
}

// Options say how to run a function.
type Options struct {
	Strict  bool
	Timed   bool           // for the spans of Outcome.Steps
	Secrets *secret.Places // nil to show them in results
}

// Outcome is a list after its function has run.
type Outcome struct {
	Text    []byte
	Format  document.Format
	Results []Result
	// IsStream says that the input was no ResourceList, so the text has no place for the results.
	IsStream bool
	// Failure is the code of the error that the results tell of, or "" if the function succeeded.
	Failure fault.Code
	// Steps are those that a Patch ran, for telemetry: no reads or writes, and no more than the limit on steps.
	Steps []trace.Entry

	file *edit.File
}

// Line returns the line of a plain stream that a result is about, or 0 if it is about no item.
func (o *Outcome) Line(result Result) int {
	if result.item == nil || o.file == nil {
		return 0
	}
	pointer := result.item.Path.Pointer() + result.fieldPath.Pointer()
	if below, isInItem := strings.CutPrefix(result.Pointer, result.item.pointer); isInItem {
		pointer += below
	}
	line, _ := o.file.Find(result.item.Document, pointer)
	return line
}

// run is the state of one call of a function.
type run struct {
	Options
	compiled *patch.Patch // nil for a search-replace
	*input
	settings []document.Member
	budget   *limit.Budget
	host     Host
	results  []Result
	entries  []trace.Entry
	// These are made only if the function succeeds.
	changes []change
	marks   []edit.Mark
	// failedOn is the item that the function was working on when it failed, if any.
	failedOn *item
}

// Run runs the function that a request's config names. A function that fails has an outcome too; the error is for
// a text that is no ResourceList, and for a run that a limit or the caller ended.
func Run(budget *limit.Budget, host Host, request Request, options Options) (*Outcome, error) {
	in, err := read(budget.Limits, host, request)
	if err != nil {
		return nil, err
	}
	r := &run{Options: options, input: in, settings: request.Settings, budget: budget, host: host}
	err = r.callFunction()
	switch {
	case fault.EndsRequest(err):
		return nil, err
	case err != nil:
		return r.finish(errorResults(fault.From(err), r.failedOn), fault.From(err).Code)
	case r.Strict && slices.ContainsFunc(r.results, isWarning):
		return r.finish(warningsAsErrors(r.results), fault.StrictWarning)
	default:
		return r.finish(r.results, "")
	}
}

func (r *run) callFunction() error {
	config := r.config.Value
	kind := config.Get("kind").Str()
	isEmpty := !config.IsSet() || config.Kind() == document.Object && config.Len() == 0
	switch {
	case kind == "ConfigMap" || isEmpty:
		return r.searchReplace(config)
	case kind != "Patch":
		return fault.Invalid(ConfigPointer+"/kind", "the function config must be a ConfigMap, or a Patch of fn.patchbay.dev/v1")
	case len(r.settings) > 0:
		return fault.Invalid(ConfigPointer+"/kind", "key=value arguments are for a search-replace, and the function config is a Patch")
	default:
		return r.patch(config)
	}
}

// forEach stops at the first item that fails, and keeps it in failedOn.
func (r *run) forEach(do func(*item) error) error {
	for _, item := range r.items {
		if err := do(item); err != nil {
			r.failedOn = item
			return err
		}
	}
	return nil
}

// report adds a result, and charges it as a part of the reply.
func (r *run) report(result Result) error {
	r.results = append(r.results, result)
	return r.budget.Grow(bytesPerResult+len(result.Message)+len(result.path)+result.before.Size()+result.after.Size(), 0)
}

func (r *run) finish(results []Result, failure fault.Code) (*Outcome, error) {
	if failure != "" {
		r.changes = nil
		r.marks = nil
	}
	outcome := &Outcome{Results: results, IsStream: !r.list.Exists(), Failure: failure, Steps: r.entries, file: r.file}
	if err := r.write(outcome); err != nil {
		return nil, err
	}
	return outcome, nil
}
