package engine

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fieldpath"
	"github.com/patchbay-dev/patchbay/internal/trace"
)

// stepSecrets is what the running step has to do with secrets.
type stepSecrets struct {
	seen       bool // it has looked at one, so the details of its failure may quote it
	feedsOne   bool // it is working out a value for a place where a secret stands
	spellsPath bool // it writes to one place, which its own text names
	inPatch    bool // it is reading a patch for a target that has one
}

// markAt marks a value as one that stands at a path of a document that is being written.
func (e *execution) markAt(role trace.Role, path document.Path, value document.Value) document.Value {
	root := e.scope.Write[role]
	if role == trace.Target {
		root = e.position.root
		path = e.position.fromRoot(path)
	}
	return e.scope.Secrets[role].MarkAt(root.draft.Peek(), path, value)
}

// apply does the step's action. If that writes to a secret, so is what it reads, even if it then fails.
func (s *Step) apply(e *execution) error {
	to := s.Destination()
	if to != nil && len(to.ToPath.Plain()) > 0 {
		e.secrets.spellsPath = true
		e.secrets.feedsOne = e.markAt(to.To, to.ToPath.Plain(), document.NewNull()).IsSecret()
	}
	err := s.Action.apply(e)
	e.secrets.feedsOne = false
	e.secrets.spellsPath = false
	if to == nil || !isFailure(err) {
		return err
	}
	wasRefused := e.budget.Err() != nil
	if e.leadsToSecret(to) {
		e.secrets.seen = true
		e.entry.MarkInputs()
	}
	if !wasRefused && e.budget.Err() != nil {
		return e.budget.Err()
	}
	return err
}

// leadsToSecret finds out by a write to a copy, which costs too much for a step that succeeds. That also tells of a
// wildcard, a selector, and a Secret's whole data.
func (e *execution) leadsToSecret(to *Destination) bool {
	trial := document.NewDraft(e.scope.Write[to.To].Value())
	var written []document.Path
	_ = to.ToPath.Places(e.budget, &trial, func(place fieldpath.Place) error { // a path that does not fit leads nowhere
		for _, item := range place.NewItems {
			trial.Set(item.Path, item.After)
		}
		trial.Set(place.Path, document.NewString(""))
		written = append(written, place.Path)
		return fieldpath.ChargeForPlace(e.budget, place.Path)
	})
	if e.budget.Err() != nil && len(to.ToPath.Plain()) == 0 { // the places that were not reached may be secret
		return true
	}
	marked := e.markAt(to.To, nil, trial.Value())
	return slices.ContainsFunc(written, func(path document.Path) bool { return marked.At(path).IsSecret() })
}

// markRead marks a value that the step has read on its way to a secret. The parts of a container may go to
// other places, so they are marked once they are written.
func (e *execution) markRead(value document.Value) document.Value {
	if e.secrets.feedsOne && !value.IsContainer() {
		value = value.AsSecret()
	}
	if e.secrets.inPatch {
		value = value.MarkChildren(e.markPartOfPatch)
	}
	e.lookAt(value)
	return value
}

// markPartOfPatch marks a member of a patch, or an operation of a JSON Patch, by the place in the target that it is for.
func (e *execution) markPartOfPatch(segment document.Segment, part document.Value) document.Value {
	if !segment.IsIndex() {
		return e.markAt(trace.Target, document.Path{segment}, part)
	}
	tokens, isPointer := document.SplitPointer(part.Get("path").Str())
	if !isPointer {
		return part
	}
	return part.MarkChildren(func(field document.Segment, value document.Value) document.Value {
		if field.Key != "value" {
			return value
		}
		return e.markAt(trace.Target, e.peek(trace.Target).PathOf(tokens), value)
	})
}

func (e *execution) lookAt(value document.Value) {
	e.secrets.seen = e.secrets.seen || e.secrets.feedsOne || value.HoldsSecret()
}

// markWritten marks what a step has just put where a secret stands, in the document too.
func (e *execution) markWritten(role trace.Role, path document.Path, value document.Value) document.Value {
	marked := e.markAt(role, path, value)
	e.wroteSecret = e.wroteSecret || marked.HoldsSecret() || value.Str() == "Secret"
	if doc := e.scope.Write[role]; marked.HoldsSecret() && document.Identical(doc.At(path), value) {
		doc.draft.Set(path, marked)
	}
	return marked
}

// markTrace goes over the entries of a program that has written a secret. The step that made the target a Secret
// may have come after the one that filled it, and either after the one that fetched the value.
func (e *execution) markTrace(entries []trace.Entry) {
	if target := e.scope.Write[trace.Target]; target != nil {
		places := e.scope.Secrets[trace.Target]
		target.draft = document.NewDraft(places.Mark(target.Value()))
		for i := range entries {
			for j := range entries[i].Writes {
				if write := &entries[i].Writes[j]; write.Document == trace.Target {
					write.Before = places.MarkAt(target.draft.Peek(), write.Path, write.Before)
					write.After = places.MarkAt(target.draft.Peek(), write.Path, write.After)
				}
			}
		}
	}
	trace.MarkSources(entries)
}

// hideKeys returns the text of a path that a search has found, up to the first key of an object that is secret as a
// whole. An expression can make such a key from a secret.
func hideKeys(root document.Value, path document.Path, text string) string {
	for i := 0; i < len(path) && root.HoldsSecret(); i++ {
		if root.IsSecret() && !path[i].IsIndex() {
			return fieldpath.Join(path[:i].String(), document.Hidden)
		}
		root = root.At(path[i : i+1])
	}
	return text
}

// shownKey is hideKeys for one key of an object.
func shownKey(object document.Value, key string) string {
	if object.IsSecret() {
		return document.Hidden
	}
	return key
}
