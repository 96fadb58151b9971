package patch

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// RunOnValue patches a target that came as a value, or {} if it is Absent. A List stands for its items only under
// a selector or a Spec, or if it came from a file.
func (p *Patch) RunOnValue(call Call, target document.Value) (*Result, error) {
	target = target.Or(emptyObject)
	selects := len(p.Selectors) > 0
	opens := (selects || p.IsSpec || call.FromFile) && !p.WholeLists && stream.IsList(target)
	if opens {
		if err := call.Budget.Reserve(countTargets(target) * limit.BytesPerTarget); err != nil {
			return nil, err
		}
	}
	items := stream.Targets([]document.Value{target}, opens)
	targets := Targets{Items: items, isValue: !opens && !call.FromFile}
	if selects || opens {
		targets.Pointer = func(index int) string { return targetPointer + items[index].Path.Pointer() }
	}
	values, result, err := p.Run(call, targets)
	if err != nil {
		return nil, targets.nameFailedTarget(err)
	}
	patched := document.NewDraft(target)
	for i, item := range items {
		patched.Set(item.Path, values[i])
	}
	result.Original = target
	result.Target = patched.Value()
	return result, call.checkFitsJSON(targetPointer, result.Target)
}

// countTargets counts the items of a List, and those of each List among them.
func countTargets(doc document.Value) int {
	count := 1
	if stream.IsList(doc) {
		for _, item := range doc.Get("items").Items() {
			count += countTargets(item)
		}
	}
	return count
}
