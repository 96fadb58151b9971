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

// UseFetched adds what has been fetched of some packages, for the kinds that the project does not define itself.
func (p *Project) UseFetched(r *workspace.Reader, named []packages.Package) error {
	for _, doc := range packages.Definitions(r, named) {
		kind := DefinedKind(doc.Value)
		if p.crds.byKey[kind] != nil || p.Composes(kind) {
			continue
		}
		if object.IsCRD(doc.Value) {
			p.add(doc, CRD)
			continue
		}
		xrd, err := doc.Whole()
		if err != nil {
			return err
		}
		p.add(xrd, XRD)
	}
	return nil
}
