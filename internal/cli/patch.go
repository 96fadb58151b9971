package cli

import (
	"context"

	"go.yaml.in/yaml/v3"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/yamledit"
)

type schemaFlags struct {
	SourceSchema string `placeholder:"FILE" help:"An OpenAPI schema, CRD or XRD for the source."`
	TargetSchema string `placeholder:"FILE" help:"An OpenAPI schema, CRD or XRD for the target."`
}

type patchCommand struct {
	Spec        string      `placeholder:"FILE" required:"" help:"The steps: a list, or {patches, patchSets}."`
	Source      string      `placeholder:"FILE" help:"The document that steps read from."`
	Target      string      `placeholder:"FILE" help:"The document to patch; {} if left out."`
	Environment string      `placeholder:"FILE" help:"The environment."`
	Schemas     schemaFlags `embed:""`

	Print   string `enum:"target,source,environment" default:"target" placeholder:"DOCUMENT" help:"What to print: target, source or environment."`
	Output  string `short:"o" enum:"yaml,json," default:"" placeholder:"FORMAT" help:"yaml or json; that of the document's file if left out."`
	Explain bool   `help:"Say on standard error what each step did, and why one was skipped."`
	Diff    bool   `help:"Print a unified YAML diff in the place of the document."`
}

func (*patchCommand) Help() string {
	return `Examples:

  patchbay patch --source xr.yaml --target bucket.yaml --spec patches.yaml
  patchbay patch --source xr.yaml --target bucket.yaml --spec patches.yaml --explain --diff
  kubectl get deploy shop -o json | patchbay patch --target - --spec scale.yaml -o yaml`
}

func (c *patchCommand) Run(s *session) error {
	origins := project.Origins{}
	request, err := c.read(s, origins)
	if err != nil {
		return err
	}
	o := outcome{printer: s.stderr, origins: origins}
	reply, err := s.service.Patch(context.Background(), request, service.Options{Strict: s.strict})
	record := traceOf(err)
	if err == nil {
		record = reply.Trace
	}
	if c.Explain {
		o.explain(record, patchRoles)
	}
	if err != nil {
		return o.fail(err)
	}
	o.warn(record)
	after := map[string]document.Value{"target": reply.Target, "source": reply.Source, "environment": reply.Environment}[c.Print]
	return c.print(s, origins["/"+c.Print], after)
}

func (c *patchCommand) read(s *session, origins project.Origins) (request service.PatchRequest, err error) {
	for _, field := range []struct {
		file, pointer string
		value         *document.Value
	}{
		{c.Spec, "/spec", &request.Spec},
		{c.Source, "/source", &request.Source},
		{c.Target, "/target", &request.Target},
		{c.Environment, "/environment", &request.Environment},
		{c.Schemas.SourceSchema, "/schemas/source", &request.Schemas.Source},
		{c.Schemas.TargetSchema, "/schemas/target", &request.Schemas.Target},
	} {
		doc, err := s.files.One(field.file)
		if err != nil {
			return request, err
		}
		*field.value = origins.Use(field.pointer, doc)
	}
	return request, nil
}

// print takes an after that is Absent for a document that no step wrote to.
func (c *patchCommand) print(s *session, before project.Document, after document.Value) error {
	if !before.Exists() {
		before = project.Document{Value: document.NewObject(), File: project.NewFile(c.Print, "")}
	}
	switch after = after.Or(before.Value); {
	case c.Diff:
		return s.printDiff(before.File.Name, before.Value, after)
	case c.Output == "json" || c.Output == "" && before.File.Format == document.JSON:
		s.stdout.document(s.toJSON(after))
		return nil
	}
	text, kept := s.asEdited(before, after)
	var err error
	if !kept {
		text, err = s.toYAML(after)
	}
	s.stdout.document(text)
	return err
}

// asEdited returns a YAML file with its comments and style, edited to hold after. It declines where the
// text would mean something else, as when an alias follows an anchor that a step has changed.
func (s *session) asEdited(before project.Document, after document.Value) (text []byte, ok bool) {
	if before.File.Format != document.YAML || !before.IsContainer() || after.Kind() != before.Kind() || after.Len() == 0 {
		return nil, false
	}
	docs, err := yamledit.Parse(document.Reader{Limits: s.service.Limits()}, before.File.Text)
	if err != nil || docs[0].Content[0].Style&yaml.FlowStyle != 0 {
		return nil, false
	}
	editor := yamledit.Editor{Budget: limit.NewBudget(context.Background(), s.service.Limits())}
	if editor.Update(docs[0].Content[0], before.Value, after); editor.Err() != nil {
		return nil, false
	}
	if edited, err := (document.Reader{Limits: s.service.Limits()}).FromYAMLNode(docs[0]); err != nil || !document.Equal(edited, after) {
		return nil, false
	}
	return yamledit.Append(nil, docs[0], s.service.Limits().ReplyBytes())
}
