package apply

import (
	"fmt"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Each path repeats the keys above it, so all of them can be far larger than the object.
const maxConflictBytes = int(limit.MiB)

// conflict is the fields of one manager that an apply would change.
type conflict struct {
	manager string
	fields  *fieldpath.Set
}

// conflictError returns nil if there are no conflicts.
func conflictError(conflicts []conflict) error {
	refusal, room := &fault.Error{Code: fault.Conflict}, maxConflictBytes
	for _, c := range conflicts {
		c.fields.Iterate(func(path fieldpath.Path) {
			refusal.Omitted++
			if room > 0 {
				found := fault.FieldConflict{Manager: c.manager, Path: path.String()}
				refusal.Conflicts, room = append(refusal.Conflicts, found), room-len(found.Manager)-len(found.Path)
			}
		})
	}
	if len(refusal.Conflicts) == 0 {
		return nil
	}
	for _, c := range refusal.Conflicts[:min(len(refusal.Conflicts), fault.MaxFaults)] {
		refusal.Faults = append(refusal.Faults, fault.Fault{
			Message: fmt.Sprintf("%s is owned by %q: leave it out, apply the same value, or set force", c.Path, c.Manager),
		})
	}
	refusal.Omitted -= len(refusal.Faults)
	return refusal
}
