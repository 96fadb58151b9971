package reconcile

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// admit returns a claim or an XR as an API server that has the XRD would store it. old is Absent for a new one.
func (r *reconcile) admit(old, obj document.Value, pointer string) (document.Value, error) {
	var refused refusals
	var faults []fault.Fault
	if r.Definition == nil {
		if len(object.Name(obj)) > longestName {
			refused.add(object.NamePath, "must be at most %d characters long", longestName)
		}
	} else {
		var err error
		obj, err = r.Definition.WithDefaults(r.budget.Limits, r.asStored(obj, pointer))
		if err == nil {
			faults, err = r.violations(r.Definition, old, obj, noOrigin)
		}
		if err != nil {
			return obj, fault.Under(pointer, err)
		}
		refused.checkMetadata(obj)
		refused.checkServed(obj, kindOf(r.Definition, obj))
		refused.checkDefined(obj, kindOf(r.Definition, obj))
	}
	faults = refused.addTo(faults, obj, noOrigin)
	if len(faults) == 0 {
		return obj, nil
	}
	for i, f := range faults {
		faults[i] = withoutSecretKey(f, r.Definition, obj)
	}
	return obj, fault.Under(pointer, &fault.Error{Code: fault.SchemaViolation, Faults: faults})
}

// asStored puts a claim or an XR of the request into its scope, and drops the fields that the XRD does not declare.
func (r *reconcile) asStored(obj document.Value, pointer string) document.Value {
	scoped := inScope(obj, kindOf(r.Definition, obj))
	if object.Namespace(obj) != "" && object.Namespace(scoped) == "" {
		r.trace.Diagnostics.Add(fault.Note(fault.Overridden, pointer+object.NamespacePath.Pointer(),
			"the XRD is of cluster scope, so a cluster drops metadata.namespace"))
	}
	return r.prune(r.Definition, scoped, "the XRD", func(path document.Path) pipeline.Origin {
		return pipeline.Origin{Pointer: pointer + path.Pointer()}
	})
}

// originFinder says what set a field of an object.
type originFinder func(document.Path) pipeline.Origin

func noOrigin(document.Path) pipeline.Origin { return pipeline.Origin{} }

// violations says how an object breaks its schema, as an update of old if that exists.
func (r *reconcile) violations(s *schema.Schema, old, obj document.Value, originOf originFinder) ([]fault.Fault, error) {
	report, err := s.CheckUpdate(r.budget, old, obj)
	faults := make([]fault.Fault, len(report.Violations))
	for i, v := range report.Violations {
		faults[i] = refusal{path: v.Path, reason: v.Message}.asFault(obj, originOf)
		faults[i].Detail = v.Detail
	}
	return faults, err
}

// prune drops the fields that a schema does not declare, as a cluster does, and warns of the first few.
func (r *reconcile) prune(s *schema.Schema, obj document.Value, schemaName string, originOf originFinder) document.Value {
	dropped := 0
	return s.Prune(obj, func(path document.Path, parent *schema.Shape) {
		dropped++
		if dropped <= fault.MaxFaults {
			hint := spelling.Hint(path[len(path)-1].Key, slices.Values(parent.Keys()))
			r.warnAt(fault.UnknownField, originOf(path), "%s does not declare %.200s, so a cluster drops it%s", schemaName, s.ShownPath(obj, path), hint)
		}
	})
}
