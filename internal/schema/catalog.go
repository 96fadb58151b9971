package schema

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/skim"
)

// Catalog finds a CRD or XRD by the kind that it defines. One provider has thousands, so it holds them as text, for
// its user to compile those that are asked for. Goroutines may share it.
type Catalog struct {
	entries map[groupKind]*skim.Entry
}

type groupKind struct{ group, kind string }

// Find returns the definition of a group and kind, or nil. It may lack the version, which its Check then reports.
func (c *Catalog) Find(apiVersion, kind string) *skim.Entry {
	if c == nil {
		return nil
	}
	group, _, _ := strings.Cut(apiVersion, "/")
	return c.entries[groupKind{group, kind}]
}

// IsEmpty reports whether the catalog defines no kind.
func (c *Catalog) IsEmpty() bool { return len(c.entries) == 0 }

// KindsIn returns the kinds that the catalog has in a group, sorted.
func (c *Catalog) KindsIn(group string) []string {
	if c == nil {
		return nil
	}
	var kinds []string
	for key := range c.entries {
		if key.group == group {
			kinds = append(kinds, key.kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}

// LoadCatalog reads the CRDs and XRDs in some files. Resources of other kinds are passed over, so that a directory
// of manifests will do. An error names the file.
func LoadCatalog(names []string, limits *limit.Limits) (*Catalog, error) {
	entries := make([][]*skim.Entry, len(names))
	failures := make([]error, len(names))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		workers.Go(func() error {
			entries[i], failures[i] = skimFile(name, limits)
			return nil
		})
	}
	_ = workers.Wait() // the failures are kept in the order of the files

	c := &Catalog{entries: map[groupKind]*skim.Entry{}}
	for i, name := range names {
		if failures[i] != nil {
			return nil, fmt.Errorf("%s: %w", name, failures[i])
		}
		for _, entry := range entries[i] {
			if err := c.add(entry); err != nil {
				return nil, entry.Blame(err)
			}
		}
	}
	return c, nil
}

func skimFile(name string, limits *limit.Limits) ([]*skim.Entry, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if err := limits.CheckBody(info.Size()); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Clean(name))
	if err != nil {
		return nil, err
	}
	return skim.File(limits, name, string(text), document.Unknown)
}

func (c *Catalog) add(entry *skim.Entry) error {
	switch entry.Header.Get("kind").Str() {
	case CRDKind, XRDKind:
	case "":
		return fault.Invalid("", "expected a %s or a %s, but this has no kind", CRDKind, XRDKind)
	default:
		return nil
	}
	spec := entry.Header.Get("spec")
	group := spec.Get("group").Str()
	if group == "" {
		return fault.Invalid("/spec/group", "spec.group must be a string that is not empty")
	}
	if spec.Dig("names", "kind").Str() == "" {
		return fault.Invalid("/spec/names/kind", "spec.names.kind must be a string that is not empty")
	}
	for _, names := range []string{"names", "claimNames"} {
		defined := groupKind{group, spec.Dig(names, "kind").Str()}
		if earlier := c.entries[defined]; earlier != nil {
			return fault.Invalid("", "%s.%s is already defined in %s", defined.kind, group, earlier.FileName)
		}
		if defined.kind != "" {
			c.entries[defined] = entry
		}
	}
	return nil
}
