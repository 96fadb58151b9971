package reconcile

import (
	"fmt"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// refusal is one reason why a cluster would not store an object. It quotes no value.
type refusal struct {
	path   document.Path
	reason string // goes on from the path
}

type refusals []refusal

func (list *refusals) add(path document.Path, format string, args ...any) {
	if len(*list) < fault.MaxFaults {
		*list = append(*list, refusal{path: path, reason: fmt.Sprintf(format, args...)})
	}
}

// addTo adds the refusals to some faults, but for those about a field that has one already.
func (list *refusals) addTo(faults []fault.Fault, obj document.Value, originOf originFinder) []fault.Fault {
	for _, refused := range *list {
		added := refused.asFault(obj, originOf)
		if !slices.ContainsFunc(faults, func(f fault.Fault) bool { return f.Pointer == added.Pointer }) {
			faults = append(faults, added)
		}
	}
	return faults
}

func (r refusal) asFault(obj document.Value, originOf originFinder) fault.Fault {
	if len(r.path) == 0 {
		return fault.Fault{Message: "the object " + r.reason}
	}
	f := fault.Fault{Pointer: r.path.Pointer(), Message: r.path.String() + " " + r.reason}
	if writer := originOf(r.path).Pointer; writer != "" && obj.At(r.path).Exists() {
		f.Relate(fault.RelationWriter, writer)
	}
	return f
}

// NamingWriter ends the message of a violation with the step that set the field, if that is known.
func NamingWriter(f fault.Fault) fault.Fault {
	if writer := f.Find(fault.RelationWriter); writer != "" {
		f.Message += " (set at " + writer + ")"
	}
	return f
}
