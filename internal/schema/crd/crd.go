// Package crd reads CRDs and XRDs, and checks documents against them as an API server does.
package crd

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/openapi"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
	"github.com/patchbay-dev/patchbay/internal/schema/shape"
)

// The kinds of resource that define other kinds.
const (
	CRDKind = "CustomResourceDefinition"
	XRDKind = "CompositeResourceDefinition"
)

const crdAPIVersion = "apiextensions.k8s.io/v1"

// Definition is a compiled CRD or XRD. Goroutines may share it.
type Definition struct {
	// Kinds holds the kind of a CRD, or the composite and then the claim of an XRD.
	Kinds []*Kind

	refusal error
}

// Refusal says why a cluster would not establish an XRD that can still be used to check documents, or is nil.
// Its faults point into the XRD, and are a copy that the caller may edit.
func (d *Definition) Refusal() error { return fault.Under("", d.refusal) }

// CompileCRD reads a CustomResourceDefinition. Its faults point into source.
func CompileCRD(budget *limit.Budget, source document.Value) (*Definition, error) {
	if source.Get("apiVersion").Str() != crdAPIVersion {
		return nil, fault.Invalid("/apiVersion", "a %s must have the apiVersion %s", CRDKind, crdAPIVersion)
	}
	return compile(budget, kindReader{source: source, names: "names", storedFlag: "storage", complete: openapi.Essentials})
}

func compile(budget *limit.Budget, readers ...kindReader) (*Definition, error) {
	var d Definition
	for _, reader := range readers {
		kind, err := reader.read(budget)
		if err != nil {
			return nil, err
		}
		d.Kinds = append(d.Kinds, kind)
	}
	return &d, nil
}

// Kind returns the kind of this name, or nil if the definition lacks it or is nil.
func (d *Definition) Kind(name string) *Kind {
	if d == nil {
		return nil
	}
	for _, kind := range d.Kinds {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

// Check reports how doc breaks the definition. If old exists, doc is an update of it.
func (d *Definition) Check(budget *limit.Budget, old, doc document.Value) (report.Report, error) {
	if kind := d.Kind(doc.Get("kind").Str()); kind != nil {
		return kind.check(budget, old, doc)
	}
	var names []string
	for _, kind := range d.Kinds {
		names = append(names, kind.Name)
	}
	return report.Mismatch("kind", names), nil
}

// Root returns what the definition says of a whole document, or nil. An empty kind is the first one, and an empty
// apiVersion its stored version.
func (d *Definition) Root(apiVersion, kindName string) *shape.Part {
	kind := d.Kind(kindName)
	if kindName == "" {
		kind = d.Kinds[0]
	}
	if kind == nil {
		return nil
	}
	if apiVersion == "" {
		apiVersion = kind.stored
	}
	if v := kind.versions[apiVersion]; v != nil {
		return v.part()
	}
	return nil
}

// Bytes is about how much memory the definition takes once all of it has been used.
func (d *Definition) Bytes() int {
	total := 0
	for _, kind := range d.Kinds {
		for _, v := range kind.versions {
			total += v.bytes
		}
	}
	return total
}
