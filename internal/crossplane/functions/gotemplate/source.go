package gotemplate

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"sort"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

const separator = "\n---\n"

// part is one of the texts that are joined into the template.
type part struct {
	text    string
	pointer string
	file    string // set if the text is a file's

	firstLine, lines int // in the whole template
}

// program is a template, with the parts that it was joined from.
type program struct {
	template *runner.Template
	parts    []part
	// judgesReadiness says that the template may give a resource the annotation for that.
	judgesReadiness bool
}

func newProgram(budget *limit.Budget, parts []part, syntax runner.Syntax) (*program, error) {
	texts := make([]string, len(parts))
	line := 1
	for i := range parts {
		texts[i] = parts[i].text
		parts[i].firstLine = line
		parts[i].lines = strings.Count(strings.TrimSuffix(texts[i], "\n"), "\n") + 1
		line += strings.Count(texts[i], "\n") + strings.Count(separator, "\n")
	}
	text := strings.Join(texts, separator)
	template, err := runner.Parse(budget, text, syntax)
	p := &program{template: template, parts: parts, judgesReadiness: strings.Contains(text, readyAnnotation)}
	return p, p.locate(err)
}

// find returns the part that holds a line of the whole template, and the line in that part.
func (p *program) find(line int) (part, int) {
	i := sort.Search(len(p.parts)-1, func(i int) bool { return p.parts[i+1].firstLine > line })
	if i > 0 && p.parts[i].text == "" { // as after the last file, where the parser finds that an end is missing
		i--
	}
	found := p.parts[i]
	return found, min(max(line-found.firstLine+1, 0), found.lines)
}

// place moves a fault from a line of the whole template to the text that the author wrote.
func (p *program) place(f *fault.Fault) {
	found, line := p.find(f.Line)
	f.Pointer = found.pointer
	f.Line = line
	f.Column = 0
	if line > 0 {
		f.File = found.file
	}
}

// placed returns a diagnostic at a line of the whole template, or about all of it if the line is 0.
func (p *program) placed(line int, diagnostic fault.Diagnostic) fault.Diagnostic {
	diagnostic.Line = line
	p.place(&diagnostic.Fault)
	return diagnostic
}

func (p *program) locate(err error) error { return fault.Rewrite(err, p.place) }

func inlineParts(in *input, pointer string) ([]part, error) {
	if in.Inline.Template != "" {
		return []part{{text: in.Inline.Template, pointer: pointer + "/inline/template"}}, nil
	}
	if len(in.Inline.Templates) == 0 {
		return nil, fault.Invalid(pointer+"/inline", "needs a template or templates when the source is Inline")
	}
	parts := make([]part, len(in.Inline.Templates))
	for i, text := range in.Inline.Templates {
		parts[i] = part{text: text, pointer: pointer + "/inline/templates/" + strconv.Itoa(i)}
	}
	return parts, nil
}

// withoutFolder is a step whose templates are out of reach. Its Composition is sound, so it fails only when it runs.
type withoutFolder struct {
	pointer string
	dirPath string
}

// Run says how to give the folder.
func (w withoutFolder) Run(*pipeline.Call, *pipeline.Request) (*pipeline.Response, error) {
	return nil, fault.Invalid(w.pointer+"/source",
		"FileSystem reads a folder, which a server never does; on the command line, add --template-dir %.200s=FOLDER", w.dirPath)
}

// fileParts reads the files below a folder. The user's folder stands for the root of the function's container.
func fileParts(source pipeline.Source, dirPath string) ([]part, error) {
	pointer := source.Pointer + "/fileSystem/dirPath"
	root := cmp.Or(strings.TrimPrefix(path.Clean("/"+dirPath), "/"), ".")
	var parts []part
	err := fs.WalkDir(source.Files, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := strings.HasPrefix(path.Base(name), ".")
		if entry.IsDir() && hidden {
			return fs.SkipDir
		}
		if entry.IsDir() || hidden {
			return nil
		}
		text, err := readFile(source, name)
		parts = append(parts, part{text: text, pointer: pointer, file: hostPath(source.Files, name)})
		return err
	})
	if problem, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fault.Invalid(pointer, "cannot read the template %.200s: %v; name its folder with --template-dir %.200s=FOLDER",
			problem.Path, problem.Err, dirPath)
	}
	// The real function puts a separator after the last file too.
	return append(parts, part{pointer: pointer}), fault.Under(pointer, err)
}

// hostPath returns the path by which the user knows a file of the function's container.
func hostPath(files fs.FS, name string) string {
	if mounts, ok := files.(interface{ HostPath(string) string }); ok {
		return mounts.HostPath(name)
	}
	return name
}

func readFile(source pipeline.Source, name string) (string, error) {
	info, err := fs.Stat(source.Files, name)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", &fs.PathError{Path: name, Err: errors.New("it is not a regular file")}
	}
	if err := source.Budget.CheckBody(info.Size()); err != nil {
		return "", err
	}
	if err := source.Budget.Keep(int(info.Size())); err != nil {
		return "", err
	}
	content, err := fs.ReadFile(source.Files, name)
	return string(content), err
}

// programFor returns the compiled template, or parses the one that the environment holds.
func (f *function) programFor(budget *limit.Budget, request *pipeline.Request) (*program, error) {
	if f.program != nil {
		return f.program, nil
	}
	pointer := f.pointer + "/environment/key"
	environment := request.Context.Get(pipeline.EnvironmentKey)
	text := environment.Get(f.environmentKey)
	switch {
	case environment.Kind() != document.Object:
		return nil, pipeline.Fatal(pointer, "the template is to come from the environment, and the context holds none")
	case text.Kind() != document.String:
		return nil, pipeline.Fatal(pointer, "the template in the environment must be a string, and %.80q is %s", f.environmentKey, text.Kind())
	}
	p, err := newProgram(budget, []part{{text: text.Str(), pointer: pointer}}, f.syntax)
	if err == nil || fault.EndsRequest(err) {
		return p, err
	}
	// Here the text is part of a document, so the parser's quotes from it are a detail.
	syntaxError := fault.From(err).Faults[0]
	failed := pipeline.Fatal(pointer, "the template in the environment is not valid").WithDetail(syntaxError.Message)
	failed.Faults[0].Line = syntaxError.Line
	return nil, failed
}
