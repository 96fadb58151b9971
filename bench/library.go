package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/wI2L/jsondiff"

	"github.com/patchbay-dev/patchbay"
	"github.com/patchbay-dev/patchbay/bench/workload"
)

// library measures the Go package from JSON text to JSON text, beside the libraries that do the same.
type library struct{}

const operations = `[
	{"op": "test", "path": "/spec/template/spec/containers/0/name", "value": "app"},
	{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "images.example.org/storefront/catalog:2.8.1"},
	{"op": "add", "path": "/spec/template/spec/containers/0/env/-", "value": {"name": "CANARY", "value": "true"}},
	{"op": "remove", "path": "/spec/template/spec/containers/0/livenessProbe"},
	{"op": "copy", "from": "/metadata/labels", "path": "/spec/template/metadata/annotations"},
	{"op": "replace", "path": "/spec/replicas", "value": 5}
]`

// call does a job once, and returns the text of its result.
type call func() ([]byte, error)

func (library) Run() error {
	fmt.Println("| job | KB | Patchbay µs | its garbage, KB | peer | its µs | its garbage, KB | CPU ÷ peer |")
	fmt.Println("|---|--:|--:|--:|---|--:|--:|--:|")
	return errors.Join(patchRow(2), patchRow(20), compareRow())
}

// patchRow applies an RFC 6902 patch that both libraries have read beforehand.
func patchRow(containers int) error {
	ctx := context.Background()
	spec, err := patchbay.CompileSpec(ctx, patchbay.SpecConfig{Spec: patchbay.Text(`[{"type": "JSONPatch", "patch": ` + operations + `}]`)})
	if err != nil {
		return err
	}
	patch, err := jsonpatch.DecodePatch([]byte(operations))
	if err != nil {
		return err
	}
	target := []byte(workload.Deployment(containers).String())
	return libraryRow{
		job:   fmt.Sprintf("six RFC 6902 operations on %d containers", containers),
		peer:  "evanphx/json-patch",
		bytes: len(target),
		ours: func() ([]byte, error) {
			result, err := spec.Patch(ctx, patchbay.PatchRequest{Target: patchbay.Text(target)})
			if err != nil {
				return nil, err
			}
			return result.TargetText, nil
		},
		theirs: func() ([]byte, error) { return patch.Apply(target) },
		agree:  jsonpatch.Equal,
	}.print()
}

// compareRow derives an RFC 6902 patch, which must lead from the one document to the other.
func compareRow() error {
	body := workload.Parse(workload.Compare().Body)
	before := []byte(body.Get("before").String())
	after := []byte(body.Get("after").String())
	leadsThere := func(text []byte) bool {
		patch, err := jsonpatch.DecodePatch(text)
		if err != nil {
			return false
		}
		patched, err := patch.Apply(before)
		return err == nil && jsonpatch.Equal(patched, after)
	}
	return libraryRow{
		job:   "derive a patch from two documents",
		peer:  "wI2L/jsondiff",
		bytes: len(before) + len(after),
		ours: func() ([]byte, error) {
			comparison, err := patchbay.Compare(context.Background(), patchbay.CompareRequest{Before: patchbay.Text(before), After: patchbay.Text(after)})
			if err != nil {
				return nil, err
			}
			patch, err := comparison.JSONPatch()
			if err != nil {
				return nil, err
			}
			return json.Marshal(patch)
		},
		theirs: func() ([]byte, error) {
			patch, err := jsondiff.CompareJSON(before, after)
			if err != nil {
				return nil, err
			}
			return json.Marshal(patch)
		},
		agree: func(ours, theirs []byte) bool { return leadsThere(ours) && leadsThere(theirs) },
	}.print()
}

type libraryRow struct {
	job, peer    string
	bytes        int
	ours, theirs call
	agree        func(ours, theirs []byte) bool
}

func (r libraryRow) print() error {
	const rounds = 3
	var costs [2][]callCost
	var results [2][]byte
	for range rounds {
		for i, job := range []call{r.ours, r.theirs} {
			cost, result, err := measureCalls(job)
			if err != nil {
				return fmt.Errorf("%s: %w", r.job, err)
			}
			costs[i] = append(costs[i], cost)
			results[i] = result
		}
	}
	if !r.agree(results[0], results[1]) {
		return fmt.Errorf("%s: the two libraries disagree", r.job)
	}
	cpu := func(c callCost) time.Duration { return c.cpu }
	ours, theirs := median(costs[0], cpu), median(costs[1], cpu)
	fmt.Printf("| %s | %.0f | %d | %.0f | %s | %d | %.0f | **%.2f** |\n", r.job, float64(r.bytes)/1000,
		ours.cpu.Microseconds(), ours.kilobytes, r.peer, theirs.cpu.Microseconds(), theirs.kilobytes, ratio(ours.cpu, theirs.cpu))
	return nil
}

// callCost is what one call takes, with the collection of its garbage.
type callCost struct {
	cpu       time.Duration
	kilobytes float64
}

func measureCalls(job call) (cost callCost, result []byte, err error) {
	self := &process{command: &exec.Cmd{Process: &os.Process{Pid: os.Getpid()}}}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began := self.cpuTime()
	calls := 0
	for self.cpuTime()-began < time.Second {
		// Reading the clock takes time too, so it is done less and less often.
		for range 1 + calls/2 {
			calls++
			if result, err = job(); err != nil {
				return cost, nil, err
			}
		}
	}
	cost.cpu = (self.cpuTime() - began) / time.Duration(calls)
	runtime.ReadMemStats(&after)
	cost.kilobytes = float64(after.TotalAlloc-before.TotalAlloc) / float64(calls) / 1000
	return cost, result, nil
}
