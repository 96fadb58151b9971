package project

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// loadedFile is the outcome of reading one file of a project.
type loadedFile struct {
	file      *workspace.File
	named     bool // on the command line, and not found in a folder
	documents []workspace.Document
	err       error
}

// Load reads the files at some paths as one project. A file that does not parse is listed in the project, and
// only a path that cannot be read is an error.
func Load(r *workspace.Reader, paths ...string) (*Project, error) {
	found, err := r.Find(paths...)
	if err != nil {
		return nil, err
	}
	loaded := workspace.Map(r.Progress, "reading", distinct(found.Files), func(name string) loadedFile {
		return loadFile(r, name, slices.Contains(paths, name))
	})

	p := New(r, paths...)
	fragments := findFragments(loaded)
	for _, f := range loaded {
		if f.err == nil && (f.named || !fragments.has(f.file)) {
			p.addFile(f)
		}
	}
	for _, f := range loaded {
		broken, isBroken := errors.AsType[*workspace.FileError](f.err)
		switch {
		case f.err == nil:
		case !isBroken:
			return nil, f.err
		case f.named || f.file != nil && !fragments.has(f.file) && p.seemsPartOfProject(f.file):
			p.Broken = append(p.Broken, broken)
		default:
			p.Unread = append(p.Unread, broken)
		}
	}
	p.findMisnamed()
	p.findEmbedded()
	if r.Leniency != nil {
		p.Tolerated = slices.DeleteFunc(r.Leniency.Warnings(), func(warning workspace.Located) bool {
			f := p.files[warning.Place.File]
			return f == nil || !p.seemsPartOfProject(f)
		})
		slices.SortFunc(p.Tolerated, func(a, b workspace.Located) int { return strings.Compare(a.Place.File, b.Place.File) })
	}
	return p, nil
}

// distinct drops the files that an earlier path has led to. Standard input stays, so that its second use is refused.
func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		key := strings.Join(workspace.LocationOf(name), "/")
		repeated := seen[key] && name != "-"
		seen[key] = true
		return repeated
	})
}

func loadFile(r *workspace.Reader, name string, named bool) loadedFile {
	loaded := loadedFile{named: named}
	loaded.file, loaded.err = r.Open(name)
	if loaded.err != nil || isXprinSuite(name) {
		return loaded
	}
	documents, err := r.ParseAll(loaded.file)
	loaded.err = err
	for _, doc := range documents {
		loaded.documents = append(loaded.documents, itemsOf(doc.Frozen())...)
	}
	return loaded
}

// itemsOf flattens a List. An array is a spec, and stays whole.
func itemsOf(doc workspace.Document) []workspace.Document {
	switch {
	case doc.Kind() == document.Array:
		return []workspace.Document{doc}
	case !doc.Get("kind").Exists() && RoleOf(doc.Get("items").Item(0)) == Test:
		return doc.Field("items").Flatten() // as Upbound's generators print tests
	default:
		return doc.Flatten()
	}
}

// isXprinSuite goes by the name, as xprin does. Such a file is YAML only once its {{ }} are set aside.
func isXprinSuite(name string) bool {
	base := filepath.Base(name)
	return base == "xprin.yaml" || strings.HasSuffix(base, "_xprin.yaml")
}

var (
	projectWords = regexp.MustCompile(`\b(apiextensions\.(crossplane|k8s)\.io|patchbay\.dev|compositeTypeRef|CompositionTest|(from|to)FieldPath)\b`)
	kindLine     = regexp.MustCompile(`\bkind"?\s*:\s*["']?(\w+)`)
)

// seemsPartOfProject reports whether a file that does not parse seems meant for the project, and so must not be passed over.
func (p *Project) seemsPartOfProject(f *workspace.File) bool {
	text := f.Decoded()
	if projectWords.MatchString(text) {
		return true
	}
	for _, match := range kindLine.FindAllStringSubmatch(text, -1) {
		isNamed := func(k GroupKind) bool { return k.Kind == match[1] }
		if slices.ContainsFunc(p.xrds.keys, isNamed) || slices.ContainsFunc(p.compositions.keys, isNamed) {
			return true
		}
	}
	return false
}
