package project

import (
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project/packages"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Packages returns the Provider and Configuration packages that the project installs or depends on.
func (p *Project) Packages() []packages.Package {
	var named []packages.Package
	for _, doc := range p.resources {
		named = append(named, packages.NamedBy(doc)...)
	}
	return named
}

// FallBackOn adds CRDs and XRDs for the kinds that the project does not define yet.
func (p *Project) FallBackOn(definitions []workspace.Document) error {
	for _, doc := range definitions {
		kind := DefinedKind(doc.Value)
		if p.crds.byKey[kind] != nil || p.xrds.byKey[kind] != nil {
			continue
		}
		if object.IsCRD(doc.Value) {
			p.add(doc.Frozen(), CRD)
			continue
		}
		xrd, err := doc.Whole()
		if err != nil {
			return err
		}
		p.add(xrd.Frozen(), XRD)
	}
	return nil
}
