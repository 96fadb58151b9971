package krm

import (
	"fmt"
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
)

// item is one resource, as it was read.
type item struct {
	stream.Item // Written is nil in a JSON list
	index       int
	pointer     string         // where it stands in the list, or would if the stream were one
	annotated   document.Value // what has the orchestrator's annotations: the item, or a List around it
}

func (in *input) addItem(found stream.Item) {
	index := len(in.items)
	in.items = append(in.items, &item{Item: found, index: index, pointer: "/items/" + strconv.Itoa(index), annotated: found.Value})
}

// openLists lets each List stand for its items, as it does in a plain stream. kpt sends a file that holds one as one item.
func (in *input) openLists() {
	sent := in.items
	in.items = make([]*item, 0, len(sent))
	for _, outer := range sent {
		if !stream.IsList(outer.Value) {
			outer.index = len(in.items)
			in.items = append(in.items, outer)
			continue
		}
		for _, inner := range outer.AppendTo(nil, true) {
			pointer := outer.pointer + inner.Path[len(outer.Path):].Pointer()
			in.items = append(in.items, &item{Item: inner, index: len(in.items), pointer: pointer, annotated: outer.Value})
		}
	}
}

func (i *item) name() string {
	kind := i.Value.Get("kind").Text()
	name := i.Value.Dig("metadata", "name").Text()
	if kind == "" || name == "" {
		return "item " + strconv.Itoa(i.index)
	}
	return fmt.Sprintf("%.80s/%.253s", kind, name)
}
