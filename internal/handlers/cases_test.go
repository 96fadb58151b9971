package handlers_test

import (
	"cmp"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/patchbay-dev/patchbay/examples"
	"github.com/patchbay-dev/patchbay/internal/apispec"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

var update = flag.Bool("update", false, "rewrite examples/replies")

// testCase is an item of a file in testdata/cases. It has a name, and a `request` or a raw `text`; it may have a
// `path`, a `contentType`, a `status` (one or a list; 200 if left out), `expect` (JSON Pointer to value),
// `absent` (pointers) and `contains` (texts).
type testCase struct {
	document.Value
	name, path, body, contentType string
}

func loadCases(t testing.TB) (cases []testCase) {
	t.Helper()
	files, _ := filepath.Glob("testdata/cases/*.yaml")
	for _, file := range files {
		for _, v := range documenttest.ParseFile(t, file)[0].Items() {
			c := testCase{Value: v, name: filepath.Base(file) + "/" + v.Get("name").Str(), path: cmp.Or(v.Get("path").Str(), "/v1/patch")}
			c.body = v.Get("text").Or(document.NewString(v.Get("request").String())).Str()
			c.contentType = v.Get("contentType").Or(document.NewString("application/json")).Str()
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatal("no cases were found")
	}
	return cases
}

func TestCases(t *testing.T) {
	server := newServer(t)
	for _, c := range loadCases(t) {
		t.Run(c.name, func(t *testing.T) {
			reply := server.post(c.path, c.body, "Content-Type", c.contentType)
			status := c.Get("status").Or(document.NewInt(http.StatusOK))
			if !slices.ContainsFunc(append(status.Items(), status), func(s document.Value) bool { return s.Int() == int64(reply.Code) }) {
				t.Fatalf("got %d, want %s: %s", reply.Code, status, reply.Body)
			}
			body := parseReply(t, c.path, reply)
			for pointer, want := range c.Get("expect").Members() {
				if got := lookUp(body, pointer); !document.Equal(got, want) {
					t.Errorf("%s:\ngot  %s\nwant %s", pointer, got, want)
				}
			}
			for _, pointer := range c.Get("absent").Items() {
				if got := lookUp(body, pointer.Str()); got.Exists() {
					t.Errorf("%s: got %s, want nothing", pointer.Str(), got)
				}
			}
			for _, text := range c.Get("contains").Items() {
				assertHolds(t, reply.Body.String(), text.Str())
			}
		})
	}
}

// lookUp follows a JSON Pointer, in which code=x picks the item whose code is x.
func lookUp(v document.Value, pointer string) document.Value {
	tokens, _ := document.SplitPointer(pointer)
	for _, token := range tokens {
		index, err := strconv.Atoi(token)
		if key, wanted, picks := strings.Cut(token, "="); err != nil && picks {
			index = slices.IndexFunc(v.Items(), func(item document.Value) bool { return item.Get(key).Str() == wanted })
		}
		if v.Kind() == document.Array {
			v = v.Item(index)
		} else {
			v = v.Get(token)
		}
	}
	return v
}

// The server under test shares each cached program between goroutines and runs it many times, while the
// reference has no cache. Under the race detector this also shows that no run writes to a program.
func TestCachedConcurrentRunsAgreeWithFreshSerialOnes(t *testing.T) {
	cases := loadCases(t)
	for _, example := range examples.All() {
		cases = append(cases, testCase{name: example.Name, path: example.Path, body: example.Body})
	}
	reference, server := newServer(t, func(s *setup) { s.service.CacheBytes = 0 }), newServer(t)
	for _, c := range cases {
		want := reference.post(c.path, c.body, "Content-Type", c.contentType).Body.String()
		var runs sync.WaitGroup
		server.post(c.path, c.body, "Content-Type", c.contentType)
		for range 3 {
			runs.Go(func() {
				if got := server.post(c.path, c.body, "Content-Type", c.contentType).Body.String(); got != want {
					t.Errorf("%s:\ngot  %swant %s", c.name, got, want)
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
			reply := server.post(example.Path, example.Body, "Accept", "application/yaml")
			got, _ := document.AppendYAML(nil, parseReply(t, example.Path, reply), 1<<20)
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
	described, err := description()
	if err == nil {
		err = described.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	server, ran := newServer(t), 0
	for path, item := range apispec.Description().Get("paths").Members() {
		for name, example := range item.Dig("post", "requestBody", "content", "application/json", "examples").Members() {
			t.Run(path+"/"+name, func(t *testing.T) {
				reply := server.post(path, lookUp(apispec.Description(), example.Get("$ref").Str()[1:]).Get("value").String())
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
	for _, c := range loadCases(f) {
		f.Add(uint8(0), c.body)
	}
	for _, example := range examples.All() {
		route := slices.IndexFunc(routes, func(r string) bool { return r[:len("/v1/krm")] == example.Path[:len("/v1/krm")] })
		f.Add(uint8(route), example.Body)
	}
	server := newServer(f, func(s *setup) { s.service.Limits.DocumentBytes, s.service.Limits.CELCost = 1<<20, 50_000 })
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		path := routes[int(route)%len(routes)]
		parseReply(t, path, server.post(path, body))
	})
}
