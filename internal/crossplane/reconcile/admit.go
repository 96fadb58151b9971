package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/spelling"
)

// admit returns a claim or an XR as an API server that has the XRD would store it.
func (r *reconcile) admit(object document.Value, pointer string) (document.Value, error) {
	if r.Definition == nil {
		return object, nil
	}
	object, err := r.Definition.WithDefaults(r.budget.Limits, r.pruneSent(object, pointer))
	if err != nil {
		return object, fault.Under(pointer, err)
	}
	violations, err := r.violations(r.Definition, object, func(document.Path) string { return "" })
	if err != nil || len(violations) == 0 {
		return object, err
	}
	return object, fault.Under(pointer, &fault.Error{Code: fault.SchemaViolation, Faults: violations})
}

func (r *reconcile) pruneSent(object document.Value, pointer string) document.Value {
	return r.prune(r.Definition, object, "the XRD", func(path document.Path) string { return pointer + path.Pointer() })
}

// violations says how an object breaks its schema. writerOf gives the pointer of what set a field, or "".
func (r *reconcile) violations(s *schema.Schema, object document.Value, writerOf func(document.Path) string) ([]fault.Fault, error) {
	report, err := s.Check(r.budget, object)
	faults := make([]fault.Fault, len(report.Violations))
	for i, v := range report.Violations {
		faults[i] = fault.Fault{Pointer: v.Path.Pointer(), Message: v.Path.String() + " " + v.Message, Detail: v.Detail}
		if len(v.Path) == 0 {
			faults[i].Message = "the object " + v.Message
		} else if writer := writerOf(v.Path); writer != "" && object.At(v.Path).Exists() {
			faults[i].Relate(fault.RelationWriter, writer)
		}
	}
	return faults, err
}

// NamingWriter ends the message of a violation with the step that set the field, if that is known.
func NamingWriter(f fault.Fault) fault.Fault {
	if writer := f.Find(fault.RelationWriter); writer != "" {
		f.Message += " (set at " + writer + ")"
	}
	return f
}

// prune drops the fields that a schema does not declare, as a cluster does, and warns of the first few.
func (r *reconcile) prune(s *schema.Schema, object document.Value, schemaName string, pointerOf func(document.Path) string) document.Value {
	dropped := 0
	return s.Prune(object, func(path document.Path, parent *schema.Shape) {
		if dropped++; dropped <= fault.MaxFaults {
			hint := spelling.Hint(path[len(path)-1].Key, slices.Values(parent.Keys()))
			r.warn(fault.UnknownField, pointerOf(path), "%s does not declare %.200s, so a cluster drops it%s", schemaName, path, hint)
		}
	})
}
