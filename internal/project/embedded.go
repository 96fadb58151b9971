package project

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// projectFiles mark the root of a project that Upbound's or Crossplane's command builds, with its own functions.
var projectFiles = []string{"upbound.yaml", "crossplane-project.yaml"}

// embeddedFunction is a function that a project builds from one of its folders.
type embeddedFunction struct {
	projectFile string
	folder      string // below that of the project file
	isTemplates bool   // it is function-go-templating with the folder's files
}

func (f embeddedFunction) path() string { return filepath.Join(filepath.Dir(f.projectFile), f.folder) }

// findEmbedded looks for a project file in and above the folders that hold Compositions or tests.
func (p *Project) findEmbedded() {
	starts := slices.Clone(p.XprinSuites)
	for _, doc := range slices.Concat(p.Compositions, p.Tests) {
		starts = append(starts, doc.File)
	}
	seen := map[string]bool{}
	for _, start := range starts {
		for folder := filepath.Dir(start.Path); p.reader.Bounds().Check(folder) == nil; folder = filepath.Join(folder, "..") {
			key := strings.Join(workspace.LocationOf(folder), "/")
			if seen[key] {
				break
			}
			seen[key] = true
			for _, name := range projectFiles {
				p.addEmbedded(filepath.Join(folder, name))
			}
		}
	}
}

func (p *Project) addEmbedded(projectFile string) {
	settings, err := p.reader.One(projectFile)
	if err != nil {
		return
	}
	functions := strings.TrimPrefix(cmp.Or(settings.Dig("spec", "paths", "functions").Str(), "functions"), "/")
	folder := filepath.Join(filepath.Dir(projectFile), functions)
	if !filepath.IsLocal(functions) || p.reader.Bounds().Check(folder) != nil {
		return
	}
	entries, _ := os.ReadDir(folder) // a project need have no functions
	for _, entry := range entries {
		f := embeddedFunction{projectFile: projectFile, folder: filepath.Join(functions, entry.Name())}
		names := p.FilesBelow(f.path())
		f.isTemplates = len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !IsTemplate(name) })
		p.embedded[installedName(settings.Dig("spec", "repository").Str()+"_"+entry.Name())] = f
	}
}

var (
	registryHost = regexp.MustCompile(`^([^/]*[.:][^/]*|localhost)/`)
	separators   = regexp.MustCompile(`[./:]`)
	notInLabel   = regexp.MustCompile(`[^a-z0-9-]`)
)

// installedName is the name that Crossplane gives a package which it installs as a dependency.
func installedName(repository string) string {
	const longest = 63
	name := registryHost.ReplaceAllString(repository, "")
	name = separators.ReplaceAllString(name[:min(len(name), longest)], "-")
	return strings.Trim(notInLabel.ReplaceAllString(name, ""), "-")
}

// IsTemplate reports whether a file's name is that of a Go template.
func IsTemplate(name string) bool {
	return slices.Contains([]string{".gotmpl", ".tmpl", ".tpl"}, filepath.Ext(name))
}

// EmbeddedFolder returns the folder from which the project builds a function, or "".
func (p *Project) EmbeddedFolder(function string) string {
	if f, found := p.embedded[function]; found {
		return f.path()
	}
	return ""
}

// EmbeddingPaths returns the project files and the folders that the embedded functions come from.
func (p *Project) EmbeddingPaths() []string {
	var paths []string
	for _, f := range p.embedded {
		paths = append(paths, f.projectFile, filepath.Dir(f.path()))
	}
	return paths
}
