package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// hintAtMissing looks for what the author of a missing input may have meant, and reports it. writesTo is the path
// that the step writes, if it writes just one.
func (e *execution) hintAtMissing(role trace.Role, root document.Value, input *Input, lookup fieldpath.Lookup, writesTo document.Path) hint {
	if role == trace.Source && e.scope.SourceMayHave != nil && e.scope.SourceMayHave(input.Path.Plain()) {
		return hint{}
	}
	found := e.findTypo(root, input.Path, lookup)
	if found.isEmpty() && !slices.Equal(input.Path.Plain(), writesTo) {
		found = e.findInOtherDocument(role, input.Path)
	}
	return e.reportNearMiss(role, root, input, lookup, found)
}

// reportNearMiss reports the hint for a missing input, and returns it. Without one it looks a level up and down.
func (e *execution) reportNearMiss(role trace.Role, root document.Value, input *Input, lookup fieldpath.Lookup, found hint) hint {
	if found.isEmpty() {
		// An optional field often has a namesake one level away, so this is only a guess.
		found = e.findOneLevelOff(root, input.Path, lookup)
		found.isGuess = true
	}
	if !found.isEmpty() {
		e.report(fault.Diagnostic{Severity: found.severity(), Code: fault.NearMiss, Fault: e.noSuchField(role, input.Path, found)}, input.Pointer)
	}
	return found
}

func (e *execution) noSuchField(role trace.Role, path fieldpath.Path, h hint) fault.Fault {
	message := e.position.name(role) + " has no " + path.String() + h.message
	return fault.Fault{Pointer: e.entry.Step.Pointer, Message: message, Detail: h.detail}
}

func (e *execution) findInOtherDocument(role trace.Role, path fieldpath.Path) hint {
	if !e.scope.SuspectSwap || role == trace.Environment {
		return hint{}
	}
	other := trace.Source
	if role == trace.Source {
		other = trace.Target
	}
	lookup, err := path.Read(e.budget, e.scope.Read[other].draft.Peek())
	if err != nil || !lookup.Value.Exists() {
		return hint{}
	}
	return hint{message: ", but the " + other.String() + " does; are the documents or the step's direction swapped?"}
}

// warnOfStrayWrite warns of a write that is about to make new levels which its author cannot have meant.
func (e *execution) warnOfStrayWrite(d *Destination, missing fieldpath.Lookup) {
	if missing.Value.Exists() {
		return
	}
	last := len(d.ToPath.Segments()) - 1
	var found hint
	var made string
	if d.ToPath.Segments()[missing.Found].Selector != nil {
		found = e.findSelectorTypo(d.ToPath, missing)
		made = " adds an item, since none matches"
	} else if missing.Found < last {
		found = findMissingPunctuation(d.ToPath, missing)
		made = " makes nested objects"
	}
	if !found.isEmpty() {
		stray := fault.At(e.entry.Step.Pointer, "the write to %s%s%s", d.ToPath, made, found.message)
		stray.Detail = found.detail
		e.report(fault.Diagnostic{Severity: found.severity(), Code: fault.NearMiss, Fault: stray}, d.ToPointer)
	}
}

// withDottedKeyHint adds a hint to the failure of a path that runs into a scalar, as labels.app.kubernetes.io/name
// does where there is a label app.
func withDottedKeyHint(err error, path fieldpath.Path, root document.Value) error {
	if !fault.IsStepFailure(err) {
		return err
	}
	found := findDottedKey(root, path)
	if found.isEmpty() {
		found = findDottedLabel(path, 0)
	}
	return fault.Rewrite(err, func(f *fault.Fault) { f.Message += found.message })
}
