package diff

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/project/coverage"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// Version is one side of a comparison.
type Version struct {
	*project.Project
	folder string // or the one file
	root   workspace.Location
	// tree is the folder whose files are this version's own. Under git it is more than the one that is compared.
	tree    string
	ignored []string // the real paths of what git ignores, and so the old version cannot have
	scratch string   // a temporary folder, or ""

	service  *service.Service
	coverage *coverage.Coverage
	digests  project.Memo[project.ID, digest]
	inputs   project.Memo[project.ID, digest]
	around   project.Memo[*workspace.Document, digest]
	loose    project.Memo[string, digest]
}

// Read reads a file, or a folder and all below it.
func Read(reader *workspace.Reader, path string) (*Version, error) {
	folder, _ := files.SplitBelow(path)
	v := newVersion(folder)
	var err error
	v.Project, err = project.Load(reader, files.AllBelow(folder))
	return v, err
}

func newVersion(folder string) *Version {
	return &Version{folder: folder, root: workspace.LocationOf(folder), tree: files.Locate(folder)}
}

// IsEmpty reports whether the version holds no Composition, even in a chart.
func (v *Version) IsEmpty() bool { return len(v.Compositions) == 0 && len(v.Charts()) == 0 }

// Close removes what was read from git.
func (v *Version) Close() { _ = os.RemoveAll(v.scratch) }

// own returns this version's counterpart of a path in the other's tree, and any other path as it is.
func (v *Version) own(path string, other *Version) string {
	inside, isOthers := files.Inside(other.tree, files.Locate(path))
	ownInside, isOwn := files.Inside(v.tree, files.Locate(path))
	if !isOthers || isOwn && len(ownInside) <= len(inside) {
		return path
	}
	return filepath.Join(v.tree, inside)
}

// connect gives the version its service, and its own form of the templates and XRDs that the user gave.
func (v *Version) connect(config service.Config, other *Version) {
	if given, found := config.Files.(files.Mounts); found {
		mounts := files.Mounts{}
		for at, folder := range given {
			mounts[at] = v.own(folder, other)
		}
		config.Files = mounts
	}
	v.service = v.NewService(config)
	v.coverage = coverage.New(v.Compositions)

	var own []workspace.Document
	read := map[string]bool{}
	v.XRDs = slices.DeleteFunc(v.XRDs, func(xrd workspace.Document) bool {
		path := v.own(xrd.File.Path, other)
		if path != xrd.File.Path && !read[path] {
			read[path] = true
			own = append(own, v.readXRDs(path)...)
		}
		return path != xrd.File.Path
	})
	v.Prefer(own)
}

func (v *Version) readXRDs(path string) []workspace.Document {
	definitions, _ := v.Reader().Within(nil).Definitions(path) // the version may lack the file
	for _, doc := range definitions {
		doc.File.Name = v.NameOf(path)
	}
	return slices.DeleteFunc(definitions, func(doc workspace.Document) bool { return !object.IsXRD(doc.Value) })
}

// within returns the part of a location below the root. One that is elsewhere is taken to stand at the top.
func (v *Version) within(location workspace.Location) workspace.Location {
	if len(location) >= len(v.root) && slices.Equal(location[:len(v.root)], v.root) {
		return location[len(v.root):]
	}
	return location[len(location)-1:]
}

// counterpart returns where a file of another version would stand in this one.
func (v *Version) counterpart(other *Version, location workspace.Location) workspace.Location {
	return slices.Concat(v.root, other.within(location))
}

// likest returns the candidate that a document of the other version has become: the one in its place, else one with
// its spec, else the nearest.
func (v *Version) likest(doc workspace.Document, other *Version, candidates []workspace.Document) workspace.Document {
	place := v.counterpart(other, doc.File.Location)
	tests := []func(workspace.Document) bool{
		func(c workspace.Document) bool { return slices.Equal(c.File.Location, place) && c.Nth == doc.Nth },
		func(c workspace.Document) bool { return slices.Equal(c.File.Location, place) },
		func(c workspace.Document) bool { return exactly(c.Get("spec")) == exactly(doc.Get("spec")) },
	}
	for _, fits := range tests {
		if i := slices.IndexFunc(candidates, fits); i >= 0 {
			return candidates[i]
		}
	}
	return project.NearestOne(place, candidates)
}

// namesake returns this version's Composition with the kind and the name of one of the other's, or the zero Document.
func (v *Version) namesake(composition workspace.Document, other *Version) workspace.Document {
	candidates := slices.DeleteFunc(slices.Clone(v.CompositionsFor(project.ComposedKind(composition.Value))), func(c workspace.Document) bool {
		return object.Name(c.Value) != object.Name(composition.Value)
	})
	return v.likest(composition, other, candidates)
}

// digestOfAll stands for a set of documents.
func (v *Version) digestOfAll(documents []workspace.Document) digest {
	var sum digest
	for _, doc := range documents {
		sum += v.digests.Get(project.IDOf(doc), func() digest { return exactly(doc.Value) })
	}
	return sum
}

// inputsOf stands for all that decides what a pairing renders to, but for the XR.
func (v *Version) inputsOf(p project.Pairing) digest {
	if !p.Composition.Exists() {
		return 0
	}
	sum := v.inputs.Get(project.IDOf(p.Composition), func() digest {
		sum := v.digestOfAll(slices.Concat(p.CRDs, p.Functions, p.Definitions, p.Compositions, []workspace.Document{p.Composition}))
		for _, composition := range append(slices.Clip(p.Compositions), p.Composition) {
			var templates digest
			for _, f := range v.TemplatesOf(composition) {
				templates = templates.then(digestOfText(f.Text))
			}
			sum += templates
		}
		return sum
	})
	sum += v.digestOfAll([]workspace.Document{p.Definition})
	if len(p.Required) > 0 { // many pairings share the list
		sum += v.around.Get(&p.Required[0], func() digest { return v.digestOfAll(p.Required) })
	}
	return sum
}
