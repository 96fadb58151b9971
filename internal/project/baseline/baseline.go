// Package baseline keeps the findings that a project has accepted for now, so that only new ones fail it.
package baseline

import (
	"cmp"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

const (
	apiVersion = "patchbay.dev/v1"
	kind       = "Baseline"
)

// key is a finding without its line. Its file is named from the baseline's folder.
type key struct{ command, file, code, message string }

// Baseline is one command's view of a baseline file, which the commands may share.
type Baseline struct {
	name, command string
	file          *workspace.File   // nil if there is none yet
	lines         map[key]int       // on how many lines each finding is accepted
	names         map[string]string // what fromFolder has worked out
}

// Open reads a baseline. One that is about to be updated need not exist.
func Open(reader *workspace.Reader, name, command string, updating bool) (*Baseline, error) {
	if err := files.CheckGiven(name); err != nil {
		return nil, workspace.Unreadable(name, err)
	}
	file, err := reader.OpenIfThere(name)
	if err == nil && file == nil && !updating {
		err = workspace.PathErrorf("there is no baseline %s; --update-baseline writes it", name)
	}
	b := &Baseline{name: name, command: command, file: file, lines: map[key]int{}, names: map[string]string{"": ""}}
	if err != nil || file == nil {
		return b, err
	}
	documents, err := reader.ParseAll(file)
	for _, doc := range documents {
		if doc.Get("apiVersion").Str() != apiVersion || doc.Get("kind").Str() != kind {
			return nil, &workspace.FileError{Name: name, Cause: fault.Invalid("", "expected a %s of %s", kind, apiVersion)}
		}
		for _, entry := range doc.Get("findings").Items() {
			k := key{entry.Get("command").Str(), entry.Get("file").Str(), entry.Get("code").Str(), entry.Get("message").Str()}
			b.lines[k] += max(int(entry.Get("lines").Int()), 1)
		}
	}
	return b, err
}

// Accepts returns a test of whether the baseline has one of a run's findings. If one now stands on more lines than it
// did, there is no telling which is new, so none of them is accepted.
func (b *Baseline) Accepts(findings []workspace.Located) func(workspace.Located) bool {
	lines := b.count(findings)
	return func(finding workspace.Located) bool {
		k := b.keyOf(finding)
		return lines[k] <= b.lines[k]
	}
}

// count says on how many lines each finding stands.
func (b *Baseline) count(findings []workspace.Located) map[key]int {
	type occurrence struct {
		key
		line int
	}
	seen := map[occurrence]bool{}
	lines := map[key]int{}
	for _, finding := range findings {
		if at := (occurrence{b.keyOf(finding), finding.Place.Line}); !seen[at] {
			seen[at] = true
			lines[at.key]++
		}
	}
	return lines
}

func (b *Baseline) keyOf(finding workspace.Located) key {
	file := finding.Place.File
	if _, known := b.names[file]; !known {
		b.names[file] = b.fromFolder(file)
	}
	return key{b.command, b.names[file], string(finding.Code), withoutLines(finding.Text(true))}
}

func (b *Baseline) fromFolder(name string) string {
	folder, _ := filepath.Abs(filepath.Dir(b.name))
	path, _ := filepath.Abs(name)
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// A message may cite a line, and a file by its path from the working directory.
var citation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[^\s"(]*/)?([^\s/"(]+\.[a-zA-Z]+)(?::\d+)+|\b(line|column) \d+`)
})

func withoutLines(message string) string { return citation().ReplaceAllString(message, "$1$2") }

// Update puts some findings in the place of those that the command had at or below some paths, and writes the file.
func (b *Baseline) Update(findings []workspace.Located, paths []string) error {
	maps.DeleteFunc(b.lines, func(k key, _ int) bool { return k.command == b.command && !b.isElsewhere(k.file, paths) })
	maps.Copy(b.lines, b.count(findings))
	text := b.text()
	if b.file != nil && b.file.Text == text {
		return nil
	}
	return files.Replace([]files.Replacement{workspace.Replacing(b.name, b.file, text)})
}

// isElsewhere reports whether a file is still there, and is not one that a run on some paths looks at.
func (b *Baseline) isElsewhere(file string, paths []string) bool {
	name := filepath.Join(filepath.Dir(b.name), file)
	if _, err := os.Stat(name); err != nil || file == "" {
		return false
	}
	return !slices.ContainsFunc(paths, func(path string) bool { return files.Covers(path, name) })
}

func (b *Baseline) text() string {
	inOrder := func(a, b key) int {
		return cmp.Or(cmp.Compare(a.command, b.command), cmp.Compare(a.file, b.file), cmp.Compare(a.code, b.code), cmp.Compare(a.message, b.message))
	}
	var entries []document.Value
	for _, k := range slices.SortedFunc(maps.Keys(b.lines), inOrder) {
		entry := document.NewObject(document.TextField("command", k.command), document.TextField("file", k.file),
			document.TextField("code", k.code), document.TextField("message", k.message))
		if b.lines[k] > 1 {
			entry = entry.With("lines", document.NewInt(int64(b.lines[k])))
		}
		entries = append(entries, entry)
	}
	whole := document.NewObject(document.TextField("apiVersion", apiVersion), document.TextField("kind", kind),
		document.Field("findings", document.NewArray(entries...)))
	if strings.EqualFold(filepath.Ext(b.name), ".json") {
		return whole.String() + "\n"
	}
	text, _ := yaml.Append([]byte("# Written by --update-baseline.\n"), whole, math.MaxInt)
	return string(text)
}
