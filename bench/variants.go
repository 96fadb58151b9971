package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/patchbay-dev/patchbay/bench/workload"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// variant is one row of the table: a workload, sent one way.
type variant struct {
	name, way string
	path      string
	body      document.Value
	yaml      bool
}

func (v variant) text() string {
	if !v.yaml {
		return v.body.String()
	}
	text, _ := yaml.Append(nil, v.body, math.MaxInt)
	return string(text)
}

func variantsOf(w workload.Workload) []variant {
	plain := variant{name: w.Name, way: "JSON", path: w.Path, body: withNewDocument(workload.Parse(w.Body))}
	asYAML, uncached, complete := plain, plain, plain
	asYAML.way, asYAML.yaml = "YAML", true
	uncached.way, uncached.body = "never cached", withNewSpec(plain.body)
	complete.way, complete.path = "objects and trace", "/v1/render"
	if strings.HasPrefix(w.Name, "template-") {
		return []variant{plain, complete}
	}
	if plain.body.Get("composition").Exists() {
		return []variant{plain, complete, uncached, asYAML}
	}
	return []variant{plain, uncached, asYAML}
}

var markerPath = document.Keys("metadata", "annotations", "request")

// withNewDocument makes each request's target or composite differ from the last.
func withNewDocument(body document.Value) document.Value {
	field := "target"
	if body.Get("composite").Exists() {
		field = "composite"
	}
	return body.With(field, body.Get(field).WithAt(markerPath, document.NewString(marker)))
}

// withNewSpec marks the first step of a spec, or the first base of a Composition.
func withNewSpec(body document.Value) document.Value {
	first := document.Index(0)
	for _, base := range []document.Path{
		append(document.Keys("composition", "spec", "pipeline"), first, document.Key("input"), document.Key("resources"), first, document.Key("base")),
		append(document.Keys("composition", "spec", "resources"), first, document.Key("base")),
	} {
		if body.At(base).Exists() {
			return body.WithAt(append(base, markerPath...), document.NewString(marker))
		}
	}
	steps := document.Keys("spec", "patches")
	if !body.At(steps).Exists() {
		steps = steps[:1]
	}
	return body.WithAt(append(steps, first, document.Key("name")), document.NewString(marker))
}

// readWorkloads takes each .json file of a folder as a body for /v1/render if it has a composition, and else for /v1/patch.
func readWorkloads(folder string) (workloads []workload.Workload, err error) {
	files, _ := filepath.Glob(filepath.Join(folder, "*.json"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		body, err := workload.Read(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		w := workload.Workload{Name: strings.TrimSuffix(filepath.Base(file), ".json"), Path: "/v1/patch", Body: body.String()}
		if body.Get("composition").Exists() {
			w.Path = "/v1/render" + workload.FunctionOnly
		}
		workloads = append(workloads, w)
	}
	if len(workloads) == 0 {
		return nil, fmt.Errorf("%s holds no .json file", folder)
	}
	return workloads, nil
}

type save struct {
	Folder string `arg:"" type:"existingdir"`
}

func (s *save) Run() error {
	for _, w := range workload.All() {
		if err := os.WriteFile(filepath.Join(s.Folder, w.Name+".json"), []byte(w.Body), 0o644); err != nil {
			return err
		}
	}
	return nil
}
