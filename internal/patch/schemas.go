package patch

import (
	"cmp"
	"slices"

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
	at    document.Path  // where it stands, if it is an item of a List
}

func (r *run) checkSource() error {
	if r.SharesSource {
		return nil // it is one of the items, and is checked if it is a target
	}
	return r.check(r.Trace, checkedDocument{role: trace.Source, value: r.Source, given: r.SourceSchema})
}

func (r *run) checkTarget(record *trace.Trace, sent, patched document.Value) error {
	doc := checkedDocument{role: trace.Target, value: patched, given: r.TargetSchema}
	if r.Transitions {
		doc.old = sent
	}
	if doc.given == schema.Kubernetes() && object.Kind(patched) != "" && !r.knowsKindOf(patched) && r.knowsKindOf(sent) {
		unchecked := fault.New(fault.SchemaViolation, "/target/kind",
			"the steps made the target one of an apiVersion and kind that is not built in and has no CRD here, so it cannot be checked")
		blame(&unchecked.Faults[0], record, trace.Target, object.KindPath)
		return cmp.Or[error](r.Kinds.Err(), unchecked)
	}
	return r.check(record, doc)
}

func (r *run) knowsKindOf(doc document.Value) bool {
	_, isBuiltIn := builtin.StructOf(object.TypeOf(doc))
	return isBuiltIn && object.Kind(doc) != "List" || r.Kinds.SchemaFor(doc, schema.Kubernetes()) != schema.Kubernetes()
}

// check checks a document against its schema, if it has one, and blames the steps in the trace.
func (r *run) check(record *trace.Trace, doc checkedDocument) error {
	if doc.given == schema.Kubernetes() && object.Kind(doc.value) == "List" {
		return r.checkItems(record, doc)
	}
	found := r.Kinds.SchemaFor(doc.value, doc.given)
	if found == nil || !doc.value.Exists() || r.Kinds.Err() != nil {
		return r.Kinds.Err()
	}
	report, err := found.CheckUpdate(r.Budget, doc.old, doc.value)
	if err != nil {
		return err
	}
	role := doc.role
	root := "/" + role.String()
	if found == schema.Kubernetes() && found.Shape(object.TypeOf(doc.value)) == nil && len(report.Violations) == 0 {
		kind := root + doc.at.Pointer() + "/kind"
		if builtin.HasGroup(doc.value.Get("apiVersion").Str()) { // and so no cluster is likely to have a CRD for it
			return fault.New(fault.SchemaViolation, kind, "this API group is built in, but has no such kind in this version")
		}
		record.Diagnostics.Add(fault.Note(fault.SchemaMissing, kind, "the kind is not built in and has no CRD here, so nothing was checked"))
	}
	for _, field := range report.UnknownFields {
		path := slices.Concat(doc.at, found.ShownPath(doc.value, field))
		warning := fault.Warning(fault.UnknownField, root+path.Pointer(), "the schema does not declare %.200s, so a cluster would drop or refuse it", path)
		blame(&warning.Fault, record, role, slices.Concat(doc.at, field))
		record.Diagnostics.Add(warning)
	}
	var faults fault.List
	for _, v := range report.Violations {
		path := slices.Concat(doc.at, found.ShownPath(doc.value, v.Path))
		subject := "the " + role.String()
		if len(path) > 0 {
			subject = path.String()
		}
		violation := fault.New(fault.SchemaViolation, root+path.Pointer(), "%.200s %s", subject, v.Message).WithDetail(v.Detail)
		blame(&violation.Faults[0], record, role, slices.Concat(doc.at, v.Path))
		faults.Add(violation)
	}
	return faults.Err()
}

// checkItems checks each item of a List by its own kind, as kubectl sends each alone. An item has no old version,
// since the steps may have moved it.
func (r *run) checkItems(record *trace.Trace, list checkedDocument) error {
	var faults fault.List
	for i, item := range list.value.Get("items").Items() {
		at := slices.Concat(list.at, document.Path{document.Key("items"), document.Index(i)})
		err := r.check(record, checkedDocument{role: list.role, value: item, given: list.given, at: at})
		if err != nil && fault.From(err).Code != fault.SchemaViolation {
			return err
		}
		faults.Add(err)
	}
	return faults.Err()
}

// blame adds to a fault the step that wrote the field, if one did.
func blame(f *fault.Fault, record *trace.Trace, role trace.Role, path document.Path) {
	if writer := trace.LastWriter(record.Entries, role, path); writer != nil {
		f.Append(" (written by the step at %s)", fault.Writer(writer.Step.Pointer))
	}
}
