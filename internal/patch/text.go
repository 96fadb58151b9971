package patch

import (
	"strconv"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// TextPointer is where a text stands in a request.
const TextPointer = "/targetText"

// ItemPointer is the pointer by which faults name an item of a text.
func ItemPointer(index int) string { return TextPointer + "/" + strconv.Itoa(index) }

// Open reads a text as people save it.
func (p *Patch) Open(budget *limit.Budget, saved string, format document.Format) (*stream.Text, error) {
	if err := budget.Charge(limit.EditedByte, len(saved)); err != nil {
		return nil, err
	}
	if budget.CountsMemory() {
		if err := budget.Reserve(limit.BytesPerSpan * yaml.EstimateNodes(saved)); err != nil {
			return nil, err
		}
	}
	steps := document.NewObject(document.Field("spec", p.Spec), document.Field("allowWrites", p.AllowWrites), document.Field("denyWrites", p.DenyWrites))
	file, err := edit.Open(yaml.Reader{Limits: budget.Limits, JSONStreams: true, KeepsRepeats: true}, saved, format, steps)
	if err != nil {
		return nil, err
	}
	return stream.NewText(file, !p.WholeLists), nil
}

// RunOnText patches each document of a text, and splices the changes into it.
func (p *Patch) RunOnText(call Call, text *stream.Text) (*Result, error) {
	targets := Targets{Items: text.Items, Pointer: ItemPointer}
	values, result, err := p.Run(call, targets)
	if err != nil {
		return nil, targets.nameFailedTarget(err)
	}
	if result.Text, err = text.Edit(call.Budget, values, p.AliasRule()); err != nil {
		return nil, fault.Under(TextPointer, err)
	}
	if err := p.CheckFollowers(call, targets, result.Text); err != nil {
		return nil, err
	}
	for _, anchor := range result.Text.ChangedAnchors {
		pointer := TextPointer
		if index, path := text.IndexOf(anchor.Document, anchor.Path); index >= 0 {
			pointer = ItemPointer(index) + path.Pointer()
		}
		call.Trace.Diagnostics.Add(anchor.Note(pointer))
	}
	if len(result.Text.Values) == 1 {
		result.Original = text.File.Values()[0]
		result.Target = result.Text.Values[0]
	}
	return result, nil
}

// CheckFollowers checks the targets again after an edit in which aliases followed their anchor, since that changes
// fields that no step wrote.
func (p *Patch) CheckFollowers(call Call, targets Targets, edited *edit.Result) error {
	if p.AliasRule() != edit.FollowAliases || len(edited.ChangedAnchors) == 0 {
		return nil
	}
	r := p.newRun(call, targets)
	defer r.release()
	discarded := p.NewTrace(call.Trace.Options, call.Budget.Limits, 0) // the warnings have been given
	for index, item := range targets.Items {
		after := edited.Values[item.Document].At(item.Path)
		if document.EqualInText(item.Value, after) {
			continue
		}
		if item.IsEncrypted() {
			return Unchangeable(targets.pointerOf(index))
		}
		if err := r.checkTarget(discarded, item.Value, after); err != nil {
			return targets.failure(index, err)
		}
	}
	return nil
}

// AddLine gives a fault in an item of a text its line, for a sender who has no file to look a pointer up in.
func AddLine(f *fault.Fault, text *stream.Text) {
	tokens, _ := document.SplitPointer(f.Pointer)
	if len(tokens) < 2 || "/"+tokens[0] != TextPointer {
		return
	}
	if index, err := strconv.Atoi(tokens[1]); err == nil {
		f.Line = text.Line(index, document.Keys(tokens[2:]...).Pointer())
	}
}
