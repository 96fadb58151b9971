package project

import (
	"path/filepath"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Kustomization says which of the project's Compositions and XRDs a kustomization installs.
type Kustomization struct {
	workspace.Document
	Names map[string]string // that each gets, by its title
}

// Kustomizations returns those that no other includes.
func (p *Project) Kustomizations() []Kustomization {
	k := kustomizer{
		manifests: map[string][]workspace.Document{},
		byFolder:  map[string]workspace.Document{},
		done:      map[string]map[string]string{},
		included:  map[string]bool{},
	}
	for _, manifest := range slices.Concat(p.Compositions, p.XRDs) {
		path := filepath.Clean(manifest.File.Path)
		k.manifests[path] = append(k.manifests[path], manifest)
	}
	for _, doc := range p.kustomizations {
		k.byFolder[filepath.Dir(doc.File.Path)] = doc
	}
	var all []Kustomization
	for _, doc := range p.kustomizations {
		all = append(all, Kustomization{Document: doc, Names: k.namesIn(filepath.Dir(doc.File.Path))})
	}
	return slices.DeleteFunc(all, func(each Kustomization) bool { return k.included[filepath.Dir(each.File.Path)] })
}

type kustomizer struct {
	manifests map[string][]workspace.Document // by file
	byFolder  map[string]workspace.Document
	done      map[string]map[string]string // by folder
	included  map[string]bool
}

func (k kustomizer) namesIn(folder string) map[string]string {
	doc, found := k.byFolder[folder]
	if !found || k.done[folder] != nil {
		return k.done[folder]
	}
	names := map[string]string{}
	k.done[folder] = names
	add := func(title, name string) {
		names[title] = doc.Get("namePrefix").Str() + name + doc.Get("nameSuffix").Str()
	}
	for _, entry := range slices.Concat(doc.Get("resources").Items(), doc.Get("components").Items(), doc.Get("bases").Items()) {
		path := filepath.Join(folder, entry.Str())
		k.included[path] = true
		for _, manifest := range k.manifests[path] {
			add(object.Title(manifest.Value), object.Name(manifest.Value))
		}
		for title, name := range k.namesIn(path) {
			add(title, name)
		}
	}
	return names
}
