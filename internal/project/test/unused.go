package test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// A template may reach these in a branch that no XR took, or through a function, and then the trace does not tell.
var looksAtCluster = regexp.MustCompile(`getComposed|getExtraResources|observed\.resources|(extra|required)Resources`)

func (e *exploration) findUnused(ctx context.Context, trials []trial) []document.Path {
	var xrs []document.Value
	text := e.runner.project.TextOf(e.pairing.Composition)
	mayUseMore := looksAtCluster.MatchString(text)
	for _, t := range trials {
		mayUseMore = mayUseMore || t.readsObserved || !t.rendered
		if t.rendered {
			xrs = append(xrs, t.xr)
		}
	}
	unused := e.explorer.Unused(xrs, func(xr document.Value) string {
		pairing := e.pairing.WithoutNested().WithSubject(workspace.Document{Value: xr})
		rendering := pairing.Render(ctx, e.runner.Service.Render, service.Options{SkipObjects: true})
		if rendering.Err != nil {
			return rendering.Err.Error()
		}
		return rendering.Outcome().String() + rendering.Result.Composite.ConnectionDetails.String()
	})
	// A field that the Composition names may yet be used in a later reconcile, beyond the line at which an XR failed,
	// or by a key of a map that no XR had.
	apiVersion, _ := object.TypeOf(e.pairing.Composition.Dig("spec", "compositeTypeRef"))
	return slices.DeleteFunc(unused, func(path document.Path) bool {
		hasAnyKeys := takesAnyKeys.MatchString(project.SchemaOf(e.pairing.Definition, apiVersion, path).String())
		return (mayUseMore || hasAnyKeys) && strings.Contains(text, path[len(path)-1].Key)
	})
}

var takesAnyKeys = regexp.MustCompile(`"(additionalProperties|x-kubernetes-preserve-unknown-fields)":`)

// reportUnused names, once, each field that none of its XRD's Compositions uses.
func reportUnused(explorations []*exploration) {
	reported := map[string]bool{}
	for _, e := range explorations {
		xrd := e.pairing.Definition
		apiVersion, _ := object.TypeOf(e.pairing.Composition.Dig("spec", "compositeTypeRef"))
		for _, path := range e.unused {
			mayUse := func(other *exploration) bool {
				sameXRD := other.pairing.Definition.File == xrd.File && other.pairing.Definition.Nth == xrd.Nth
				return sameXRD && !slices.ContainsFunc(other.unused, path.HasPrefix)
			}
			place := project.SchemaOf(xrd, apiVersion, path).Locate("")
			key := fmt.Sprint(place, path)
			if !reported[key] && !slices.ContainsFunc(explorations, mayUse) {
				reported[key] = true
				if note := (workspace.Located{Diagnostic: fault.Note(project.UnusedField, "", "%s changes no output", path), Place: place}); !e.runner.project.Ignores(note) {
					e.result.add(note)
				}
			}
		}
	}
}
