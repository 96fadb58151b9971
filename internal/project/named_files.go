package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// This file is for a render whose files the user names one by one, as crossplane render takes them.

// ReadFunctions reads the Function objects at a path, which may be empty, and passes over other resources.
func ReadFunctions(r *workspace.Reader, path string) ([]workspace.Document, error) {
	if path == "" {
		return nil, nil
	}
	resources, err := r.Resources(path)
	return withRole(resources, Function), err
}

// ReadCompositions reads Compositions and XRDs, and passes over other resources.
func ReadCompositions(r *workspace.Reader, paths ...string) (compositions, xrds []workspace.Document, err error) {
	resources, err := r.Resources(paths...)
	if err != nil {
		return nil, nil, err
	}
	compositions = withRole(resources, Composition)
	if len(paths) > 0 && len(compositions) == 0 {
		return nil, nil, workspace.PathErrorf("there is no Composition in %s", paths[0])
	}
	return compositions, withRole(resources, XRD), nil
}

func withRole(documents []workspace.Document, role Role) []workspace.Document {
	return filter(documents, func(doc workspace.Document) bool { return RoleOf(doc.Value) == role })
}

// ReadOpenAPI reads the OpenAPI v3 documents in a folder and below it.
func ReadOpenAPI(r *workspace.Reader, folder string) ([]document.Value, error) {
	documents, err := r.Resources(strings.TrimSuffix(folder, "/...") + "/...")
	if err != nil {
		return nil, err
	}
	documents = filter(documents, func(doc workspace.Document) bool { return doc.Get("components").Exists() })
	if len(documents) == 0 {
		return nil, workspace.PathErrorf("there is no OpenAPI v3 document in %s", folder)
	}
	return workspace.Values(documents), nil
}

// For returns the pairing with an XR or a claim as its subject. The catalog, if any, stands in for a missing XRD.
func (p Pairing) For(resource workspace.Document, catalog *schema.Catalog) Pairing {
	p.Subject = Subject{Document: resource}
	if p.Definition.Exists() {
		p.Subject.IsClaim = IsClaim(resource.Value, p.Definition.Value)
		return p
	}
	composed := p.Composition.Dig("spec", "compositeTypeRef")
	if xrd := catalog.Find(object.TypeOf(composed)); xrd != nil && !object.SameKind(resource.Value, composed) {
		p.Subject.IsClaim = catalog.Find(object.TypeOf(resource.Value)) == xrd
	}
	return p
}

// Requiring returns the pairing with what else the cluster holds. That is indexed once for all copies of the pairing.
func (p Pairing) Requiring(required []workspace.Document) Pairing {
	p.around = newSurroundings(required, nil)
	p.Required = required
	return p
}

// Adding returns a pairing that was found in a project, with what the user gave beside it. Of two resources with
// one name, the user's counts.
func (p Pairing) Adding(given Pairing) Pairing {
	p.around = p.around.extended.Get(given.around, func() *surroundings { return newSurroundings(slices.Concat(p.Required, given.Required), nil) })
	p.Required = p.around.required
	p.Functions = slices.Concat(p.Functions, given.Functions)
	p.Credentials = slices.Concat(p.Credentials, given.Credentials)
	p.Compositions = slices.Concat(given.Compositions, p.Compositions)
	p.Definitions = slices.Concat(given.Definitions, p.Definitions)
	return p
}

// FunctionsOf returns the last Function of each name in some pairings, with annotations set from KEY=VALUE pairs.
func FunctionsOf(pairings []Pairing, annotations []string) ([]document.Value, error) {
	var functions []document.Value
	for _, pairing := range pairings {
		for _, function := range pairing.Functions {
			functions = slices.DeleteFunc(functions, func(f document.Value) bool { return object.Name(f) == object.Name(function.Value) })
			functions = append(functions, function.Value)
		}
	}
	for _, pair := range annotations {
		key, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, fmt.Errorf("%q must be KEY=VALUE", pair)
		}
		for i, function := range functions {
			functions[i] = function.WithAt(document.Keys("metadata", "annotations", key), document.NewString(value))
		}
	}
	return functions, nil
}
