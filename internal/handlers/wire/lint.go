package wire

import (
	"context"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/request/apispec"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// Lint answers a LintRequest with a LintReply.
func Lint(ctx context.Context, s *service.Service, body document.Value, query Query) (Reply, error) {
	if err := apispec.CheckEnvelope(s.Limits(), "LintRequest", body); err != nil {
		return Reply{}, err
	}
	findings, err := lintBody(ctx, s, body, query.Options)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Write: func(w *document.Writer) { writeFindings(w, findings) }}, nil
}

func lintBody(ctx context.Context, s *service.Service, body document.Value, options service.Options) ([]fault.Diagnostic, error) {
	switch {
	case body.Get("composition").IsSet():
		if err := refuseFields(body, "composition", "spec", "schemas"); err != nil {
			return nil, err
		}
		options.PresumeRealFunctions = body.Get("functions").Len() > 0
		report, err := s.LintComposition(ctx, service.LintCompositionRequest{
			Composition: body.Get("composition"),
			Definition:  body.Get("definition"),
			CRDs:        body.Get("crds").Items(),
			Functions:   body.Get("functions").Items(),
		}, options)
		return report.Findings, err
	case body.Get("spec").IsSet():
		if err := refuseFields(body, "spec", "definition", "crds", "functions"); err != nil {
			return nil, err
		}
		return s.LintSpec(ctx, service.LintSpecRequest{Spec: body.Get("spec"), Schemas: service.ReadSchemas(body)}, options)
	default:
		return nil, fault.Invalid("", "either spec or composition is required")
	}
}

// refuseFields refuses the fields that have no use beside the subject of a request.
func refuseFields(body document.Value, subject string, fields ...string) error {
	var faults fault.List
	for _, field := range fields {
		if body.Get(field).IsSet() {
			faults.Add(fault.Invalid("/"+field, "%s cannot be used together with %s", field, subject))
		}
	}
	return faults.Err()
}

func writeFindings(w *document.Writer, findings []fault.Diagnostic) {
	w.Open('{').Key("findings").Open('[')
	for _, f := range findings {
		w.Open('{')
		w.Key("severity").String(string(f.Severity))
		w.Key("code").String(string(f.Code))
		w.Key("pointer").String(f.Pointer)
		w.Key("message").String(f.Message)
		trace.WritePlaces(w, f.Fault)
		w.Close('}')
	}
	w.Close(']').Close('}')
}
