package test

import (
	"context"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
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
			start := time.Now()
			result := &Result{File: file.File.Name, Name: "Spec/" + object.Name(file.Value)}
			r.runSpecExample(ctx, file, result)
			return []*Result{r.finish(result, start)}
		})
	}
	return jobs
}

func (r *Runner) runSpecExample(ctx context.Context, file workspace.Document, result *Result) {
	spec, err := r.Reader.CompileSpec(ctx, r.Service, file)
	if err != nil {
		result.fail(err, file.Locate(""))
		return
	}
	if !spec.Example.IsSet() {
		result.Status = Skipped
		result.notef(file.Locate(""), "", "the Spec has no example to run")
		return
	}
	origins := workspace.Origins{}
	for _, holder := range []workspace.Document{file, file.Field("example")} {
		for key := range holder.Keys() {
			origins.Use(document.Keys(key).Pointer(), holder.Field(key))
		}
	}
	patched, err := spec.Run(ctx, service.ReadDocuments(spec.Example), spec.Bind(service.Options{}))
	if err != nil {
		r.coverage.Add(origins, project.TraceOf(err))
		checkFailure(result, file.Field("example"), origins.PlaceAll(nil, err))
		return
	}
	r.coverage.Add(origins, patched.Trace)
	result.add(origins.PlaceAll(patched.Trace.Diagnostics.Warnings(), nil)...)
}
