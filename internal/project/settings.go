package project

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

const (
	settingsFile = "patchbay.yaml"
	ownGroup     = "patchbay.dev"
	ownVersion   = ownGroup + "/v1"
)

var settingsFields = []string{"apiVersion", "kind", "metadata", "exclude", "crds", "templateDirs", "ignore", "baseline"}

// Settings are what a project's patchbay.yaml gives, with its paths as from the working directory.
type Settings struct {
	Exclude, CRDs, TemplateDirs []string
	Ignore                      []fault.Code
	Baseline                    string
}

// ReadSettings reads the nearest patchbay.yaml at or above some paths. With none, the settings are empty.
func ReadSettings(r *workspace.Reader, paths ...string) (Settings, error) {
	bounds := files.BoundsOf(paths...)
	reader := r.Within(bounds)
	var found workspace.Document
	searched := map[string]bool{}
	for _, given := range paths {
		doc, err := findSettings(reader, files.FolderOf(given), searched)
		switch {
		case err != nil:
			return Settings{}, err
		case !doc.Exists():
		case found.Exists():
			return Settings{}, workspace.PathErrorf("both %s and %s apply; run the command once for each project", found.File.Name, doc.File.Name)
		default:
			found = doc
		}
	}
	if !found.Exists() {
		return Settings{}, nil
	}
	parser := settingsParser{doc: found, folder: filepath.Dir(found.File.Path), bounds: bounds}
	return parser.parse(), parser.err()
}

// findSettings passes over a file of that name that is something else, such as a spec or the server's manifests.
func findSettings(reader *workspace.Reader, folder string, searched map[string]bool) (workspace.Document, error) {
	for ; !searched[files.RealPath(folder)] && reader.Bounds().Check(folder) == nil; folder = filepath.Join(folder, "..") {
		searched[files.RealPath(folder)] = true
		file, err := reader.OpenIfThere(filepath.Join(folder, settingsFile))
		if err != nil {
			return workspace.Document{}, err
		}
		if file == nil {
			continue
		}
		doc, err := reader.ParseOne(file)
		if err != nil && strings.Contains(file.Decoded(), "Project") && strings.Contains(file.Decoded(), ownGroup) {
			return doc, err
		}
		if seemsSettings(doc.Value) {
			return doc, nil
		}
	}
	return workspace.Document{}, nil
}

func seemsSettings(v document.Value) bool {
	return KindOf(v) == GroupKind{Group: ownGroup, Kind: "Project"} || slices.ContainsFunc(settingsFields[3:], func(field string) bool { return v.Get(field).Exists() })
}

type settingsParser struct {
	doc    workspace.Document
	folder string
	bounds *files.Bounds
	faults fault.List
}

func (p *settingsParser) refuse(pointer, format string, args ...any) {
	refusal := fault.Invalid(pointer, format, args...)
	refusal.Faults[0].Line = p.doc.Locate(pointer).Line
	p.faults.Add(refusal)
}

func (p *settingsParser) err() error {
	if err := p.faults.Err(); err != nil {
		return &workspace.FileError{Name: p.doc.File.Name, Cause: err}
	}
	return nil
}

func (p *settingsParser) parse() Settings {
	if apiVersion, kind := object.TypeOf(p.doc.Value); apiVersion != ownVersion || kind != "Project" {
		p.refuse("", "expected apiVersion: %s and kind: Project", ownVersion)
	}
	for key := range p.doc.Keys() {
		if !slices.Contains(settingsFields, key) {
			hint := cmp.Or(spelling.Hint(key, slices.Values(settingsFields)), "; the fields are "+strings.Join(settingsFields[3:], ", "))
			p.refuse(document.Keys(key).Pointer(), "unknown field %.80q%s", key, hint)
		}
	}
	var s Settings
	p.each("exclude", func(_, glob string) { s.Exclude = append(s.Exclude, glob, p.fromHere(glob)) })
	p.each("crds", func(pointer, name string) { s.CRDs = append(s.CRDs, files.AllBelow(p.path(pointer, name))) })
	p.each("templateDirs", func(pointer, mount string) {
		at, folder := files.SplitMount(mount)
		s.TemplateDirs = append(s.TemplateDirs, at+"="+p.path(pointer, folder))
	})
	p.each("ignore", func(pointer, code string) {
		if err := CheckCode(fault.Code(code)); err != nil {
			p.refuse(pointer, "%v", err)
		}
		s.Ignore = append(s.Ignore, fault.Code(code))
	})
	if baseline := p.doc.Get("baseline"); baseline.Str() != "" {
		s.Baseline = p.path("/baseline", baseline.Str())
	} else if baseline.IsSet() {
		p.refuse("/baseline", "baseline must be the name of a file")
	}
	return s
}

func (p *settingsParser) each(field string, take func(pointer, text string)) {
	list := p.doc.Get(field)
	if list.IsSet() && list.Kind() != document.Array {
		p.refuse("/"+field, "%s must be a list, not %s", field, list.Kind())
	}
	for i, item := range list.Items() {
		pointer := "/" + field + "/" + strconv.Itoa(i)
		if item.Str() == "" {
			p.refuse(pointer, "each item of %s must be a string that is not empty", field)
			continue
		}
		take(pointer, item.Str())
	}
}

func (p *settingsParser) path(pointer, name string) string {
	name = files.From(p.folder, name)
	if err := p.bounds.Check(name); err != nil {
		p.refuse(pointer, "%v", err)
	}
	if name == "-" { // which would be standard input
		return "./-"
	}
	return name
}

// fromHere returns what is left of a glob in a working directory that is below the file.
func (p *settingsParser) fromHere(glob string) string {
	home := workspace.LocationOf(p.folder)
	here := workspace.LocationOf(".")
	rest := path.Clean(glob)
	for _, name := range here[min(len(home), len(here)):] {
		first, after, _ := strings.Cut(rest, "/")
		if matches, _ := path.Match(first, name); !matches || after == "" || first == "**" {
			return glob
		}
		rest = after
	}
	return rest
}
