package project

import (
	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Request returns the request that renders a pairing, and notes in origins where each of its fields came from.
func (p Pairing) Request(origins workspace.Origins) service.RenderRequest {
	request := service.RenderRequest{
		Composition: origins.Use("/composition", p.Composition),
		Definition:  origins.Use("/definition", p.Definition),
		Observed:    origins.UseAll("/observed", p.Observed),

		Functions:    origins.UseAll("/functions", p.Functions),
		Credentials:  origins.UseAll("/credentials", p.Credentials),
		Compositions: origins.UseAll("/compositions", p.Compositions),
		Definitions:  origins.UseAll("/definitions", p.Definitions),
	}
	request.CRDs, request.FindCRD = origins.UseCRDs(p.CRDs)
	request.FindKinds = p.kindsIn
	if p.around.holds(p.Required) {
		request.Required = p.around.indexed()
	} else if len(p.Required) > 0 {
		request.RequiredResources = origins.UseAll("/requiredResources", p.Required)
	}
	if p.Subject.IsClaim {
		request.Claim = origins.Use("/claim", p.Subject.Document)
	} else {
		request.Composite = origins.Use("/composite", p.Subject.Document)
	}
	return request
}

func (p Pairing) kindsIn(group string) (kinds []string) {
	for _, crd := range p.CRDs {
		if defined := DefinedKind(crd.Value); defined.Group == group {
			kinds = append(kinds, defined.Kind)
		}
	}
	return kinds
}

// Rendering is a render, and the files that it came from.
type Rendering struct {
	Pairing
	Origins workspace.Origins
	Result  *reconcile.Result // nil if the render failed
	Err     error
	// Earlier holds the reconciles of a simulation before the last.
	Earlier []*Rendering
	// NotNested is set if nested XRs were not rendered, and says why.
	NotNested *workspace.Located
	// NestedFunctions names the missing functions, if those are the reason.
	NestedFunctions []string
}

// Resource is a composed resource, of the XR or of an XR nested in it.
type Resource struct {
	*reconcile.Resource
	Title string // its name, after those of the nested XRs above it

	parent *reconcile.Result
}

// Resources returns the composed resources at every depth. There are none if the render failed.
func (r *Rendering) Resources() []Resource {
	if r.Err != nil {
		return nil
	}
	return resourcesOf(r.Result, "")
}

func resourcesOf(result *reconcile.Result, prefix string) []Resource {
	var all []Resource
	for _, resource := range result.Resources {
		all = append(all, Resource{Resource: resource, Title: prefix + resource.Name, parent: result})
		if resource.Children != nil {
			all = append(all, resourcesOf(resource.Children, prefix+resource.Name+"/")...)
		}
	}
	return all
}
