// Package krm is Patchbay as a KRM function: a ResourceList in, and the same list out with its results.
package krm

import (
	"cmp"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/yamledit"
)

// ConfigPointer is where the function config stands in a list.
const ConfigPointer = "/functionConfig"

// Host is what a function needs of the service that runs it.
type Host interface {
	// CheckConfig checks a function config against the named schema of api/openapi.yaml.
	CheckConfig(schema string, config document.Value) error
	Compile(spec document.Value, pointer string) (*engine.Program, error)
	Merger() kube.Merger
	// CheckTarget checks a patched item against its schema, if there is one. Its pointers start with /target.
	CheckTarget(record *trace.Trace, target document.Value) error
}

// Options say how to run a function.
type Options struct {
	// Settings are those of a search-replace. They take precedence over the function config's.
	Settings []document.Member
	Strict   bool
	Timed    bool // for the spans of Outcome.Steps
}

// Outcome is a list after its function has run.
type Outcome struct {
	Text    []byte
	Format  document.Format
	Results []Result
	// Failure is the code of the error that the results tell of, or "" if the function succeeded.
	Failure fault.Code
	// Steps are those that a Patch ran, for telemetry: no reads or writes, and no more than the limit on steps.
	Steps []trace.Entry
}

// run is a function at work. It changes no item until it can no longer fail.
type run struct {
	Options
	budget  *limit.Budget
	host    Host
	list    *List
	items   []*item
	editor  *yamledit.Editor
	results []Result
	edits   []func()
	steps   []trace.Entry
	// failedOn is the item that the function was working on when it failed, if any.
	failedOn *item
}

// Run runs the function that a list's config names, and uses the list up. A function that fails has an
// outcome too; the error is for a run that a limit or the caller ended.
func Run(budget *limit.Budget, host Host, list *List, options Options) (*Outcome, error) {
	r := &run{Options: options, budget: budget, host: host, list: list, editor: &yamledit.Editor{Budget: budget}}
	if r.items = list.items(r.editor); r.editor.Err() != nil {
		return nil, r.editor.Err()
	}
	switch err := r.callFunction(); {
	case fault.EndsRequest(err):
		return nil, err
	case err != nil:
		return r.finish(errorResults(fault.From(err), r.failedOn), fault.From(err).Code)
	case r.Strict && slices.ContainsFunc(r.results, isWarning):
		return r.finish(warningsAsErrors(r.results), fault.StrictWarning)
	}
	for _, edit := range r.edits {
		edit()
	}
	if err := cmp.Or(r.editor.Err(), list.checkMerges(budget.Limits)); err != nil {
		return nil, err
	}
	return r.finish(r.results, "")
}

func (r *run) callFunction() error {
	config := r.list.Value.Get("functionConfig")
	switch kind := config.Get("kind").Str(); {
	case kind == "ConfigMap" || config.Len() == 0:
		return r.searchReplace(config)
	case kind != "Patch":
		return fault.Invalid(ConfigPointer+"/kind", "the function config must be a ConfigMap, or a Patch of fn.patchbay.dev/v1")
	case len(r.Settings) > 0:
		return fault.Invalid(ConfigPointer+"/kind", "key=value arguments are for a search-replace, and the function config is a Patch")
	default:
		return r.patch(config)
	}
}

// each stops at the first item that fails, and notes it.
func (r *run) each(items []*item, do func(*item) error) error {
	for _, item := range items {
		if err := do(item); err != nil {
			r.failedOn = item
			return err
		}
	}
	return nil
}

// edit notes a change that is made if the function succeeds.
func (r *run) edit(change func()) { r.edits = append(r.edits, change) }

// report adds a result, and charges it as a part of the reply.
func (r *run) report(result Result) error {
	r.results = append(r.results, result)
	return r.budget.Grow(bytesPerResult+len(result.Message)+len(result.path)+result.before.Size()+result.after.Size(), 0)
}

func (r *run) finish(results []Result, failure fault.Code) (*Outcome, error) {
	outcome := &Outcome{Format: r.list.Format, Results: results, Failure: failure, Steps: r.steps}
	var fits bool
	if r.list.Format == document.JSON {
		outcome.Text, fits = r.list.writeJSON(r.budget.Limits, r.items, results)
	} else {
		outcome.Text, fits = r.list.writeYAML(r.budget.Limits, results)
	}
	if !fits {
		return nil, r.budget.ReplyTooLarge()
	}
	return outcome, nil
}
