package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/workspace"
	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

// patchRun is the state of a patch command while it goes through its files.
type patchRun struct {
	*patchCommand
	*session
	compiled   *patch.Patch
	documents  service.Documents
	tally      patch.Tally
	passedOver workspace.Origins // of the first file with an encrypted document that was to be changed
	origins    workspace.Origins // of all but the targets
	told       map[string]bool   // the warnings so far, so that one which many files draw is printed once
	many       bool              // the targets may be several files, so messages name each
	last       *patch.Result     // of the last piece in which a document was patched
	patched    int               // documents
}

// patchFiles goes through every file, so that one run tells of all that fail, and only then prints or writes any.
func (c *patchCommand) patchFiles(s *session, request service.PatchRequest, origins workspace.Origins) error {
	p := patchRun{patchCommand: c, session: s, origins: origins, told: map[string]bool{}}
	found, err := s.files.Find(c.targets()...)
	if err != nil {
		return err
	}
	p.many = len(c.targets()) > 1 || slices.ContainsFunc(c.targets(), files.IsFolder)
	p.documents = request.Documents
	if p.compiled, err = s.service.CompilePatch(context.Background(), request, c.options(s)); err == nil {
		err = p.compiled.CheckHasSource(request.Source)
	}
	if err != nil {
		return p.outcome(origins).fail(err)
	}

	names := files.Distinct(found.Files)
	output := c.newOutput(s, len(names) > 1)
	defer output.spool.Close()
	if err := p.patchAll(names, output); err != nil {
		return err
	}
	if err := p.conclude(); err != nil {
		return err
	}
	if p.Print != "target" {
		return p.printSourceOrEnvironment(names[0])
	}
	err = output.release()
	if p.many && (err == nil || errors.Is(err, errReported)) {
		p.summarize(len(output.changed), len(names), found.PassedOver)
	}
	return err
}

// patchAll tells of the first failure in each file.
func (p *patchRun) patchAll(names []string, output *patchOutput) error {
	var failures []error
	failedFile := ""
	for piece := range workspace.MapInOrder(p.files.Pieces(names), p.patchPiece) {
		if len(failures) > 0 && piece.Path == failedFile {
			continue
		}
		err := p.report(piece)
		if err == nil && len(failures) == 0 {
			err = p.keep(piece, output)
		}
		if err == nil {
			continue
		}
		if errors.As(err, new(workspace.PathError)) || !p.many {
			return err
		}
		if !errors.Is(err, errStrict) {
			p.stderr.tellError(err)
			err = errReported
		}
		failedFile = piece.Path
		failures = append(failures, err)
	}
	if len(failures) > 0 {
		p.stderr.tellError(fmt.Errorf("%d of %s failed, so none was changed", len(failures), spelling.Count(len(names), "file")))
	}
	return errors.Join(failures...)
}

func (p *patchRun) keep(piece *patchedPiece, output *patchOutput) error {
	if p.Print == "target" {
		return output.add(workspace.Edited{File: piece.File(), Before: piece.text.File, After: piece.result.Text}, piece.Piece.Piece)
	}
	p.patched += piece.result.Patched
	if p.last == nil || piece.result.Patched > 0 {
		p.last = piece.result
	}
	return nil
}

func (p *patchRun) outcome(origins workspace.Origins) outcome {
	return outcome{printer: p.stderr, origins: origins, told: p.told}
}

// conclude tells what found nothing in any file.
func (p *patchRun) conclude() error {
	warnings, err := p.compiled.Conclude(&p.tally)
	if err != nil {
		return p.outcome(p.passedOver).fail(err)
	}
	o := p.outcome(p.origins)
	if err := p.checkIdleFlags(warnings); err != nil {
		return o.fail(err)
	}
	if p.strict && len(warnings) > 0 {
		return o.fail(fault.Strict(warnings))
	}
	o.say(warnings...)
	return nil
}

// checkIdleFlags fails if a --select, --where or --within has found nothing, as when it is misspelt.
func (c *patchCommand) checkIdleFlags(warnings []fault.Diagnostic) error {
	var faults fault.List
	for _, warning := range warnings {
		field := warning.Find(fault.RelationField)
		narrows := strings.HasSuffix(field, "/where") || strings.HasSuffix(field, "/within")
		isOfFlag := strings.HasPrefix(warning.Pointer, "/select/") && len(c.Select) > 0 || strings.HasPrefix(warning.Pointer, "/set/") && narrows
		if warning.Code == fault.NoMatch && isOfFlag && !c.AllowNoMatch {
			warning.Append("; if that is as it should be, give --allow-no-match")
			faults.Add(&fault.Error{Code: fault.NoMatch, Faults: []fault.Fault{warning.Fault}})
		}
	}
	return faults.Err()
}

func (p *patchRun) summarize(changed, all, passedOver int) {
	verb := "would change"
	if p.InPlace {
		verb = "changed"
	}
	_ = p.stdout.Flush() // the count comes last on a terminal; Run reports a failed write
	p.stderr.line(faint.of(fmt.Sprintf("%s %s, %d unchanged, %d passed over", spelling.Count(changed, "file"), verb, all-changed, passedOver)))
}

// printSourceOrEnvironment refuses a stream, in which each document has a source and an environment of its own.
func (p *patchRun) printSourceOrEnvironment(name string) error {
	if p.patched > 1 {
		return misusef("--print %s needs one target, and %s has %d; pick one with --select", p.Print, workspace.DisplayName(name), p.patched)
	}
	return p.printDocument(p.session, p.origins, p.last)
}
