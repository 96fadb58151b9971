package service

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/builtin"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// checkedDocument is a document, and what to check it against.
type checkedDocument struct {
	role  trace.Role
	value document.Value
	given *schema.Schema // by the request, or nil
	old   document.Value // what it replaces, if a CRD's oldSelf rules are to run
}

// check checks a document against its schema, if it has one, and blames the steps in the trace.
func (d *definitions) check(record *trace.Trace, doc checkedDocument) error {
	found := d.schemaFor(doc.value, doc.given)
	if found == nil || !doc.value.Exists() || d.err != nil {
		return d.err
	}
	report, err := found.CheckUpdate(d.budget, doc.old, doc.value)
	if err != nil {
		return err
	}
	role := doc.role
	root := "/" + role.String()
	if found == schema.Kubernetes() && found.Shape(object.TypeOf(doc.value)) == nil && len(report.Violations) == 0 {
		record.Diagnostics.Add(notBuiltIn(root, doc.value))
	}
	for _, path := range report.UnknownFields {
		warning := fault.Warning(fault.UnknownField, root+path.Pointer(), "the schema does not declare %.200s, so a cluster would drop it", path)
		blame(&warning.Fault, record, role, path)
		record.Diagnostics.Add(warning)
	}
	var faults fault.List
	for _, v := range report.Violations {
		subject := "the " + role.String()
		if len(v.Path) > 0 {
			subject = v.Path.String()
		}
		violation := fault.New(fault.SchemaViolation, root+v.Path.Pointer(), "%.200s %s", subject, v.Message).WithDetail(v.Detail)
		blame(&violation.Faults[0], record, role, v.Path)
		faults.Add(violation)
	}
	return faults.Err()
}

// blame adds to a fault the step that wrote the field, if one did.
func blame(f *fault.Fault, record *trace.Trace, role trace.Role, path document.Path) {
	if writer := trace.LastWriter(record.Entries, role, path); writer != nil {
		f.Append(" (written by the step at %s)", fault.Writer(writer.Step.Pointer))
	}
}

// notBuiltIn is a warning only where a cluster is unlikely to have a CRD for the kind.
func notBuiltIn(root string, doc document.Value) fault.Diagnostic {
	if builtin.HasGroup(doc.Get("apiVersion").Str()) {
		return fault.Warning(fault.SchemaMissing, root+"/kind", "this API group is built in, but has no such kind in this version, so nothing was checked")
	}
	return fault.Note(fault.SchemaMissing, root+"/kind", "the kind is not built in and has no CRD here, so nothing was checked")
}
