package schema

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// LoadDir reads the CRDs and XRDs in the .yaml, .yml and .json files below dir. Resources of other kinds
// are passed over, so that a directory of manifests will do. An error names the file.
func LoadDir(dir string, limits *limit.Limits) (*Catalog, error) {
	l := loader{limits: limits, definedIn: map[groupKind]string{}}
	if err := l.loadDir(dir, nil); err != nil {
		return nil, err
	}
	return NewCatalog(l.schemas...), nil
}

type loader struct {
	limits    *limit.Limits
	schemas   []*Schema
	definedIn map[groupKind]string
}

// loadDir follows links and skips hidden names. A mounted ConfigMap shows each file as a link into a hidden directory.
func (l *loader) loadDir(dir string, parents []fs.FileInfo) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := l.loadEntry(filepath.Join(dir, entry.Name()), parents); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) loadEntry(name string, parents []fs.FileInfo) error {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return fmt.Errorf("%s: the link leads back to a directory that holds it", name)
	case info.IsDir():
		return l.loadDir(name, append(parents, info))
	case !info.Mode().IsRegular() || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
		return nil
	}
	if err := l.loadFile(name, info.Size()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (l *loader) loadFile(name string, size int64) error {
	if err := l.limits.CheckBody(size); err != nil {
		return err
	}
	text, err := os.ReadFile(filepath.Clean(name))
	if err != nil {
		return err
	}
	documents, _, err := yaml.Reader{Limits: l.limits}.All(string(text), document.Unknown)
	if err != nil {
		return err
	}
	for i, doc := range documents {
		if err := l.load(name, doc); err != nil {
			return fmt.Errorf("document %d: %w", i+1, err)
		}
	}
	return nil
}

func (l *loader) load(file string, doc document.Value) error {
	switch kind := doc.Get("kind").Str(); {
	case kind == CRDKind || kind == XRDKind:
		return l.compile(file, doc)
	case kind == "":
		return fault.Invalid("", "expected a %s or a %s, but this has no kind", CRDKind, XRDKind)
	case strings.HasSuffix(kind, "List"):
		for i, item := range doc.Get("items").Items() {
			if err := l.load(file, item); err != nil {
				return fault.Under("/items/"+strconv.Itoa(i), err)
			}
		}
	}
	return nil
}

func (l *loader) compile(file string, doc document.Value) error {
	s, err := Compile(limit.NewBudget(context.Background(), l.limits), doc)
	if err != nil {
		return err
	}
	for _, r := range s.Definition().Kinds {
		if earlier, defined := l.definedIn[groupKind{r.Group, r.Name}]; defined {
			return fault.Invalid("", "%s.%s is already defined in %s", r.Name, r.Group, earlier)
		}
		l.definedIn[groupKind{r.Group, r.Name}] = file
	}
	l.schemas = append(l.schemas, s)
	return nil
}
