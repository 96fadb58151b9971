package project

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// NewService returns a service that runs the project's embedded functions too, unless the configuration has an
// address for one. From then on the project knows the template folders of the configuration.
func (p *Project) NewService(config service.Config) *service.Service {
	if mounts, given := config.Files.(files.Mounts); given {
		p.mounts = mounts
		config.Files = namedMounts{Mounts: mounts, project: p}
		for _, folder := range mounts {
			p.reader.Bounds().Add(folder)
		}
	}
	functions := map[string]pipeline.Compiler{}
	for name, f := range p.embedded {
		if f.isTemplates {
			root := namedMounts{Mounts: files.Mounts{".": filepath.Dir(f.projectFile)}, project: p}
			functions[name] = gotemplate.Embedded(root, filepath.ToSlash(f.folder))
		}
	}
	maps.Copy(functions, config.Functions)
	config.Functions = functions
	return service.New(config)
}

// namedMounts give their files the names by which messages know those of a project.
type namedMounts struct {
	files.Mounts
	project *Project
}

// HostPath returns the name of a file for messages.
func (m namedMounts) HostPath(name string) string { return m.project.rename(m.Mounts.HostPath(name)) }

// TemplateFolder returns the folder from which a step takes its templates, or "". isWanted says that it takes them
// from one, even if the project does not know which.
func (p *Project) TemplateFolder(step document.Value) (folder string, isWanted bool) {
	input := step.Get("input")
	if f := p.embedded[step.Dig("functionRef", "name").Str()]; f.isTemplates && !gotemplate.NamesSource(input) {
		return f.path(), true
	}
	dirPath, isFolder := gotemplate.Folder(input)
	if !isFolder {
		return "", false
	}
	name := cmp.Or(path.Clean("/" + dirPath)[1:], ".")
	if _, err := fs.Stat(p.mounts, name); err != nil {
		return "", true
	}
	return p.mounts.HostPath(name), true
}

// MissingTemplates returns the first line at which a Composition takes its templates from a folder that was not given.
func (p *Project) MissingTemplates(composition workspace.Document) (place workspace.Place, found bool) {
	for i, step := range composition.Dig("spec", "pipeline").Items() {
		if folder, isWanted := p.TemplateFolder(step); isWanted && folder == "" {
			return composition.Locate("/spec/pipeline/" + strconv.Itoa(i) + "/input/source"), true
		}
	}
	return workspace.Place{}, false
}

// TemplatesOf returns the files that a Composition's steps take their templates from.
func (p *Project) TemplatesOf(composition workspace.Document) []*workspace.File {
	var templates []*workspace.File
	for _, step := range composition.Dig("spec", "pipeline").Items() {
		if folder, _ := p.TemplateFolder(step); folder != "" {
			templates = append(templates, p.OpenAll(p.FilesBelow(folder))...)
		}
	}
	return templates
}

// TextOf returns all that a Composition says, in its templates' files too, to search for a word in.
func (p *Project) TextOf(composition workspace.Document) string {
	texts := []string{composition.SourceJSON()}
	for _, template := range p.TemplatesOf(composition) {
		texts = append(texts, template.Text)
	}
	return strings.Join(texts, "\n")
}

// FilesBelow lists the files of any sort in and below a folder, in order. It passes over what is hidden or out of
// bounds, also behind a link.
func (p *Project) FilesBelow(folder string) []string {
	return p.listings.Get(folder, func() []string { return p.listFiles(folder, map[string]bool{}) })
}

func (p *Project) listFiles(folder string, entered map[string]bool) []string {
	behind, err := filepath.EvalSymlinks(folder)
	if err != nil || entered[behind] || p.reader.Bounds().Check(folder) != nil {
		return nil
	}
	entered[behind] = true
	var names []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		info, err := os.Stat(name)
		switch {
		case err != nil || isHidden(name, entry) || p.reader.Walker.Excludes(name):
		case info.IsDir():
			names = append(names, p.listFiles(name, entered)...)
		case info.Mode().IsRegular():
			names = append(names, name)
		}
	}
	return names
}

// isHidden is also true of a link into a hidden folder, such as that to the models which Upbound's command generates.
func isHidden(name string, entry fs.DirEntry) bool {
	parts := []string{entry.Name()}
	if entry.Type() == fs.ModeSymlink {
		target, _ := os.Readlink(name)
		parts = append(parts, strings.Split(filepath.ToSlash(target), "/")...)
	}
	for _, part := range parts {
		if strings.HasPrefix(part, ".") && part != "." && part != ".." {
			return true
		}
	}
	return false
}

// OpenAll reads the files at some paths, and leaves out those that cannot be read.
func (p *Project) OpenAll(paths []string) []*workspace.File {
	var opened []*workspace.File
	for _, path := range paths {
		if f := p.open(path); f != nil {
			opened = append(opened, f)
		}
	}
	return opened
}

// open returns the file at a path, whether or not it is one of the project's documents, or nil.
func (p *Project) open(path string) *workspace.File {
	if f := p.files[path]; f != nil {
		return f
	}
	return p.others.Get(path, func() *workspace.File {
		f, err := p.reader.Open(path)
		if err != nil {
			return nil
		}
		f.Name = p.rename(f.Name)
		return f
	})
}
