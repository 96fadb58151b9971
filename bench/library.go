package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/patchbay-dev/patchbay"
	"github.com/patchbay-dev/patchbay/bench/workload"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// library measures the Go package on an RFC 6902 patch, from JSON text to JSON text, beside evanphx/json-patch.
// Both have read the patch beforehand.
type library struct{}

const operations = `[
	{"op": "test", "path": "/spec/template/spec/containers/0/name", "value": "app"},
	{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "images.example.org/storefront/catalog:2.8.1"},
	{"op": "add", "path": "/spec/template/spec/containers/0/env/-", "value": {"name": "CANARY", "value": "true"}},
	{"op": "remove", "path": "/spec/template/spec/containers/0/livenessProbe"},
	{"op": "copy", "from": "/metadata/labels", "path": "/spec/template/metadata/annotations"},
	{"op": "replace", "path": "/spec/replicas", "value": 5}
]`

type patcher func(target []byte) ([]byte, error)

func (library) Run() error {
	ctx := context.Background()
	spec, err := patchbay.CompileSpec(ctx, patchbay.SpecConfig{Spec: patchbay.Text(`[{"type": "JSONPatch", "patch": ` + operations + `}]`)})
	if err != nil {
		return err
	}
	ours := func(target []byte) ([]byte, error) {
		result, err := spec.Patch(ctx, patchbay.PatchRequest{Target: patchbay.Text(target)})
		if err != nil {
			return nil, err
		}
		return result.TargetText, nil
	}
	peer, err := jsonpatch.DecodePatch([]byte(operations))
	if err != nil {
		return err
	}

	fmt.Println("| six operations on | KB | Patchbay µs | its garbage, KB | evanphx µs | its garbage, KB | CPU ÷ evanphx |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|")
	for _, containers := range []int{2, 20} {
		if err := libraryRow(containers, ours, peer.Apply); err != nil {
			return err
		}
	}
	return nil
}

func deploymentWith(containers int) []byte {
	target := workload.Parse(workload.ApplyDeployment().Body).Get("target")
	path := document.Keys("spec", "template", "spec", "containers")
	items := slices.Repeat(target.At(path).Items(), containers/2)
	target = target.WithAt(path, document.NewArray(items...)).WithAt(document.Keys("metadata", "managedFields"), document.Value{})
	return []byte(target.String())
}

func libraryRow(containers int, patchers ...patcher) error {
	const rounds = 3
	target := deploymentWith(containers)
	costs := make([][]callCost, len(patchers))
	results := make([][]byte, len(patchers))
	for range rounds {
		for i, patch := range patchers {
			cost, result, err := measureCalls(patch, target)
			if err != nil {
				return err
			}
			costs[i] = append(costs[i], cost)
			results[i] = result
		}
	}
	if !jsonpatch.Equal(results[0], results[1]) {
		return errors.New("the two libraries give different documents")
	}
	ours, peer := medianCost(costs[0]), medianCost(costs[1])
	fmt.Printf("| a Deployment of %d containers | %.0f | %.0f | %.0f | %.0f | %.0f | **%.2f** |\n", containers, float64(len(target))/1000,
		ratio(ours.cpu, time.Microsecond), ours.kilobytes, ratio(peer.cpu, time.Microsecond), peer.kilobytes, ratio(ours.cpu, peer.cpu))
	return nil
}

// callCost is what one call takes, with the collection of its garbage.
type callCost struct {
	cpu       time.Duration
	kilobytes float64
}

const callsPerLook = 500

func measureCalls(patch patcher, target []byte) (cost callCost, result []byte, err error) {
	self := &process{command: &exec.Cmd{Process: &os.Process{Pid: os.Getpid()}}}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began := self.cpuTime()
	calls := 0
	for ; self.cpuTime()-began < time.Second; calls += callsPerLook {
		for range callsPerLook {
			if result, err = patch(target); err != nil {
				return cost, nil, err
			}
		}
	}
	cost.cpu = (self.cpuTime() - began) / time.Duration(calls)
	runtime.ReadMemStats(&after)
	cost.kilobytes = float64(after.TotalAlloc-before.TotalAlloc) / float64(calls) / 1000
	return cost, result, nil
}

func medianCost(costs []callCost) callCost {
	slices.SortFunc(costs, func(a, b callCost) int { return int(a.cpu - b.cpu) })
	return costs[len(costs)/2]
}
