package krm

import (
	"fmt"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document/stream"
)

// item is one resource, as it was read.
type item struct {
	stream.Item // Written is nil in a JSON list
	index       int
}

// pointer is where the item stands in the list, or would if the stream were one.
func (i *item) pointer() string { return "/items/" + strconv.Itoa(i.index) }

func (i *item) name() string {
	kind := i.Value.Get("kind").Text()
	name := i.Value.Dig("metadata", "name").Text()
	if kind == "" || name == "" {
		return "item " + strconv.Itoa(i.index)
	}
	return fmt.Sprintf("%.80s/%.253s", kind, name)
}
