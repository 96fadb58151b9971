package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// unseenCode is what decides a Composition's result, and is not run from the version's own files.
type unseenCode struct {
	digest digest
	why    string // a change to it cannot be compared
}

// languages are the functions that run a program, and how the names of such programs end.
var languages = map[string]string{"kcl": ".k", "python": ".py", "cue": ".cue", "pkl": ".pkl", "starlark": ".star", "hcl": ".hcl"}

// unseenCodeOf returns that of each step that has any, by the function's name.
func (v *Version) unseenCodeOf(composition workspace.Document) map[string]unseenCode {
	functions := v.functionsFor(composition)
	found := map[string]unseenCode{}
	for _, step := range composition.Dig("spec", "pipeline").Items() {
		name := step.Dig("functionRef", "name").Str()
		switch folder, isWanted := v.TemplateFolder(step); {
		case folder != "":
		case isWanted:
			found[name] = unseenCode{digest: v.looseFiles("templates", v.mayBeTemplate),
				why: "a template has changed that it may take from a folder; name that with --template-dir"}
		case !service.IsBuiltIn(step, functions):
			found[name] = unseenCode{digest: found[name].digest + v.codeOfFunction(step, functions),
				why: "the files or the package of " + name + " have changed, and both versions would call the same function"}
		}
	}
	return found
}

// codeOfFunction stands for the package of an outside function, and for the files that seem to be its source.
func (v *Version) codeOfFunction(step document.Value, functions []document.Value) digest {
	name := step.Dig("functionRef", "name").Str()
	if folder := v.EmbeddedFolder(name); folder != "" {
		return v.essenceOf(slices.DeleteFunc(slices.Clone(v.FilesBelow(folder)), isNoSource))
	}
	var sum digest
	for _, function := range functions {
		if object.Name(function) == name {
			sum = exactly(function.Dig("spec", "package"))
		}
	}
	names := []string{name, pipeline.PackageNames(functions).Get(name).Str()}
	sum += v.looseFiles("function "+strings.Join(names, " "), func(path string) bool {
		return !isNoSource(path) && !files.HoldsDocuments(path) && v.isInFolderOf(names, path)
	})
	holdsProgram := strings.Contains(step.Get("input").String(), `\n`)
	for _, word := range strings.Split(strings.Join(names, "-"), "-") {
		if ending := languages[word]; ending != "" && !holdsProgram {
			return sum + v.looseFiles(ending, func(path string) bool { return filepath.Ext(path) == ending })
		}
	}
	return sum
}

// isInFolderOf reports whether a file is in a folder that has one of a function's names, or describes its package.
func (v *Version) isInFolderOf(names []string, path string) bool {
	location := workspace.LocationOf(path)
	if slices.ContainsFunc(v.within(location), func(folder string) bool { return slices.Contains(names, folder) }) {
		return true
	}
	return slices.ContainsFunc(v.FunctionPackages, func(meta workspace.Document) bool {
		folder := strings.TrimSuffix(meta.File.Location.Folder(), "/package")
		return slices.Contains(names, object.Name(meta.Value)) && strings.HasPrefix(location.Folder()+"/", folder+"/")
	})
}

// isNoSource knows notes, and what a build leaves behind.
func isNoSource(path string) bool {
	isBuilt := func(name string) bool { return name == "node_modules" || name == "__pycache__" || name == "venv" }
	return filepath.Ext(path) == ".md" || slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), isBuilt)
}

func (v *Version) mayBeTemplate(path string) bool {
	inChart := func(chart string) bool {
		return strings.HasPrefix(path, filepath.Join(chart, "templates")+string(filepath.Separator))
	}
	if slices.ContainsFunc(v.ChartFolders, inChart) {
		return false
	}
	if project.IsTemplate(path) {
		return true
	}
	return files.HoldsDocuments(path) && slices.ContainsFunc(v.OpenAll([]string{path}), func(f *workspace.File) bool {
		namesResource := strings.Contains(f.Text, "fn.crossplane.io/composition-resource-name") || strings.Contains(f.Text, "setResourceNameAnnotation")
		return (namesResource || strings.Contains(f.Text, "{{")) && !strings.Contains(f.Text, "compositeTypeRef")
	})
}

// looseFiles stands for the files of one sort, wherever in the version they are.
func (v *Version) looseFiles(sort string, isWanted func(path string) bool) digest {
	return v.loose.Get(sort, func() digest {
		return v.essenceOf(slices.DeleteFunc(slices.Clone(v.FilesBelow(v.folder)), func(path string) bool { return !isWanted(path) }))
	})
}

func (v *Version) essenceOf(paths []string) digest {
	isIgnored := func(path string) bool {
		return len(v.ignored) > 0 && slices.ContainsFunc(v.ignored, isIn(files.Locate(path)))
	}
	return essenceOfFiles(v.OpenAll(slices.DeleteFunc(paths, isIgnored)))
}

func essenceOfFiles(all []*workspace.File) digest {
	var sum digest
	for _, f := range all {
		sum += essenceOfFile(f)
	}
	return sum
}

// hasUnseenCode reports whether any file of the version may decide a result.
func (v *Version) hasUnseenCode() bool {
	return slices.ContainsFunc(v.Compositions, func(composition workspace.Document) bool { return len(v.unseenCodeOf(composition)) > 0 })
}
