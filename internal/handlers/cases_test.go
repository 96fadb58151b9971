package handlers_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/patchbay-dev/patchbay/examples"
	"github.com/patchbay-dev/patchbay/internal/casetest"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/handlers/handlerstest"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
)

var update = flag.Bool("update", false, "rewrite examples/replies")

func TestCases(t *testing.T) { handlerstest.RunCases(t, "testdata/*.yaml") }

// patchCases returns the cases of this package and of the engine.
func patchCases(t testing.TB) []casetest.Named[handlerstest.Case] {
	t.Helper()
	return slices.Concat(
		casetest.Load[handlerstest.Case](t, "testdata/*.yaml"),
		casetest.Load[handlerstest.Case](t, "../engine/testdata/*.yaml"),
		casetest.Load[handlerstest.Case](t, "../engine/transform/testdata/*.yaml"),
	)
}

// The server under test shares each cached program between goroutines and runs it many times, while the
// reference has no cache. Under the race detector this also shows that no run writes to a program.
func TestCachedConcurrentRunsAgreeWithFreshSerialOnes(t *testing.T) {
	cases := patchCases(t)
	for _, example := range examples.All() {
		cases = append(cases, casetest.Named[handlerstest.Case]{Name: example.Name, Case: handlerstest.Case{Path: example.Path, Text: example.Body}})
	}
	reference, server := newServer(t, func(s *setup) { s.Service.CacheBytes = 0 }), newServer(t)
	for _, c := range cases {
		want := c.Case.SendTo(reference).Body.String()
		var runs sync.WaitGroup
		c.Case.SendTo(server)
		for range 3 {
			runs.Go(func() {
				if got := c.Case.SendTo(server).Body.String(); got != want {
					t.Errorf("%s:\ngot  %swant %s", c.Name, got, want)
				}
			})
		}
		runs.Wait()
	}
}

func TestExamplesGiveTheirReplies(t *testing.T) {
	server := newServer(t)
	for _, example := range examples.All() {
		t.Run(example.Name, func(t *testing.T) {
			reply := server.Post(example.Path, example.Body, "Accept", "application/yaml")
			got, _ := yaml.Append(nil, parseReply(t, example.Path, reply), 1<<20)
			file := filepath.Join("../../examples/replies", example.Name+".yaml")
			if *update {
				if err := os.WriteFile(file, got, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, _ := os.ReadFile(file); string(got) != string(want) {
				t.Errorf("the reply differs from %s, which -update rewrites:\n%s", file, got)
			}
		})
	}
}

func TestDescriptionIsValidAndItsExamplesRun(t *testing.T) {
	described := handlerstest.Description(t)
	if err := described.Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	server, ran := newServer(t), 0
	for path, item := range apispec.Description().Get("paths").Members() {
		for name, example := range item.Dig("post", "requestBody", "content", "application/json", "examples").Members() {
			t.Run(path+"/"+name, func(t *testing.T) {
				reply := server.Post(path, casetest.LookUp(t, apispec.Description(), example.Get("$ref").Str()[1:]).Get("value").String())
				assertOK(t, reply)
				parseReply(t, path, reply)
				ran++
			})
		}
	}
	if all := len(described.Components.Examples); ran != all {
		t.Errorf("%d of the %d examples ran", ran, all)
	}
}

func FuzzRequests(f *testing.F) {
	routes := []string{"/v1/patch?diff=true", "/v1/render?diff=true", "/v1/lint", "/v1/krm"}
	for _, c := range patchCases(f) {
		f.Add(uint8(0), c.Case.Body())
	}
	for _, example := range examples.All() {
		route := slices.IndexFunc(routes, func(r string) bool { return r[:len("/v1/krm")] == example.Path[:len("/v1/krm")] })
		f.Add(uint8(route), example.Body)
	}
	server := newServer(f, func(s *setup) { s.Service.Limits.DocumentBytes, s.Service.Limits.CELCost = 1<<20, 50_000 })
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		path := routes[int(route)%len(routes)]
		parseReply(t, path, server.Post(path, body))
	})
}
