package cli

import (
	"context"
	"math"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/project"
)

type lintCommand struct {
	Files []string `arg:"" name:"file" sep:"none" help:"Files or folders of Compositions, specs and Patch function configs. XRDs and CRDs among them are used."`

	XRD     []string    `name:"xrd" sep:"none" placeholder:"FILE" help:"The XRD of the Compositions, or the schema of a spec's source."`
	CRDs    []string    `name:"crds" sep:"none" placeholder:"PATH" help:"A file or folder of CRDs. If it holds just one, that is also the schema of a spec's target."`
	Schemas schemaFlags `embed:""`
	Output  string      `short:"o" enum:"text,json" default:"text" placeholder:"FORMAT" help:"text or json."`
}

func (*lintCommand) Help() string {
	return `Prints a line for each finding, and exits 1 if any is an error, or with --strict a warning.

Examples:

  patchbay lint composition.yaml --xrd xrd.yaml --crds crds/
  patchbay lint apis/*/ --crds crds/ --output json
  patchbay lint patches.yaml --source-schema xrd.yaml --target-schema bucket-crd.yaml`
}

func (c *lintCommand) Run(s *session) error {
	linter, err := c.newLinter(s)
	if err != nil {
		return err
	}
	findings, err := linter.Lint(context.Background(), c.Files)
	if err != nil {
		return err
	}
	c.print(s, findings)
	if slices.ContainsFunc(findings, s.failsOn) {
		return errReported
	}
	return nil
}

func (c *lintCommand) newLinter(s *session) (linter *project.Linter, err error) {
	linter = &project.Linter{Service: s.service, Reader: s.files}
	if linter.XRDs, err = s.files.Definitions(c.XRD...); err != nil {
		return nil, err
	}
	if linter.CRDs, err = s.files.Definitions(c.CRDs...); err != nil {
		return nil, err
	}
	if linter.SourceSchema, err = s.readSchema(c.Schemas.SourceSchema, linter.XRDs); err != nil {
		return nil, err
	}
	linter.TargetSchema, err = s.readSchema(c.Schemas.TargetSchema, linter.CRDs)
	return linter, err
}

// readSchema falls back on a definition that is the only one of its flag.
func (s *session) readSchema(name string, definitions []project.Document) (project.Document, error) {
	if name == "" && len(definitions) == 1 {
		return definitions[0], nil
	}
	return s.files.One(name)
}

func (s *session) failsOn(finding project.Located) bool {
	return finding.Severity == fault.SeverityError || s.strict && finding.Severity == fault.SeverityWarning
}

func (c *lintCommand) print(s *session, findings []project.Located) {
	if c.Output == "text" {
		for _, finding := range findings {
			s.stdout.tellInFull(finding)
		}
		return
	}
	w := document.NewWriter(nil, math.MaxInt).Open('{').Key("findings").Open('[')
	for _, f := range findings {
		w.Open('{')
		if f.Place.File != "" {
			w.Key("file").String(f.Place.File).Key("line").Int(f.Place.Line)
		}
		w.Key("severity").String(string(f.Severity)).Key("code").String(string(f.Code))
		w.Key("pointer").String(f.Pointer).Key("message").String(f.Text(true)).Close('}')
	}
	s.stdout.document(s.toJSON(document.FromWriter(w.Close(']').Close('}'))))
}
