package test

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// exampleJobs tests each example with each Composition that it is paired with.
func (r *Runner) exampleJobs(snapshots snapshots) []job {
	var jobs []job
	for _, example := range r.project.Examples() {
		stored := snapshots.of(r.Reader, example.File)
		// Stored snapshots know an example that has no name by its position.
		storedTitle := object.Title(example.WithAt(object.GenerateNamePath, document.Value{}))
		storedName := stored.register(storedTitle)
		name := object.Title(example.Value) + strings.TrimPrefix(storedName, storedTitle)
		jobs = append(jobs, func(ctx context.Context) []*Result {
			pairings, err := r.project.Pair(example, example.File.Location)
			if err != nil {
				return []*Result{r.unpaired(example, name, err)}
			}
			var results []*Result
			for _, pairing := range pairings {
				results = append(results, r.runExample(ctx, pairing, name, storedName, stored))
			}
			return results
		})
	}
	return jobs
}

func (r *Runner) unpaired(example workspace.Document, name string, err error) *Result {
	return r.runTest(example, name, func(result *Result) error {
		if !errors.Is(err, project.ErrNoComposition) {
			return err
		}
		result.skipf(example.Locate(""), "", "%v", err)
		return nil
	})
}

func (r *Runner) runExample(ctx context.Context, pairing project.Pairing, name, storedName string, stored *snapshotFile) *Result {
	start := time.Now()
	key := snapshotKey{example: storedName, composition: object.Name(pairing.Composition.Value)}
	result := &Result{File: pairing.Subject.File.Name, Name: name + " with " + key.composition}
	rendering := r.render(ctx, pairing)
	result.addRendering(rendering)
	first := rendering.First()
	rendered := first.Err == nil
	r.finish(result, start)
	switch {
	case r.Update && (!rendered || result.has(fault.SeverityError) || rendering.NotNested != nil):
		stored.set(key, document.Value{})
	case r.Update:
		stored.set(key, first.Outcome())
	case rendered && rendering.NotNested == nil:
		stored.compare(result, key, first, r.secrets())
	}
	return r.finish(result, start)
}

// render simulates a pairing, and counts it in the coverage.
func (r *Runner) render(ctx context.Context, pairing project.Pairing) *project.Rendering {
	rendering := pairing.Render(ctx, r.Service.Render, project.Simulation())
	r.coverage.AddRendering(rendering)
	r.kinds.add(rendering, func(kind project.GroupKind, apiVersion string) bool {
		return r.project.DefinitionFor(kind, pairing.Composition.File.Location).Exists() || r.Catalog.Find(apiVersion, kind.Kind) != nil
	})
	return rendering
}
