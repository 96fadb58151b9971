// Package project finds the XRDs, Compositions, CRDs and XRs among people's files, and pairs each
// with those that it needs.
package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/crossplane/reconcile"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// Project is what some files hold, by role. Its documents are frozen, so goroutines may share it.
type Project struct {
	Compositions []workspace.Document
	Functions    []workspace.Document
	Specs        []workspace.Document // and the documents that hold one
	Tests        []workspace.Document
	XprinSuites  []*workspace.File // not parsed
	XRDs         []workspace.Document
	ChartFolders []string
	// FunctionPackages describe the functions whose source is among the files.
	FunctionPackages []workspace.Document

	// Ignore holds the codes of the findings to leave out everywhere.
	Ignore []fault.Code

	// Broken are the files that do not parse, or misspell a kind. Unread do not parse either, but seem to be no part
	// of the project.
	Broken, Unread []*workspace.FileError
	// Tolerated holds a warning for each of its files that was read only thanks to the Reader's Leniency.
	Tolerated []workspace.Located

	files        map[string]*workspace.File // by name
	order        map[*workspace.File]int
	xrds         index[GroupKind] // by the kind of the XR, and also by that of the claim
	crds         index[GroupKind]
	compositions index[GroupKind]
	functions    index[string]
	environments index[string]
	resources    []workspace.Document            // all others that have an apiVersion, the examples among them
	byFolder     map[string][]workspace.Document // the same
	outputs      map[*workspace.File]bool        // files that hold composed resources

	environmentFiles map[string]bool // by location
	kustomizations   []workspace.Document
	embedded         map[string]embeddedFunction // by the name that a step calls
	mounts           files.Mounts
	reader           *workspace.Reader // for the files that are read only on demand
	rename           func(name string) string

	examplesOnce sync.Once
	examples     index[GroupKind]
	pairings     Memo[ID, Pairing] // of each Composition, with no subject
	surroundings Memo[surroundingsKey, *surroundings]
	listings     Memo[string, []string]
	others       Memo[string, *workspace.File]
	comments     Memo[string, []ignoreComment]
}

// New returns a project that holds nothing yet, and reads nothing beyond the bounds of some paths.
func New(r *workspace.Reader, paths ...string) *Project {
	reader := r.Within(files.BoundsOf(paths...))
	reader.Leniency = nil
	return &Project{
		reader:           reader,
		rename:           func(name string) string { return name },
		environmentFiles: map[string]bool{},
		embedded:         map[string]embeddedFunction{},
		files:            map[string]*workspace.File{},
		order:            map[*workspace.File]int{},
		byFolder:         map[string][]workspace.Document{},
		outputs:          map[*workspace.File]bool{},
	}
}

func (p *Project) addFile(f loadedFile) {
	p.files[f.file.Name] = f.file
	p.order[f.file] = len(p.order)
	if isXprinSuite(f.file.Name) {
		p.XprinSuites = append(p.XprinSuites, f.file)
	}
	if filepath.Base(f.file.Path) == "Chart.yaml" {
		p.ChartFolders = append(p.ChartFolders, filepath.Dir(f.file.Path))
	}
	for _, doc := range f.documents {
		if strings.HasPrefix(filepath.Base(f.file.Path), "kustomization.") {
			p.kustomizations = append(p.kustomizations, doc)
		}
		if f.named {
			p.add(doc, RoleOf(doc.Value))
		} else {
			p.add(doc, roleInFolder(doc.Value))
		}
	}
}

// Prefer adds CRDs and XRDs, which take the place of the project's own for their kinds.
func (p *Project) Prefer(definitions []workspace.Document) {
	for _, doc := range definitions {
		p.crds.forget(DefinedKind(doc.Value))
		p.xrds.forget(DefinedKind(doc.Value))
		p.xrds.forget(claimKindOf(doc.Value))
	}
	for _, doc := range definitions {
		p.add(doc.Frozen(), RoleOf(doc.Value))
	}
}

func (p *Project) add(doc workspace.Document, role Role) {
	switch role {
	case XRD:
		p.XRDs = append(p.XRDs, doc)
		p.xrds.add(DefinedKind(doc.Value), doc)
		if claim := claimKindOf(doc.Value); claim.Kind != "" {
			p.xrds.add(claim, doc)
		}
	case CRD:
		p.crds.add(DefinedKind(doc.Value), doc)
	case Composition:
		p.Compositions = append(p.Compositions, doc)
		p.compositions.add(ComposedKind(doc.Value), doc)
	case Function:
		p.Functions = append(p.Functions, doc)
		p.functions.add(object.Name(doc.Value), doc)
	case EnvironmentConfig:
		doc.Value = doc.With("apiVersion", document.NewString(crossplaneGroup+"/v1beta1")) // as a cluster serves any version
		p.environmentFiles[strings.Join(doc.File.Location, "/")] = true
		p.environments.add(object.Name(doc.Value), doc.Frozen())
	case Spec, SpecHolder:
		p.Specs = append(p.Specs, doc)
	case Test:
		p.Tests = append(p.Tests, doc)
	case Foreign:
		p.addResource(doc)
	}
}

func (p *Project) addResource(doc workspace.Document) {
	kind := KindOf(doc.Value)
	if reconcile.ResourceName(doc.Value) != "" || kind.Group == "render.crossplane.io" {
		p.outputs[doc.File] = true
	}
	if kind == (GroupKind{Group: "meta.pkg.crossplane.io", Kind: "Function"}) {
		p.FunctionPackages = append(p.FunctionPackages, doc)
	}
	if doc.Get("apiVersion").Exists() {
		p.resources = append(p.resources, doc)
		key := doc.File.Location.Folder()
		p.byFolder[key] = append(p.byFolder[key], doc)
	}
}

// Reader returns the reader for the names that the project's files give.
func (p *Project) Reader() *workspace.Reader { return p.reader }

// Composes reports whether the project has an XRD or a Composition for a kind of XR or claim.
func (p *Project) Composes(kind GroupKind) bool {
	return p.xrds.byKey[kind] != nil || p.compositions.byKey[kind] != nil
}

// CompositionsFor returns the Compositions for a kind of XR.
func (p *Project) CompositionsFor(kind GroupKind) []workspace.Document {
	return p.compositions.byKey[kind]
}

// FunctionsNear returns the nearest Function of each name.
func (p *Project) FunctionsNear(from workspace.Location) []workspace.Document {
	return p.functions.nearestOfEach(from)
}

// SyntaxErrors says where each of the broken files does not parse.
func (p *Project) SyntaxErrors() []workspace.Located {
	var all []workspace.Located
	for _, broken := range p.Broken {
		all = append(all, broken.Diagnostics()...)
	}
	return all
}

func (p *Project) inReadingOrder(documents []workspace.Document) []workspace.Document {
	slices.SortStableFunc(documents, func(a, b workspace.Document) int {
		return cmp.Or(cmp.Compare(p.order[a.File], p.order[b.File]), cmp.Compare(a.Nth, b.Nth))
	})
	return documents
}

// NameOf returns the name by which messages know the file at a path.
func (p *Project) NameOf(path string) string { return p.rename(path) }

// Rename changes the names by which messages know the project's files.
func (p *Project) Rename(rename func(name string) string) {
	p.rename = rename
	for _, f := range p.files {
		f.Name = rename(f.Name)
	}
	for _, broken := range slices.Concat(p.Broken, p.Unread) {
		broken.Name = rename(broken.Name)
	}
}
