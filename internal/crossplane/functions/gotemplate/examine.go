package gotemplate

import (
	"slices"
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
	"github.com/patchbay-dev/patchbay/internal/crossplane/pipeline"
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/document/yaml"
	"github.com/patchbay-dev/patchbay/internal/fault"
)

// isSuspect is a quick test for whether examine can find anything. It spares most manifests a second parse.
func (m *manifest) isSuspect() bool {
	for _, piece := range m.output.PiecesIn(m.start, m.start+len(m.text)) {
		if !piece.IsAction() {
			continue
		}
		text := m.output.TextOf(piece)
		if strings.Contains(text, runner.NoValue) || mayBeRetyped(piece, text) || m.misprintOf(piece, text) != "" {
			return true
		}
	}
	for _, piece := range m.output.EmptyStringsIn(m.start, m.start+len(m.text)) {
		const mostSpaces = 64
		before := strings.TrimRight(m.output.Text[max(piece.Start-mostSpaces, 0):piece.Start], " ")
		if strings.HasSuffix(before, ":") || strings.HasSuffix(before, "-") {
			return true
		}
	}
	return false
}

// examine goes through the fields of a manifest that reach the desired state.
func (m *manifest) examine() {
	name := m.object.At(namePath).Str()
	e := &examination{manifest: m, resource: name, reported: map[reportedAction]bool{}}
	switch {
	case m.byName[name] == m:
		e.owner = "the resource " + m.name()
		e.examineNode(nil, m.root())
	case m.isStatus:
		e.owner = "the XR"
		path := document.Keys("status")
		e.examineNode(path, m.nearest(path))
	}
}

// examination is the search of one manifest for values that came out wrong.
type examination struct {
	*manifest
	resource string // "" for the XR
	owner    string // the same, for messages
	reported map[reportedAction]bool
}

func (e *examination) examineNode(path document.Path, node *yaml.Node) {
	e.noteRetypedValue(path, node)
	if len(node.Children()) == 0 || node.Style == yaml.FlowList {
		e.warnOfMisprint(path, node.Start, node.End)
	}
	if strings.Contains(node.Value.Str(), runner.NoValue) {
		e.warnOfNoValue(path, node.Start, node.End)
	}
	for i := range node.Children() {
		child := &node.Children()[i]
		segment := document.Index(i)
		if node.Style.IsMap() {
			segment = document.Key(child.Name)
		}
		// An entry that a later one with the same key replaces reaches nothing.
		if !child.IsMerge && !document.Equal(node.Value.Child(segment), child.Value) {
			continue
		}
		childPath := append(path, segment) //nolint:gocritic // each child is done with it before the next
		if strings.Contains(child.Name, runner.NoValue) {
			e.warnOfNoValue(childPath, child.Entry, child.Lead)
		}
		if node.Style.IsMap() {
			e.noteRetypedKey(childPath, child)
		}
		e.examineNode(childPath, child)
	}
}

func (e *examination) warnOfNoValue(path document.Path, start, end int) {
	for _, piece := range e.output.PiecesIn(e.start+start, e.start+end) {
		text := e.output.TextOf(piece)
		if !piece.IsAction() || !strings.Contains(text, runner.NoValue) || !e.isFirstTime(piece, fault.NoValue) {
			continue
		}
		cause := "is missing or null"
		if piece.IsString {
			cause = "gave that text"
		}
		e.reportField(piece, path, fault.Warning(fault.NoValue, "", "%s has %s in %s, because {{ %s }} %s",
			e.owner, runner.NoValue, e.pathText(path), piece.Action(), cause))
		return
	}
}

// isFirstTime lets an action be reported only once, since one in a loop would say the same of every item.
func (e *examination) isFirstTime(piece runner.Piece, code fault.Code) bool {
	key := reportedAction{offset: piece.Source(), code: code}
	if e.reported[key] || len(e.response.FieldDiagnostics) >= mostDiagnostics {
		return false
	}
	e.reported[key] = true
	return true
}

type reportedAction struct {
	offset int
	code   fault.Code
}

// reportField adds a diagnostic that the pipeline drops if a later step changes the field or holds its resource back.
func (e *examination) reportField(piece runner.Piece, path document.Path, diagnostic fault.Diagnostic) {
	diagnostic = e.program.placed(e.output.LineOf(piece), diagnostic)
	e.response.FieldDiagnostics = append(e.response.FieldDiagnostics,
		pipeline.FieldDiagnostic{Diagnostic: diagnostic, Resource: e.resource, Path: slices.Clone(path)})
}
