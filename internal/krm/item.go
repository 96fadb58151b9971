package krm

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// item is one resource, as it was read.
type item struct {
	index   int
	value   document.Value
	written *yaml.Node // nil in a JSON list
	// Where it stands in the text.
	document int
	path     document.Path
}

// pointer is where the item stands in the list, or would if the stream were one.
func (i *item) pointer() string { return "/items/" + strconv.Itoa(i.index) }

// resolve turns a pointer that starts with /target into one that starts at this item of the list.
func (i *item) resolve(pointer string) string {
	if below, found := strings.CutPrefix(pointer, "/target"); found {
		return i.pointer() + below
	}
	return pointer
}

func (i *item) name() string {
	kind := i.value.Get("kind").Text()
	name := i.value.Dig("metadata", "name").Text()
	if kind == "" || name == "" {
		return "item " + strconv.Itoa(i.index)
	}
	return fmt.Sprintf("%.80s/%.253s", kind, name)
}

// encrypted is the warning for an item that was to be changed.
func (i *item) encrypted() Result {
	warning := fault.Warning(fault.Encrypted, i.pointer(),
		"SOPS has encrypted this document, and a change would break its checksum, so it was left alone")
	return Result{Diagnostic: warning, item: i}
}
