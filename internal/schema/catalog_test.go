package schema_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

func crdOf(kind string) string { return strings.Replace(thingCRD, "Thing", kind, 1) }

// blockCRD has its names after its schema.
func blockCRD(kind, moreSchema string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  versions:
  - schema:
      openAPIV3Schema:
        type: object

# between
` + moreSchema + `        description: |
          kind: Other
    name: v1
  group: example.org
  names:
    kind: ` + kind + "\n"
}

// loadFiles makes a directory and loads it. Content that starts with "-> " is a link.
func loadFiles(t *testing.T, files map[string]string) (*schema.Catalog, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if target, isLink := strings.CutPrefix(content, "-> "); isLink && err == nil {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return workspace.LoadCatalog(dir, documenttest.Budget().Limits)
}

func TestLoadDir(t *testing.T) {
	catalog, err := loadFiles(t, map[string]string{
		"stream.yaml":           crdOf("A") + "\n---\n{kind: Composition}\n---\n" + crdOf("B"),
		"deep/er/list.yml":      "{kind: List, items: [" + crdOf("C") + "]}",
		"one.json":              documenttest.Parse(t, crdOf("D")).String(),
		"..2026_01/mounted.yml": crdOf("E"),
		"..data":                "-> ..2026_01",
		"mounted.yml":           "-> ..data/mounted.yml",
		"block.yaml":            blockCRD("F", "") + "---\n" + strings.ReplaceAll(blockCRD("G", ""), "\n", "\r\n"),
		"anchor.yaml":           strings.Replace(blockCRD("*kind", "        title: &kind H\n"), "type: object", "type: object # note", 1),
		"README.md":             "{",
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []string{"A", "B", "C", "D", "E", "F", "G", "H"} {
		source, err := catalog.Find("example.org/v1", kind).Read(documenttest.Budget())
		if err != nil || !compile(t, source).Describes("example.org/v1", kind) {
			t.Errorf("%s is missing: %v", kind, err)
		}
	}
	if catalog.Find("other.org/v1", "A") != nil || (*schema.Catalog)(nil).Find("example.org/v1", "A") != nil {
		t.Error("found a kind that was not loaded")
	}
}

func TestLoadDirNamesABadFile(t *testing.T) {
	for phrase, files := range map[string]map[string]string{
		"bad.yaml: ": {"bad.yaml": "a: [", "good.yaml": thingCRD},
		"bad.yaml: document 2: /items/0/spec/group": {
			"bad.yaml": thingCRD + "\n---\n{kind: List, items: [" + strings.Replace(thingCRD, "group", "g", 1) + "]}",
		},
		"plain.json: document 1: expected a":                          {"plain.json": `{"type": "object"}`},
		"b.yaml: document 1: Thing.example.org is already defined in": {"a.yaml": thingCRD, "b.yaml": thingCRD},
		"gone.yaml: no such file":                                     {"gone.yaml": "-> nowhere"},
		"the link leads back":                                         {"a/again": "-> ."},
	} {
		if _, err := loadFiles(t, files); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want %q", err, phrase)
		}
	}
}
