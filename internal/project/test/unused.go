package test

import (
	"context"
	"fmt"
	"regexp"
	"slices"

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
	words := map[string]bool{}
	for _, word := range wordPattern.FindAllString(text, -1) {
		words[word] = true
	}
	isNamed := func(name string) bool {
		return !slices.ContainsFunc(wordPattern.FindAllString(name, -1), func(word string) bool { return !words[word] })
	}
	unused := e.explorer.Unused(xrs, func(xr document.Value) string {
		pairing := e.pairing.WithoutNested().WithSubject(workspace.Document{Value: xr})
		rendering := pairing.Render(ctx, e.runner.Service.Render, service.Options{SkipObjects: true})
		if rendering.Err != nil {
			return rendering.Err.Error()
		}
		return rendering.Outcome().String() + rendering.Result.Composite.ConnectionDetails.String()
	}, isNamed)
	// A field that the Composition names may yet be used in a later reconcile, beyond the line at which an XR failed,
	// or by a key of a map that no XR had.
	apiVersion, _ := object.TypeOf(e.pairing.Composition.Dig("spec", "compositeTypeRef"))
	return slices.DeleteFunc(unused, func(path document.Path) bool {
		hasAnyKeys := takesAnyKeys.MatchString(project.SchemaOf(e.pairing.Definition, apiVersion, path).String())
		return (mayUseMore || hasAnyKeys) && isNamed(path[len(path)-1].Key)
	})
}

var wordPattern = regexp.MustCompile(`\w+`)

var takesAnyKeys = regexp.MustCompile(`"(additionalProperties|x-kubernetes-preserve-unknown-fields)":`)

// reportUnused names, once, each field that none of its XRD's Compositions uses.
func reportUnused(explorations []*exploration) {
	byXRD := map[project.ID][]map[string]bool{} // the unused paths of each of its Compositions
	for _, e := range explorations {
		paths := map[string]bool{}
		for _, path := range e.unused {
			paths[path.String()] = true
		}
		xrd := project.IDOf(e.pairing.Definition)
		byXRD[xrd] = append(byXRD[xrd], paths)
	}
	reported := map[string]bool{}
	for _, e := range explorations {
		xrd := e.pairing.Definition
		apiVersion, _ := object.TypeOf(e.pairing.Composition.Dig("spec", "compositeTypeRef"))
		for _, path := range e.unused {
			note := workspace.Located{Diagnostic: fault.Note(project.UnusedField, "", "%s changes no output", path)}
			note.Place = project.SchemaOf(xrd, apiVersion, path).Locate("")
			key := fmt.Sprint(note.Place, path)
			mayUse := func(unused map[string]bool) bool { return !holdsOrIsAbove(unused, path) }
			if !reported[key] && !slices.ContainsFunc(byXRD[project.IDOf(xrd)], mayUse) && !e.runner.project.Ignores(note) {
				reported[key] = true
				e.result.add(note)
			}
		}
	}
}

func holdsOrIsAbove(paths map[string]bool, path document.Path) bool {
	for depth := range len(path) + 1 {
		if paths[path[:depth].String()] {
			return true
		}
	}
	return false
}
