package service

import (
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/engine"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema"
)

// schemaFor returns the schema that the request gave, or else the catalog's for the document's kind, or nil.
func (s *Service) schemaFor(doc document.Value, given *schema.Schema) *schema.Schema {
	if given != nil || s.catalog == nil {
		return given
	}
	return s.catalog.Find(doc.Get("apiVersion").Str(), doc.Get("kind").Str())
}

// checkDocument checks a document against its schema, if it has one, and blames the steps in the trace.
func (s *Service) checkDocument(budget *limit.Budget, trace *engine.Trace, role engine.Role, doc document.Value, given *schema.Schema) error {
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
		trace.Warn(fault.Warning{Code: fault.UnknownField, Pointer: root + path.Pointer(),
			Message: fmt.Sprintf("the schema does not declare %.200s, so a cluster would drop it%s", path, blame(trace, role, path))})
	}
	var faults fault.List
	for _, v := range report.Violations {
		subject := "the " + role.String()
		if len(v.Path) > 0 {
			subject = v.Path.String()
		}
		faults.Add(fault.New(fault.SchemaViolation, root+v.Path.Pointer(), "%.200s %s%s",
			subject, v.Message, blame(trace, role, v.Path)).WithDetail(v.Detail))
	}
	return faults.Err()
}

func blame(trace *engine.Trace, role engine.Role, path document.Path) string {
	if writer := trace.WriterOf(role, path); writer != nil {
		return " (written by the step at " + writer.Step.Pointer + ")"
	}
	return ""
}
