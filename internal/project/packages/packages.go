// Package packages keeps the CRDs and XRDs of Crossplane packages in a cache. Only Fetch uses a registry.
package packages

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Crossplane 1 looks here for a package whose name has no registry. Crossplane 2 refuses such a name.
const defaultRegistry = "xpkg.upbound.io"

// Package is a Provider or Configuration package, as a project names it.
type Package struct {
	Repository string
	Version    string // a tag, a digest, or a constraint such as >=v1.2
	File       string // that names it; empty for what another package depends on

	isRange bool
}

func (p Package) String() string { return p.Repository + " " + p.Version }

// NamedBy returns the packages that a document installs or depends on.
func NamedBy(doc workspace.Document) []Package {
	apiVersion, kind := object.TypeOf(doc.Value)
	var named []Package
	switch object.Group(apiVersion) {
	case "pkg.crossplane.io":
		if reference := doc.Dig("spec", "package").Str(); reference != "" && (kind == "Provider" || kind == "Configuration") {
			named = []Package{parse(reference)}
		}
	case "meta.pkg.crossplane.io", "meta.dev.upbound.io":
		named = dependencies(doc.Dig("spec", "dependsOn"))
	}
	for i := range named {
		named[i].File = doc.File.Name
	}
	return named
}

// parse splits REPOSITORY[:TAG][@DIGEST].
func parse(reference string) Package {
	tagged, digest, _ := strings.Cut(reference, "@")
	folder, last := path.Split(tagged)
	last, tag, _ := strings.Cut(last, ":")
	return Package{Repository: qualified(folder + last), Version: cmp.Or(digest, tag, "latest")}
}

func qualified(repository string) string {
	host, _, hasHost := strings.Cut(repository, "/")
	if hasHost && (strings.ContainsAny(host, ".:") || host == "localhost") {
		return repository
	}
	return defaultRegistry + "/" + repository
}

// dependencies reads a dependsOn, in which an entry has either a kind and a package, or a field named for its kind.
func dependencies(dependsOn document.Value) []Package {
	var named []Package
	for _, entry := range dependsOn.Items() {
		reference := cmp.Or(entry.Get("provider").Str(), entry.Get("configuration").Str())
		if kind := entry.Get("kind").Str(); kind == "Provider" || kind == "Configuration" {
			reference = cmp.Or(entry.Get("package").Str(), reference)
		}
		if reference != "" {
			p := parse(reference)
			if version := entry.Get("version"); version.IsSet() {
				p.Version = version.Text()
				p.isRange = true
			}
			named = append(named, p)
		}
	}
	return named
}

// visit calls get for some packages, and then for those that they depend on, a level at a time. As in a cluster, a
// dependency is met by a package of that repository that is there already.
func visit(named []Package, get func([]Package) (dependencies []Package)) {
	met := map[string]bool{}
	seen := map[string]bool{}
	for level := slices.Clone(named); len(level) > 0; {
		level = slices.DeleteFunc(level, func(p Package) bool {
			repeated := seen[p.String()]
			seen[p.String()] = true
			return repeated
		})
		for _, p := range level {
			met[p.Repository] = true
		}
		level = slices.DeleteFunc(get(level), func(p Package) bool { return met[p.Repository] })
	}
}
