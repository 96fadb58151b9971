package service

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/kube/apply"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// schemaFor returns the schema that the request gave, or else the catalog's for the document's kind, or nil.
func (s *Service) schemaFor(doc document.Value, given *schema.Schema) *schema.Schema {
	if given != nil || s.catalog == nil {
		return given
	}
	return s.catalog.Find(doc.Get("apiVersion").Str(), doc.Get("kind").Str())
}

// checkDocument checks a document against its schema, if it has one, and blames the steps in the trace.
func (s *Service) checkDocument(budget *limit.Budget, record *trace.Trace, role trace.Role, doc document.Value, given *schema.Schema) error {
	found := s.schemaFor(doc, given)
	if found == nil || !doc.Exists() {
		return nil
	}
	report, err := found.Check(budget, doc)
	if err != nil {
		return err
	}
	root := "/" + role.String()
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

// merger merges by the schema that the request gave, or else by the catalog's.
func (s *Service) merger(given *schema.Schema) apply.Merger {
	return func(doc document.Value) *apply.Custom { return s.schemaFor(doc, given).Custom(doc) }
}
