package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// sourcesRun is a batch on the command line: one patch, run from each document of a stream.
type sourcesRun struct {
	*patchCommand
	*session
	compiled  *patch.Patch
	documents service.Documents
}

// sourceOutcome is what a patch made from one source.
type sourceOutcome struct {
	workspace.Piece                 // the text that holds the source
	nth             int             // the source's position in that text
	source          document.Value  // Absent if the text cannot be read
	format          document.Format // of text
	text            string
	trace           *trace.Trace // nil if it has nothing to say
	failure         error
}

// patchFromSources prints each result as it comes, unlike any other run, and fails at the end if any source did.
func (c *patchCommand) patchFromSources(s *session, request service.PatchRequest, origins workspace.Origins) error {
	r := sourcesRun{patchCommand: c, session: s, documents: request.Documents}
	o := outcome{printer: s.stderr, origins: origins, told: map[string]bool{}}
	if len(c.targets()) > 0 {
		target, err := s.files.OneOrEmpty(c.targets()[0])
		if err != nil {
			return err
		}
		r.documents.Target = origins.Use("/target", target).Shareable()
		r.documents.FromFile = true
	}
	var err error
	if r.compiled, err = s.service.CompilePatch(context.Background(), request, c.options(s)); err != nil {
		return o.fail(err)
	}
	printed := yamlStream{out: s.stdout}
	total, failures := 0, 0
	for outcomes := range workspace.MapInOrder(s.files.Pieces([]string{c.Sources}), r.runPiece) {
		for _, done := range outcomes {
			if errors.As(done.Err, new(workspace.PathError)) {
				return done.Err
			}
			total++
			switch {
			case !r.report(o, done):
				failures++
			case done.format == document.JSON:
				s.stdout.text(done.text)
			default:
				printed.add(done.text)
			}
		}
	}
	if failures > 0 {
		_ = s.stdout.Flush() // the count comes last on a terminal; Run reports a failed write
		return fmt.Errorf("%d of %s failed", failures, spelling.Count(total, "source"))
	}
	return nil
}

// runPiece is called on every core at once.
func (r *sourcesRun) runPiece(piece workspace.Piece) (outcomes []sourceOutcome) {
	if piece.Err == nil {
		var err error
		if piece.Text, err = document.DecodeText(piece.Text); err != nil {
			piece.Err = piece.Broken(err)
		}
	}
	if piece.Err != nil {
		return []sourceOutcome{{Piece: piece}}
	}
	reader := yaml.Reader{Limits: r.service.Limits(), JSONComments: true, JSONStreams: true}
	for _, piece.Piece = range piece.Singles() {
		var sources []document.Value
		var format document.Format
		err := reader.Limits.CheckBody(int64(len(piece.Text)))
		if err == nil {
			sources, format, err = reader.All(piece.Text, workspace.FormatOf(piece.Path))
		}
		if err != nil {
			broken := sourceOutcome{Piece: piece}
			broken.Err = piece.Broken(err)
			outcomes = append(outcomes, broken)
		}
		for nth, source := range sources {
			outcomes = append(outcomes, r.run(sourceOutcome{Piece: piece, nth: nth, source: source, format: cmp.Or(formats[r.Output], format)}))
		}
	}
	return outcomes
}

func (r *sourcesRun) run(done sourceOutcome) sourceOutcome {
	documents := r.documents
	documents.Source = done.source
	documents.KeepsTags = done.format == document.YAML
	result, err := r.service.RunPatch(context.Background(), r.compiled, documents, r.options(r.session))
	if err == nil {
		err = r.checkIdleFlags(result.Trace.Diagnostics.Warnings())
	}
	switch {
	case err != nil:
		done.failure = err
		return done
	case done.format == document.JSON:
		done.text = string(escapeControls(document.AppendJSON(nil, result.Target))) + "\n"
	default:
		done.text, done.failure = edit.Print(limit.NewBudget(context.Background(), r.service.Limits()), result.Target)
	}
	if r.Explain || len(result.Trace.Diagnostics.All()) > 0 {
		done.trace = result.Trace
	}
	return done
}

// report tells what there is to say of a source, and reports whether it succeeded.
func (r *sourcesRun) report(o outcome, done sourceOutcome) bool {
	if done.Err != nil {
		r.stderr.tellError(done.Err)
		return false
	}
	if done.failure == nil && done.trace == nil {
		return true
	}
	source := workspace.Document{Value: done.source, File: done.File(), Nth: done.nth}
	o.origins.Use("/source", source)
	r.explain(o, &patch.Result{Trace: done.trace}, done.failure)
	if done.failure == nil {
		o.warn(done.trace)
		return true
	}
	o.subject = source.Locate("").String()
	o.told = nil
	_ = o.fail(done.failure)
	return false
}
