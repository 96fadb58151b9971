package engine

import (
	"fmt"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/stream"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/request/bind"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

const withinPointer = "/within"

// Within is a string of the target that holds a JSON or YAML document.
type Within struct {
	Input
	base64         bool
	required       bool
	warnsIfMissing bool           // it comes from a command line, which has no policy to say whether the string is optional
	steps          document.Value // the spec of what runs on the document, whose paths decide what a key such as `on` is called
}

type withinSettings struct {
	FieldPath string `json:"fieldPath" validate:"required"`
	Encoding  string `json:"encoding"`
}

// compileWithin takes the whole step.
func compileWithin(budget *limit.Budget, step document.Value) (*Within, error) {
	var settings withinSettings
	if err := bind.Struct(step.Get("within"), &settings); err != nil {
		return nil, err
	}
	if settings.Encoding != "" && settings.Encoding != "base64" {
		return nil, fault.Invalid("/encoding", "the only encoding is base64")
	}
	path, err := fieldpath.Parse(settings.FieldPath, budget.Limits)
	if err != nil {
		return nil, fault.Under("/fieldPath", err)
	}
	if strings.Contains(settings.FieldPath, "[*]") {
		return nil, fault.Invalid("/fieldPath", "within opens one string, so its path cannot have a wildcard")
	}
	return &Within{
		Input:    Input{Pointer: withinPointer + "/fieldPath", Path: path},
		base64:   settings.Encoding == "base64",
		required: readPolicy{FromFieldPath: step.Dig("policy", "fromFieldPath").Str()}.required(),
		steps:    step,
	}, nil
}

var errEncrypted = newSkip(trace.CodeEncrypted, "SOPS has encrypted the document in the string, so it is left as it is")

func (e *execution) runWithin(step *Step, do work) error {
	searched, err := e.searched(step)
	if err != nil {
		return err
	}
	path, err := e.findString(step.Within, searched.draft.Peek())
	if err != nil {
		return e.atField(step.Within.Pointer, e.unlessAsserting(step, err))
	}
	part := fmt.Sprintf("within %.200s", path)
	e.lookAt(searched.At(path))
	opened, err := step.Within.open(e.budget, searched.At(path))
	if err != nil {
		return e.atField(withinPointer, failedIn(part, err))
	}
	isEncrypted := stream.IsEncrypted(opened.value())
	if isEncrypted && !step.asserts && step.Guard == nil && !e.guarded && !e.scope.RefuseEncrypted {
		e.trace.Diagnostics.Add(fault.Warning(fault.Encrypted, e.entry.Step.Pointer, "%s: %s", part, errEncrypted))
		return errEncrypted
	}

	inner := e.inner(func(doc *Document) document.Value {
		value := opened.value()
		if doc != searched {
			value = step.Within.valueIfReadable(e.budget, doc.At(path))
		}
		if doc.At(path).IsSecret() {
			return value.AsSecret()
		}
		return e.scope.Secrets[trace.Target].Mark(value)
	})
	inside := inner.scope.Write[trace.Target]
	inner.position = position{root: inside, within: e.position.whole(path)}
	if e.scope.SecretTexts != nil && inside.draft.Peek().HoldsSecret() {
		e.scope.SecretTexts.Add(searched.At(path).AsSecret())
	}
	opened.file.Source.ForgetLookups()
	ending := do(inner)
	if fault.EndsRequest(ending) {
		return failedIn(part, ending)
	}
	if err := opened.checkRepeats(step.asserts || step.Guard != nil || e.guarded); err != nil {
		return failedIn(part, err)
	}
	if isFailure(ending) || !inside.written {
		return failedIn(part, ending)
	}
	if isEncrypted && !document.EqualInText(inside.Value(), opened.value()) {
		return fault.New(fault.Encrypted, "", "%s: SOPS has encrypted the document in the string, and the step would change it", part)
	}
	if err := e.rewriteString(path, opened, inside.Value()); err != nil {
		return failedIn(part, err)
	}
	return ending
}

// findString returns where the string is. One that is missing ends the step as any missing field does.
func (e *execution) findString(w *Within, root document.Value) (document.Path, error) {
	lookup, err := w.Path.Read(e.budget, root)
	if err != nil {
		return nil, withDottedKeyHint(err, w.Path, root)
	}
	if w.warnsIfMissing {
		e.noteSearch(withinPointer, lookup.Value.Exists(), fmt.Sprintf("there is no string at %.200s to open", w.Path))
	}
	if lookup.Value.Exists() {
		return w.Path.Locate(root), nil
	}
	e.recordRead(trace.Target, &w.Input, lookup)
	hint := e.hintAtMissing(trace.Target, root, &w.Input, lookup, nil)
	return nil, e.skipOrBlock(trace.CodeSourceMissing, e.noSuchField(trace.Target, w.Path, hint), w.required)
}

func (e *execution) rewriteString(path document.Path, opened *embedded, value document.Value) error {
	text, anchors, err := opened.rewrite(e.budget, value)
	if err != nil {
		return err
	}
	for _, anchor := range anchors {
		e.trace.Diagnostics.Add(anchor.Note(e.entry.Step.Pointer))
	}
	return e.put(trace.Target, path, document.NewString(text).MadeFrom(value, e.peek(trace.Target).At(path)))
}
