package test

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/service/held"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// specJobs returns a job for each Spec's file, which runs its example.
func (r *Runner) specJobs() []job {
	var jobs []job
	for _, file := range r.project.Specs {
		if !held.IsFile(file.Value) {
			continue
		}
		jobs = append(jobs, func(ctx context.Context) []*Result {
			run := func(result *Result) error { return r.runSpecExample(ctx, file, result) }
			return []*Result{r.runTest(file, "Spec/"+object.Name(file.Value), run)}
		})
	}
	return jobs
}

func (r *Runner) runSpecExample(ctx context.Context, file workspace.Document, result *Result) error {
	spec, err := r.Reader.CompileSpec(ctx, r.Service, file)
	if err != nil {
		return err
	}
	if !spec.Example.IsSet() {
		result.skipf(file.Locate(""), "", "the Spec has no example to run")
		return nil
	}
	origins := workspace.Origins{}
	origins.UseFields(file)
	origins.UseFields(file.Field("example"))
	patched, err := spec.Run(ctx, service.ReadDocuments(spec.Example), spec.Bind(service.Options{}))
	if err != nil {
		r.coverage.Add(origins, project.TraceOf(err))
		checkFailure(result, file.Field("example"), origins.PlaceAll(nil, err))
		return nil
	}
	r.coverage.Add(origins, patched.Trace)
	result.add(origins.PlaceAll(patched.Trace.Diagnostics.Warnings(), nil)...)
	return nil
}
