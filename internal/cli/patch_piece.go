package cli

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/patch"
	"github.com/patchbay-dev/patchbay/internal/service"
	"github.com/patchbay-dev/patchbay/internal/trace"
	"github.com/patchbay-dev/patchbay/internal/workspace"
)

// patchedPiece is what a patch made of some documents of a file.
type patchedPiece struct {
	workspace.Piece
	text    *stream.Text // nil if the piece cannot be read
	result  *patch.Result
	failure error
	tally   patch.Tally
}

// patchPiece is called on every core at once.
func (p *patchRun) patchPiece(piece workspace.Piece) *patchedPiece {
	done := &patchedPiece{Piece: piece}
	if piece.Err != nil {
		return done
	}
	call := p.service.NewCall(context.Background(), p.documents, p.options(p.session))
	call.Budget.Widen(len(piece.Text))
	text, err := p.compiled.Open(call.Budget, piece.Text, formatOf(piece))
	if err == nil {
		err = p.checkSizes(piece, text)
	}
	if err != nil {
		done.Err = piece.Broken(err)
		return done
	}
	if piece.IsWhole() && piece.Path != "-" && len(text.Items) == 0 && slices.Contains(p.targets(), piece.Path) {
		text.OrEmptyObject()
	}
	done.text = text

	call.Tally = &done.tally
	call.LimitsEachTarget = true
	call.DropsEntries = !p.Explain
	call.Trace = p.compiled.NewTrace(trace.Options{Level: trace.None}, call.Budget.Limits, 1)
	if p.Explain {
		call.Trace.Level = trace.Full
	}
	if done.result, err = p.compiled.RunOnText(call, text); err != nil {
		done.failure = &service.RunError{Err: moveDown(err, piece.LinesBefore), Trace: call.Trace}
	}
	return done
}

// moveDown gives a fault in the piece's text, such as a repeated key, its line of the whole file.
func moveDown(err error, lines int) error {
	if first := fault.From(err).Faults[0]; first.Column == 0 || !strings.HasPrefix(first.Pointer, patch.TextPointer) {
		return err
	}
	return document.MoveDown(err, lines)
}

// formatOf lets a file's name settle what its text does not.
func formatOf(piece workspace.Piece) document.Format {
	extension := strings.ToLower(filepath.Ext(piece.Path))
	if (extension == ".yaml" || extension == ".yml") && piece.IsWhole() && yaml.IsEmptyObject(piece.Text) {
		return document.YAML
	}
	return workspace.FormatOf(piece.Path)
}

// checkSizes holds each document to the limit on an input, which a List as a whole may pass.
func (p *patchRun) checkSizes(piece workspace.Piece, text *stream.Text) error {
	limits := p.service.Limits()
	tooLarge := limits.CheckBody(int64(len(piece.Text)))
	if tooLarge == nil || len(text.Items) <= 1 {
		return tooLarge
	}
	for _, item := range text.Items {
		if err := limits.CheckBody(int64(item.Value.Size())); err != nil {
			return err
		}
	}
	return nil
}

// report tells what there is to say of a piece, and returns its failure.
func (p *patchRun) report(piece *patchedPiece) error {
	if piece.Err != nil {
		return piece.Err
	}
	p.tally.Add(&piece.tally)
	if piece.failure == nil && !p.Explain && len(piece.result.Trace.Diagnostics.All()) == 0 {
		return nil
	}
	file := piece.File()
	o := p.outcome(maps.Clone(p.origins))
	o.origins.UseText(file, piece.text)
	if p.passedOver == nil && p.tally.HasPassedOver() {
		p.passedOver = o.origins
	}
	if p.Explain && p.many && piece.LinesBefore == 0 {
		o.line(bold.of("== " + file.Name))
	}
	p.explain(o, piece.result, piece.failure)
	if piece.failure == nil {
		o.warn(piece.result.Trace)
		return nil
	}
	// Among several documents, the message names the one at fault by its file and line.
	if len(piece.text.Items) <= 1 && (p.many || !piece.IsWhole()) {
		o.subject = file.Name
		if !piece.IsWhole() {
			o.subject = o.origins.Locate(patch.ItemPointer(0)).String()
		}
	}
	return o.fail(piece.failure)
}
