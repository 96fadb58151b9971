package cli

import (
	"context"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

type lintCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"Files or folders of Compositions, specs and Patch function configs. XRDs and CRDs among them are used."`

	XRD            []string     `name:"xrd" sep:"none" placeholder:"FILE" help:"The XRD of the Compositions, or the schema of a spec's source."`
	CRDs           []string     `name:"crds" sep:"none" placeholder:"PATH" help:"A file or folder of CRDs. If it holds just one, that is also the schema of a spec's target."`
	Schemas        schemaFlags  `embed:""`
	Output         string       `short:"o" enum:"text,json,sarif" default:"text" placeholder:"FORMAT" help:"text, json or sarif."`
	Findings       findingFlags `embed:""`
	TemplateDirs   []string     `name:"template-dir" sep:"none" placeholder:"[PATH=]DIR" help:"The folder that a template's source: FileSystem finds at PATH."`
	RequireSchemas bool         `help:"Fail if a Composition has no XRD, a kind no CRD, or a spec no schema."`
}

func (*lintCommand) Help() string {
	return `Prints a line for each finding, and exits 1 if any is an error, or with --strict a warning.
The comment "# patchbay:ignore CODE" leaves out the findings in the entry beside or below it.

Examples:

  patchbay lint ./...
  patchbay lint apis/... --crds crds/ --require-schemas --output sarif
  patchbay lint patches.yaml --source-schema xrd.yaml --target-schema bucket-crd.yaml`
}

func (c *lintCommand) Run(s *session) error {
	report, err := c.lint(s)
	if err != nil {
		return err
	}
	isAccepted, err := c.Findings.accepts(s, "lint", c.Files, report.Findings)
	if err != nil {
		return err
	}
	report.Findings = slices.DeleteFunc(report.Findings, isAccepted)
	switch c.Output {
	case "json":
		s.stdout.document(s.toJSON(lintJSON(report)))
	case "sarif":
		s.stdout.document(s.toJSON(lintSARIF(report)))
	default:
		for _, finding := range report.Findings {
			s.stdout.tellInFull(finding)
		}
	}
	if err := s.stdout.Flush(); err != nil {
		return err
	}
	s.stderr.line(faint.of(lintSummary(report)))
	switch {
	case hasSeverity(report.Findings, fault.SeverityError):
		return errReported
	case s.strict && hasSeverity(report.Findings, fault.SeverityWarning):
		return errStrict
	default:
		return nil
	}
}

func (c *lintCommand) lint(s *session) (*project.LintReport, error) {
	if err := c.Findings.useSettings(s, &c.TemplateDirs, c.Files...); err != nil {
		return nil, err
	}
	xrds, err := s.files.Definitions(c.XRD...)
	if err != nil {
		return nil, err
	}
	crds, err := s.files.Definitions(c.CRDs...)
	if err != nil {
		return nil, err
	}
	config := s.config
	if config.Files, err = files.Mount(c.TemplateDirs); err != nil {
		return nil, misusef("--template-dir: %w", err)
	}
	linter := &project.Linter{
		Progress:       s.files.Progress,
		RequireSchemas: c.RequireSchemas,
	}
	if len(xrds) == 1 {
		linter.XRD = xrds[0].Frozen()
	}
	if linter.SourceSchema, err = s.readSchema(c.Schemas.SourceSchema, xrds); err != nil {
		return nil, err
	}
	if linter.TargetSchema, err = s.readSchema(c.Schemas.TargetSchema, crds); err != nil {
		return nil, err
	}
	s.files.Leniency = new(workspace.Leniency) // so that a repeated key does not hide the rest of its file
	p, err := project.Load(s.files, c.Files...)
	if err != nil {
		return nil, err
	}
	p.Prefer(slices.Concat(xrds, crds))
	if err := s.complete(c.Findings.listedCRDs, p); err != nil {
		return nil, err
	}
	p.Ignore = c.Findings.Ignore
	linter.Service = p.NewService(config)
	return linter.Lint(context.Background(), p)
}

// readSchema falls back on a definition that is the only one of its flag.
func (s *session) readSchema(name string, definitions []workspace.Document) (workspace.Document, error) {
	if name == "" && len(definitions) == 1 {
		return definitions[0].Frozen(), nil
	}
	schema, err := s.files.Schema(name)
	return schema.Frozen(), err
}

func hasSeverity(findings []workspace.Located, severity fault.Severity) bool {
	return slices.ContainsFunc(findings, func(finding workspace.Located) bool { return finding.Severity == severity })
}
