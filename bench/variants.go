package main

import (
	"errors"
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
	held      document.Value // the steps that the server holds, if any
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
	body := workload.Parse(w.Body)
	if !isFeature(w) {
		body = withNewDocument(body)
	}
	return variant{name: w.Name, way: "JSON", path: w.Path, body: body}
}

// isFeature reports whether a workload is one of workload.Features, which have their own marker.
func isFeature(w workload.Workload) bool { return strings.Contains(w.Body, marker) }

func (v variant) withSpecHeld() variant {
	v.way = "held"
	v.path = "/v1/specs/bench"
	v.held = v.body.Get("spec")
	v.body = v.body.With("spec", document.Value{})
	return v
}

// startServer starts Patchbay with the variant's Spec, if it has one.
func (v variant) startServer(program string) (*process, error) {
	if !v.held.Exists() {
		return start(program)
	}
	folder, err := os.MkdirTemp("", "patchbay-bench")
	if err != nil {
		return nil, err
	}
	file := fmt.Sprintf(`{"apiVersion": "patchbay.dev/v1", "kind": "Spec", "metadata": {"name": "bench"}, "spec": %s}`, v.held)
	if err := os.WriteFile(filepath.Join(folder, "bench.json"), []byte(file), 0o600); err != nil {
		return nil, err
	}
	server, err := start(program, "--spec-dir", folder)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	server.folder = folder
	return server, nil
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
	case isFeature(w):
		return []variant{plain}
	case w.Name == "patch-typical":
		return []variant{plain, plain.withSpecHeld(), plain.neverCached(), plain.inYAML()}
	case strings.HasPrefix(w.Name, "template-"):
		return []variant{plain, plain.withObjectsAndTrace()}
	case plain.body.Get("composition").Exists():
		return []variant{plain, plain.withObjectsAndTrace(), plain.neverCached(), plain.inYAML()}
	default:
		return []variant{plain, plain.neverCached(), plain.inYAML()}
	}
}

// withNewDocument makes each request's target or composite differ from the last.
func withNewDocument(body document.Value) document.Value {
	field := "target"
	if body.Get("composite").Exists() {
		field = "composite"
	}
	return body.With(field, body.Get(field).WithAt(workload.MarkerPath, document.NewString(marker)))
}

// withNewSpec marks the first step of a spec, or the first base of a Composition.
func withNewSpec(body document.Value) document.Value {
	first := document.Index(0)
	for _, base := range []document.Path{
		append(document.Keys("composition", "spec", "pipeline"), first, document.Key("input"), document.Key("resources"), first, document.Key("base")),
		append(document.Keys("composition", "spec", "resources"), first, document.Key("base")),
	} {
		if body.At(base).Exists() {
			return body.WithAt(append(base, workload.MarkerPath...), document.NewString(marker))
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
		return append(workload.All(), workload.Features()...), nil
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
