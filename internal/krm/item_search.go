package krm

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/edit"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/engine/search"
	"github.com/patchbay-dev/patchbay/internal/kube/object"
	"github.com/patchbay-dev/patchbay/internal/patch"
)

// itemSearch is a search-replace in one item.
type itemSearch struct {
	*run
	query  *search.Query
	typing search.Typing
	item   *item
	size   int  // of the item, with what has been put so far
	warned bool // that it is encrypted
}

// accept reports a hit and notes its change, unless the field is the orchestrator's.
func (s *itemSearch) accept(hit search.Hit) error {
	if isOrchestratorField(hit.Path) {
		return nil
	}
	putsComment := s.query.PutsComment() && s.file != nil && s.file.Format == document.YAML
	if (s.query.PutsValue() || putsComment) && s.item.IsEncrypted() {
		return s.warnOfEncryption()
	}
	found := s.query.Change(hit, s.typing, s.item.Value)
	if err := s.charge(found, hit.Comment); err != nil {
		return err
	}
	message := matchMessage
	var mark edit.Mark
	if putsComment {
		message = "put the comment"
		mark.Comment = &hit.Comment
	}
	if found.After.Exists() {
		if object.AnnotationsPath.HasPrefix(found.Path) && len(orchestratorKeys(s.item.Value)) > 0 {
			return errNoRoomForAnnotations
		}
		message = writeMessages[found.Op()]
		mark.SingleQuotes = !hit.Node.IsQuoted() && breaksPlainStyle(hit.Value)
		s.changes = append(s.changes, change{item: s.item, path: found.Path, value: found.After})
	}
	if mark.Comment != nil || mark.SingleQuotes {
		mark.Document = s.item.Document
		mark.Path = slices.Concat(s.item.Path, found.Path)
		s.marks = append(s.marks, mark)
	}
	before := s.Secrets.MarkAt(s.item.Value, found.Path, found.Before)
	after := s.Secrets.MarkAt(s.item.Value, found.Path, found.After)
	result := fieldResult(s.item, message, byPathSpelling(found.Path), before, after)
	result.fieldPath = found.Path
	return s.report(result)
}

// breaksPlainStyle reports whether a text may need quotes for its characters. kpt gives such a text single ones.
func breaksPlainStyle(text string) bool {
	isText := yaml.PlainScalar(text).Kind() == document.String
	return isText && (yaml.NeedsQuotes(text) || strings.ContainsAny(text, ",[]{}?"))
}

func (s *itemSearch) warnOfEncryption() error {
	if s.warned {
		return nil
	}
	s.warned = true
	return s.report(Result{Diagnostic: patch.PassedOver(s.item.pointer), item: s.item})
}

func (s *itemSearch) charge(found document.Change, comment string) error {
	s.size += len(comment)
	if found.After.Exists() {
		s.size += found.After.Size() - found.Before.Size()
	}
	if err := s.budget.WaitForRoom(s.size); err != nil {
		return err
	}
	return s.budget.Grow(len(comment), s.countNewKeys(found))
}

// countNewKeys counts the keys that a change adds to the item, those of missing parents included.
func (s *itemSearch) countNewKeys(change document.Change) int {
	if change.Before.Exists() || !change.After.Exists() {
		return 0
	}
	existing := len(change.Path)
	for !s.item.Value.At(change.Path[:existing]).Exists() {
		existing--
	}
	return len(change.Path) - existing
}

// byPathSpelling returns a path as by-path spells it, which is with no brackets around a key that holds dots.
func byPathSpelling(path document.Path) string {
	var text []byte
	for i, step := range path {
		switch {
		case step.IsIndex():
			text = document.Path{step}.AppendText(text)
		case i > 0:
			text = append(append(text, '.'), step.Key...)
		default:
			text = append(text, step.Key...)
		}
	}
	return string(text)
}
