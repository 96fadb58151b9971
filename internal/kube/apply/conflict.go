package apply

import (
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/fieldset"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Each path repeats the keys above it, so all of them can be far larger than the object.
const maxConflictBytes = int(limit.MiB)

// conflict is the fields of one manager that an apply would change.
type conflict struct {
	manager string
	fields  fieldset.Set
}

// conflictError returns nil if there are no conflicts.
func conflictError(conflicts []conflict) error {
	refusal := &fault.Error{Code: fault.Conflict}
	room := maxConflictBytes
	for _, c := range conflicts {
		for path := range c.fields.Paths() {
			refusal.Omitted++
			if room > 0 {
				found := fault.FieldConflict{Manager: c.manager, Path: path.String(), PathWithoutValues: path.WithoutValues()}
				refusal.Conflicts = append(refusal.Conflicts, found)
				room -= len(found.Manager) + len(found.Path)
			}
		}
	}
	if len(refusal.Conflicts) == 0 {
		return nil
	}
	for _, c := range refusal.Conflicts[:min(len(refusal.Conflicts), fault.MaxFaults)] {
		f := fault.At("", "%s is owned by %q: leave it out, apply the same value, or set force", c.PathWithoutValues, c.Manager)
		if c.Path != c.PathWithoutValues {
			f.Detail = "the field is " + c.Path
		}
		refusal.Faults = append(refusal.Faults, f)
	}
	refusal.Omitted -= len(refusal.Faults)
	return refusal
}
