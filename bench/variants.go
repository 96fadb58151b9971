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

// asJSON sends a workload with the same spec each time, and a new document.
func asJSON(w workload.Workload) variant {
	return variant{name: w.Name, way: "JSON", path: w.Path, body: withNewDocument(workload.Parse(w.Body))}
}

func (v variant) inYAML() variant {
	v.way = "YAML"
	v.yaml = true
	return v
}

func (v variant) neverCached() variant {
	v.way = "never cached"
	v.body = withNewSpec(v.body)
	return v
}

func (v variant) withObjectsAndTrace() variant {
	v.way = "objects and trace"
	v.path = "/v1/render"
	return v
}

func variantsOf(w workload.Workload) []variant {
	plain := asJSON(w)
	switch {
	case strings.HasPrefix(w.Name, "template-"):
		return []variant{plain, plain.withObjectsAndTrace()}
	case plain.body.Get("composition").Exists():
		return []variant{plain, plain.withObjectsAndTrace(), plain.neverCached(), plain.inYAML()}
	default:
		return []variant{plain, plain.neverCached(), plain.inYAML()}
	}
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
		steps = document.Keys("spec")
	}
	return body.WithAt(append(steps, first, document.Key("name")), document.NewString(marker))
}

// chooseWorkloads returns the bodies in a folder, or the standard workloads if no folder is named.
func chooseWorkloads(folder string) ([]workload.Workload, error) {
	if folder == "" {
		return workload.All(), nil
	}
	return readWorkloads(folder)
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
