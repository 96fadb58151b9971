package krm

import (
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/yamledit"
)

// item is one resource. Its node holds it if the list is YAML, and its value stays as it was read.
type item struct {
	index int
	value document.Value
	node  *yaml.Node
}

func (i *item) pointer() string { return "/items/" + strconv.Itoa(i.index) }

// resolve leads a pointer that starts with /target into the list.
func (i *item) resolve(pointer string) string {
	if below, found := strings.CutPrefix(pointer, "/target"); found {
		return i.pointer() + below
	}
	return pointer
}

func (i *item) name() string {
	kind, name := i.value.Get("kind").Text(), i.value.Dig("metadata", "name").Text()
	if kind == "" || name == "" {
		return "item " + strconv.Itoa(i.index)
	}
	return fmt.Sprintf("%.80s/%.253s", kind, name)
}

func (i *item) set(editor *yamledit.Editor, after document.Value) {
	if i.node == nil {
		i.value = after
		return
	}
	editor.Update(i.node, i.value, after)
}
