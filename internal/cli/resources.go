package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/service"
)

// readResources reads the resources in files and folders, whether they come as streams or as lists.
func (s *session) readResources(paths ...string) (resources []input, err error) {
	names, err := filesAt(paths)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		documents, err := s.readStream(name)
		if err != nil {
			return nil, err
		}
		for _, doc := range documents {
			resources = append(resources, doc.flatten()...)
		}
	}
	return resources, nil
}

// readDefinitions reads CRDs and XRDs, and passes over resources of other kinds, so that a folder of manifests will do.
func (s *session) readDefinitions(paths []string) (definitions []input, err error) {
	resources, err := s.readResources(paths...)
	for _, resource := range resources {
		if kind := resource.Get("kind").Str(); kind == schema.CRDKind || kind == schema.XRDKind {
			definitions = append(definitions, resource)
		}
	}
	if err == nil && len(paths) > 0 && len(definitions) == 0 {
		return nil, misusef("there is no CRD or XRD in %s", paths[0])
	}
	return definitions, err
}

// flatten returns the items of an array or a `kind: List`, or else the input itself.
func (in input) flatten() (items []input) {
	values, list := service.Flatten([]document.Value{in.Value}), in
	if len(values) == 1 && document.Identical(values[0], in.Value) {
		return []input{in}
	}
	if in.Kind() != document.Array {
		list = in.field("items")
	}
	for i, value := range values {
		items = append(items, input{Value: value, file: in.file, nth: in.nth, pointer: list.pointer + "/" + strconv.Itoa(i)})
	}
	return items
}

// filesAt replaces each folder by the YAML and JSON files directly in it.
func filesAt(paths []string) (names []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			names = append(names, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, unreadable(path, err)
		}
		if entries = slices.DeleteFunc(entries, isNoDocument); len(entries) == 0 {
			return nil, misusef("the folder %s holds no .yaml, .yml or .json file", path)
		}
		for _, entry := range entries {
			names = append(names, filepath.Join(path, entry.Name()))
		}
	}
	return names, nil
}

func isNoDocument(entry fs.DirEntry) bool {
	extension := strings.ToLower(filepath.Ext(entry.Name()))
	return entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !slices.Contains([]string{".yaml", ".yml", ".json"}, extension)
}
