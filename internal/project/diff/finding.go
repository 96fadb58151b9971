package diff

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// Finding returns the change as a baseline holds it. It is false for what could not be compared, since accepting
// that would accept any later change too.
func (c Change) Finding() (finding workspace.Located, isKnown bool) {
	finding.Code = fault.Code(c.Kind)
	finding.Message = fmt.Sprintf("%s with %s: %s %s %s -> %s %s", c.XR, c.Composition, c.Resource, c.Field, c.Before.Redacted(), c.After.Redacted(), c.Remark)
	return finding, c.Kind != Unchecked
}
