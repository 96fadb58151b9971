package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/patchbay-dev/patchbay/api"
	"github.com/patchbay-dev/patchbay/internal/document"
)

// The conventional server is POST /v1/patch built the usual way: kin-openapi's request filter, encoding/json
// into maps, and paths split on each use. It has no telemetry and no limits, and knows only what the patch
// workloads use: copies between keys, formats and patch sets.

type plainStep struct {
	Type, FromFieldPath, ToFieldPath, PatchSetName string
	Transforms                                     []struct{ String struct{ Fmt string } }
}

type plainRequest struct {
	Source, Target map[string]any
	Spec           struct {
		Patches   []plainStep
		PatchSets []struct {
			Name    string
			Patches []plainStep
		}
	}
}

type plainReply struct {
	Target map[string]any   `json:"target"`
	Trace  []map[string]any `json:"trace"`
}

// isConventional reports whether the conventional server knows the type of every step in a body.
func isConventional(body document.Value) bool {
	steps := body.Dig("spec", "patches").Items()
	return len(steps) > 0 && !slices.ContainsFunc(steps, func(step document.Value) bool {
		return !slices.Contains([]string{"", "FromCompositeFieldPath", "PatchSet"}, step.Get("type").Str())
	})
}

func newConventional() (http.Handler, error) {
	description, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	if err != nil {
		return nil, err
	}
	described := description.Paths.Find("/v1/patch").Post.RequestBody.Value
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, err := patchConventionally(r, described)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply)
	}), nil
}

func patchConventionally(r *http.Request, described *openapi3.RequestBody) (*plainReply, error) {
	input := &openapi3filter.RequestValidationInput{Request: r}
	if err := openapi3filter.ValidateRequestBody(r.Context(), input, described); err != nil {
		return nil, err
	}
	var request plainRequest
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		return nil, err
	}
	reply := &plainReply{Target: request.Target}
	return reply, request.run(request.Spec.Patches, reply)
}

func (r *plainRequest) run(steps []plainStep, reply *plainReply) error {
	for _, step := range steps {
		var err error
		if step.Type == "PatchSet" {
			err = r.run(r.patchSet(step.PatchSetName), reply)
		} else {
			err = r.copyField(step, reply)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *plainRequest) patchSet(name string) []plainStep {
	for _, set := range r.Spec.PatchSets {
		if set.Name == name {
			return set.Patches
		}
	}
	return nil
}

func (r *plainRequest) copyField(step plainStep, reply *plainReply) error {
	read, found, err := unstructured.NestedFieldNoCopy(r.Source, splitPath(step.FromFieldPath)...)
	if !found {
		return err
	}
	written := read
	for _, transform := range step.Transforms {
		written = fmt.Sprintf(transform.String.Fmt, written)
	}
	reply.Trace = append(reply.Trace, map[string]any{"from": step.FromFieldPath, "value": read, "to": step.ToFieldPath, "after": written})
	return unstructured.SetNestedField(reply.Target, written, splitPath(cmp.Or(step.ToFieldPath, step.FromFieldPath))...)
}

func splitPath(path string) []string {
	dotted, last, bracketed := strings.Cut(path, "[")
	keys := strings.Split(dotted, ".")
	if bracketed {
		keys = append(keys, strings.TrimSuffix(last, "]"))
	}
	return keys
}
