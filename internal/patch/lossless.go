package patch

import (
	"cmp"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// checkRepeats refuses a repeated key that the steps have used. A check would see only one of its values, so with a
// check it refuses any.
func (r *run) checkRepeats(text *yaml.Source, target document.Value) error {
	const reason = "a guard, an Assert or a schema would see only one of two values"
	source := yaml.SourceOf(r.Source)
	if !text.HasRepeats() && !source.HasRepeats() {
		return nil
	}
	inTarget, inSource := text.CheckLookups(), source.CheckLookups()
	if r.IsGuarded() || r.SourceSchema != nil || r.TargetSchema != nil || r.Kinds.SchemaFor(target, nil) != nil {
		inTarget, inSource = text.CheckNoRepeats(reason), source.CheckNoRepeats(reason)
	}
	return cmp.Or(fault.Under(targetPointer, inTarget), fault.Under("/source", inSource))
}

// checkWrittenInputs refuses a source or an environment that is to be returned as JSON, and would lose something.
func (r *run) checkWrittenInputs() error {
	if r.SharesSource {
		return nil // it stays in its text
	}
	return cmp.Or(r.checkFitsJSON("/source", r.result.Source), r.checkFitsJSON("/environment", r.result.Environment))
}

func (c *Call) checkFitsJSON(pointer string, result document.Value) error {
	if c.KeepsTags {
		return nil
	}
	return fault.Under(pointer, cmp.Or(edit.CheckFitsJSON(result), yaml.CheckWhole(result)))
}

// checkSelectable refuses a target that is picked, or is not, by a key that it repeats.
func (p *Patch) checkSelectable(target document.Value) error {
	text := yaml.SourceOf(target)
	if !text.HasRepeats() {
		return nil
	}
	text.ForgetLookups()
	for _, selector := range p.Selectors {
		selector.Fits(target)
	}
	return fault.Under(targetPointer, text.CheckLookups())
}
