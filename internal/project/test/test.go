// Package test runs a project's tests: its examples and their snapshots, the test files of xprin, of Upbound and
// for patch specs, and XRs that are derived from its XRDs.
package test

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/coverage"
	"github.com/patchbay-dev/patchbay/internal/project/explore"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Runner runs tests.
type Runner struct {
	Service *service.Service
	Reader  *workspace.Reader
	Catalog *schema.Catalog // the service's, or nil

	Update  bool             // write the snapshots
	Hooks   bool             // run the shell commands in xprin's test files
	Strict  bool             // a warning fails a test
	Explore *explore.Options // nil for no derived XRs

	project  *project.Project
	coverage *coverage.Coverage
	kinds    composedKinds
}

// Report is the outcome of all tests.
type Report struct {
	Results    []*Result
	Updated    []string // the snapshot files that were written
	Untested   []string // the Compositions that no test rendered
	WithoutCRD []string // the composed kinds that could not be checked
	Unreached  []string // the branches of templates that no test took
	Coverage   *coverage.Coverage
}

// Count returns how many tests ended in one way.
func (r *Report) Count(status Status) int {
	count := 0
	for _, result := range r.Results {
		if result.Status == status {
			count++
		}
	}
	return count
}

// HasErrors reports whether any test has an error, and so would fail without Strict too.
func (r *Report) HasErrors() bool {
	return slices.ContainsFunc(r.Results, func(result *Result) bool { return result.has(fault.SeverityError) })
}

// MissingFunctions counts the tests that did not run, by the function that they lack.
func (r *Report) MissingFunctions() map[string]int {
	counts := map[string]int{}
	for _, result := range r.Results {
		for _, name := range result.MissingFunctions {
			counts[name]++
		}
	}
	return counts
}

// job runs one test, or several that depend on each other.
type job func(context.Context) []*Result

// Run runs every test of a project. Having none is an error.
func (r *Runner) Run(ctx context.Context, p *project.Project) (*Report, error) {
	r.project = p
	covered := slices.Clone(p.Compositions)
	for _, doc := range p.Specs {
		covered = append(covered, specIn(doc))
	}
	r.coverage = coverage.New(covered)
	report := &Report{Coverage: r.coverage}
	for _, broken := range p.Broken {
		report.Results = append(report.Results, r.failed(broken.Name, "syntax", broken, workspace.Place{}))
	}

	snapshots := snapshots{}
	jobs := slices.Concat(r.exampleJobs(snapshots), r.fileJobs(), r.specJobs(), r.xprinJobs())
	outcomes := workspace.Map(r.Reader.Progress, "testing", jobs, func(run job) []*Result { return run(ctx) })
	report.Results = append(report.Results, slices.Concat(outcomes...)...)
	report.Results = append(report.Results, r.exploreAll(ctx)...)
	if len(report.Results) == 0 {
		return nil, errors.New("there is nothing to test: no file holds a test, or an XR or a claim for one of the Compositions")
	}
	for _, composition := range p.Compositions {
		if !r.coverage.HasRun(composition) {
			report.Untested = append(report.Untested, object.Name(composition.Value))
		}
	}
	report.WithoutCRD = r.kinds.withoutCRD()
	report.Unreached = r.unreached()

	var err error
	if r.Update {
		report.Updated, err = snapshots.write()
	}
	return report, err
}

// fileJobs returns a job for each test that is a document with a kind.
func (r *Runner) fileJobs() []job {
	var jobs []job
	for _, doc := range r.project.Tests {
		jobs = append(jobs, func(ctx context.Context) []*Result {
			if project.KindOf(doc.Value).Kind == "CompositionTest" {
				return []*Result{r.runCompositionTest(ctx, doc)}
			}
			return r.runPatchTests(ctx, doc)
		})
	}
	return jobs
}

// unreached returns the first line of each branch that no test took, in a Composition that ran.
func (r *Runner) unreached() []string {
	var places []string
	seen := map[workspace.Place]bool{}
	for _, composition := range r.project.Compositions {
		for _, arm := range r.coverage.Unreached(composition) {
			if place := arm.Place(arm.First); !seen[place] {
				seen[place] = true
				places = append(places, place.String())
			}
		}
	}
	return places
}

// runTest runs the test that a document describes. An error that knows no line of its own is put at the document's.
func (r *Runner) runTest(doc workspace.Document, name string, run func(*Result) error) *Result {
	start := time.Now()
	result := &Result{File: doc.File.Name, Name: name}
	if err := run(result); err != nil {
		result.fail(err, doc.Locate(""))
	}
	return r.finish(result, start)
}

// failed is the result of a file whose tests cannot be read.
func (r *Runner) failed(file, name string, err error, place workspace.Place) *Result {
	result := &Result{File: file, Name: name}
	result.fail(err, place)
	return r.finish(result, time.Now())
}

// finish gives a result its verdict.
func (r *Runner) finish(result *Result, start time.Time) *Result {
	result.Duration = time.Since(start)
	result.drop(r.project.Ignores)
	r.judge(result)
	return result
}

func (r *Runner) judge(result *Result) {
	switch {
	case len(result.MissingFunctions) > 0:
		result.Status = NotRun
	case result.has(fault.SeverityError), r.Strict && result.has(fault.SeverityWarning):
		result.Status = Failed
	case result.Status == "":
		result.Status = Passed
	}
}
