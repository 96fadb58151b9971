package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fault/spelling"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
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
	last       *patch.Result     // of the last file that was patched
}

// patchFiles goes through every file, so that one run tells of all that fail, and only then prints or writes any.
func (c *patchCommand) patchFiles(s *session, request service.PatchRequest, origins workspace.Origins) error {
	p := patchRun{patchCommand: c, session: s, origins: origins, told: map[string]bool{}}
	found, err := s.files.Find(c.targets()...)
	if err != nil {
		return err
	}
	p.many = len(c.targets()) > 1 || slices.ContainsFunc(c.targets(), files.IsFolder)
	p.documents = request.Documents()
	if p.compiled, err = s.service.CompilePatch(context.Background(), request, c.options(s)); err == nil {
		err = p.compiled.CheckHasSource(request.Source)
	}
	if err != nil {
		return p.outcome(origins).fail(err)
	}

	var edits []workspace.Edited
	var failures []error
	for _, name := range files.Distinct(found.Files) {
		edited, err := p.patchFile(name)
		if errors.As(err, new(workspace.PathError)) {
			return err
		}
		if err != nil && !errors.Is(err, errStrict) {
			s.stderr.tellError(err)
			err = errReported
		}
		if err != nil {
			failures = append(failures, err)
		}
		edits = append(edits, edited)
	}
	if len(failures) > 0 {
		if p.many {
			s.stderr.tellError(fmt.Errorf("%d of %s failed, so none was changed", len(failures), spelling.Count(len(edits), "file")))
		}
		return errors.Join(failures...)
	}
	if err := p.conclude(); err != nil {
		return err
	}
	return p.finish(edits, found.PassedOver)
}

func (p *patchRun) outcome(origins workspace.Origins) outcome {
	return outcome{printer: p.stderr, origins: origins, told: p.told}
}

func (p *patchRun) patchFile(name string) (workspace.Edited, error) {
	file, err := p.files.Open(name)
	if err != nil {
		return workspace.Edited{}, err
	}
	call := p.service.NewCall(context.Background(), p.documents, p.options(p.session))
	call.Tally = &p.tally
	text, err := p.compiled.Open(call.Budget, file.Text, file.Format)
	if err != nil {
		return workspace.Edited{}, &workspace.FileError{Name: file.Name, Cause: err}
	}
	if name != "-" && len(text.Items) == 0 && slices.Contains(p.targets(), name) {
		text.OrEmptyObject()
	}
	o := p.outcome(maps.Clone(p.origins))
	o.origins.UseText(file, text)

	call.Trace = p.compiled.NewTrace(trace.Options{Level: trace.Full}, call.Budget.Limits, len(text.Items))
	result, err := p.compiled.RunOnText(call, text)
	if err != nil {
		err = &service.RunError{Err: err, Trace: call.Trace}
	}
	if p.passedOver == nil && p.tally.HasPassedOver() {
		p.passedOver = o.origins
	}
	if p.Explain && p.many {
		o.line(bold.of("== " + file.Name))
	}
	p.explain(o, result, err)
	if err != nil {
		// In a stream, the message names the document by its file and line.
		if p.many && len(text.Items) <= 1 {
			o.subject = file.Name
		}
		return workspace.Edited{}, o.fail(err)
	}
	o.warn(result.Trace)
	p.last = result
	return workspace.Edited{File: file, Before: text.File, After: result.Text}, nil
}

// conclude tells what found nothing in any file.
func (p *patchRun) conclude() error {
	warnings, err := p.compiled.Conclude(&p.tally)
	if err != nil {
		return p.outcome(p.passedOver).fail(err)
	}
	if err := p.refuseIdleFlags(p.outcome(p.origins), warnings); err != nil {
		return err
	}
	if p.strict && len(warnings) > 0 {
		return p.outcome(p.origins).fail(fault.Strict(warnings))
	}
	p.outcome(p.origins).say(warnings...)
	return nil
}

// refuseIdleFlags fails if a --select, --where or --within has found nothing, as when it is misspelt.
func (c *patchCommand) refuseIdleFlags(o outcome, warnings []fault.Diagnostic) error {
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
	if faults.Err() != nil {
		return o.fail(faults.Err())
	}
	return nil
}

func (p *patchRun) finish(edits []workspace.Edited, passedOver int) error {
	changed := slices.DeleteFunc(slices.Clone(edits), func(e workspace.Edited) bool { return !e.Changed() })
	verb := "would change"
	var err error
	switch {
	case p.Print != "target" && len(edits) == 1:
		return p.printSourceOrEnvironment(edits[0])
	case p.InPlace:
		verb = "changed"
		if err := workspace.Save(changed); err != nil {
			return err
		}
	case p.Check:
		for _, e := range changed {
			p.stdout.line(plain.of(e.File.Name))
			err = errReported
		}
	default:
		if err := p.show(p.session, edits); err != nil {
			return err
		}
	}
	if p.many {
		_ = p.stdout.Flush() // the count comes last on a terminal; Run reports a failed write
		p.stderr.line(faint.of(fmt.Sprintf("%s %s, %d unchanged, %d passed over",
			spelling.Count(len(changed), "file"), verb, len(edits)-len(changed), passedOver)))
	}
	return err
}

// printSourceOrEnvironment refuses a stream, in which each document has a source and an environment of its own.
func (p *patchRun) printSourceOrEnvironment(edited workspace.Edited) error {
	if p.last.Patched > 1 {
		return misusef("--print %s needs one target, and %s has %d; pick one with --select", p.Print, edited.File.Name, p.last.Patched)
	}
	return p.printDocument(p.session, p.origins, p.last)
}
