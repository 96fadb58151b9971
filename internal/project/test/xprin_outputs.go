package test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/project/preview"
)

// xprinOutputs are the files that a test leaves for its hooks and for later tests, under the names that templates use.
type xprinOutputs struct {
	XR, Render, Validate, Assertions string
	RenderCount                      int
	Rendered                         map[string]string // by Kind/name
}

func (t *xprinTest) writeOutputs(objects []document.Value, validation, assertions []Finding) error {
	folder, firstErr := t.newFolder()
	if firstErr != nil {
		return firstErr
	}
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		firstErr = cmp.Or(firstErr, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	writeObject := func(name string, obj document.Value) string {
		text, err := t.objectText(obj)
		firstErr = cmp.Or(firstErr, err)
		return write(name, text)
	}
	stream, err := t.print(objects)
	t.outputs = &xprinOutputs{
		XR:          writeObject("xr.yaml", objects[0]),
		Render:      write("rendered.yaml", stream),
		Validate:    write("validate.txt", asText(validation)),
		Assertions:  write("assertions.txt", asText(assertions)),
		RenderCount: len(objects),
		Rendered:    map[string]string{},
	}
	for i, obj := range objects {
		t.outputs.Rendered[xprinName(obj)] = writeObject(fmt.Sprintf("rendered-%d.yaml", i), obj)
	}
	return cmp.Or(err, firstErr)
}

func (t *xprinTest) print(objects []document.Value) (string, error) {
	return preview.YAML(t.runner.Service.Limits(), objects)
}

// objectText prints one object as xprin saves it.
func (t *xprinTest) objectText(obj document.Value) (string, error) {
	text, err := t.print([]document.Value{obj})
	return strings.TrimPrefix(text, "---\n"), err
}

func xprinName(obj document.Value) string { return object.Kind(obj) + "/" + object.Name(obj) }
