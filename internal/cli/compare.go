package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/compare"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/handlers/wire"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

type compareCommand struct {
	Before string   `arg:"" help:"The old file."`
	After  string   `arg:"" help:"The new file."`
	Output string   `short:"o" enum:"text,json,json-patch,merge-patch" default:"text" placeholder:"FORMAT" help:"text, json, json-patch or merge-patch."`
	Schema string   `placeholder:"FILE" help:"A JSON Schema, CRD or XRD that gives lists their keys."`
	Redact []string `sep:"none" placeholder:"PATH" help:"Hide the values at this field path."`
}

func (*compareCommand) Help() string {
	return `Exits 0 if the documents are equal, 1 if they differ, and 2 if they cannot be compared.

Examples:

  patchbay compare old.yaml new.yaml
  patchbay compare new.yaml old.yaml -o json-patch > undo.json`
}

func (c *compareCommand) Run(s *session) error {
	origins := workspace.Origins{}
	request, err := c.request(s, origins)
	if err != nil {
		s.stderr.tellError(err)
		return errTrouble
	}
	comparison, err := s.service.Compare(context.Background(), request, service.Options{})
	if err == nil {
		err = c.print(s, comparison)
	}
	switch {
	case err != nil:
		_ = outcome{printer: s.stderr, origins: origins}.fail(err)
		return errTrouble
	case !comparison.Equal():
		return errReported
	default:
		return nil
	}
}

// errTrouble tells a comparison that failed from one that found a difference, as diff does.
var errTrouble = errors.Join(errReported, misuse{errReported})

func (c *compareCommand) request(s *session, origins workspace.Origins) (request service.CompareRequest, err error) {
	before, err := openAsWritten(s.files, c.Before)
	if err != nil {
		return request, err
	}
	after, err := openAsWritten(s.files, c.After)
	if err != nil {
		return request, err
	}
	request.Before = documentsOf(before)
	request.After = documentsOf(after)
	schema, err := s.files.Schema(c.Schema)
	request.Schema = origins.Use("/schema", schema)
	request.Redact = document.NewTextList(c.Redact)
	noteFlags(origins, "/redact", "--redact", c.Redact)
	return request, err
}

// openAsWritten reads a file as a target is read, where a key such as `on` goes by its spelling.
func openAsWritten(files *workspace.Reader, name string) (*edit.File, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	file, err := edit.Open(yaml.Reader{Limits: files.Limits, JSONStreams: true}, f.Text, f.Format, document.Value{})
	if err != nil {
		return nil, &workspace.FileError{Name: f.Name, Cause: err}
	}
	return file, nil
}

// documentsOf gives {} for a file that has none.
func documentsOf(file *edit.File) []document.Value {
	if documents := file.Values(); len(documents) > 0 {
		return documents
	}
	return []document.Value{document.NewObject()}
}

func (c *compareCommand) print(s *session, comparison service.Comparison) error {
	limits := s.service.Limits()
	switch c.Output {
	case "text":
		printChanges(s.stdout, comparison)
	case "json":
		w := document.NewWriter(nil, limits.ReplyBytes())
		if wire.WriteComparison(w, comparison); w.Overflowed() {
			return limits.ReplyTooLarge()
		}
		s.stdout.document(s.toJSON(document.FromWriter(w)))
	default:
		patch, err := comparison.Patch(c.Output, limits)
		if err != nil {
			return err
		}
		s.stdout.document(s.toJSON(patch))
	}
	return nil
}

func printChanges(out *printer, comparison service.Comparison) {
	for _, pair := range comparison {
		indent := ""
		if pair.Title != "" && !pair.Equal() {
			out.line(bold.of(pair.Title))
			indent = "  "
		}
		for change := range pair.Changes() {
			field := cmp.Or(change.Field, "the document")
			before, after := compare.Spell(change.Before), compare.Spell(change.After)
			switch change.Op {
			case document.OpAdd:
				out.line(green.of(indent+"+ "+field+": "), plain.of(after))
			case document.OpRemove:
				out.line(red.of(indent+"- "+field+": "), plain.of(before))
			case compare.OpMove:
				out.line(cyan.of(indent+"> "+field+": "), plain.of("moved"))
			default:
				out.line(yellow.of(indent+"~ "+field+": "), plain.of(before), faint.of(" -> "), plain.of(after))
			}
		}
	}
}
