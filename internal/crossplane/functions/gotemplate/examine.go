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

// isSuspect is a quick test for whether examine can find anything.
func (m *manifest) isSuspect() bool {
	for _, piece := range m.output.PiecesIn(m.start, m.start+len(m.text)) {
		if !piece.IsAction() {
			continue
		}
		text := m.output.Text[piece.Start:piece.End]
		if strings.Contains(text, runner.NoValue) || piece.IsString && readsAsOtherType(text) {
			return true
		}
	}
	return false
}

func readsAsOtherType(text string) bool {
	return text[0] == '{' || text[0] == '[' || yaml.PlainScalar(text).Kind() != document.String
}

// examine goes through the fields of a manifest that reach the desired state.
func (m *manifest) examine() {
	name := m.object.At(namePath).Str()
	e := &examination{manifest: m, resource: name, reported: map[reportedAction]bool{}}
	switch {
	case m.byName[name] == m:
		e.owner = "the resource " + m.name(name)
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
	e.noteRetyped(path, node)
	if strings.Contains(node.Value.Str(), runner.NoValue) {
		e.warnOfNoValue(path, node.Start, node.End)
	}
	for i := range node.Children {
		child := &node.Children[i]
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
		e.examineNode(childPath, child)
	}
}

func (e *examination) warnOfNoValue(path document.Path, start, end int) {
	for _, piece := range e.output.PiecesIn(e.start+start, e.start+end) {
		text := e.output.Text[piece.Start:piece.End]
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

// noteRetyped tells of a value that is exactly what one action printed from a string, and yet is no string.
func (e *examination) noteRetyped(path document.Path, node *yaml.Node) {
	isBare := node.Style == yaml.Plain || node.Style == yaml.FlowMap || node.Style == yaml.FlowList
	if !isBare || node.Value.Kind() == document.String || node.Tag() != "" || len(path) == 0 {
		return
	}
	pieces := e.piecesOf(node)
	piece := pieces[0]
	if len(pieces) > 1 || !piece.IsString || piece.Start != e.start+node.Start || piece.End != e.start+node.End {
		return
	}
	// An author who writes "true" or "3" in an action and prints it bare means the boolean or the number.
	text := e.output.Text[piece.Start:piece.End]
	isMeant := e.program.template.Names(text) && (node.Value.IsContainer() || node.Value.Text() == text)
	if isMeant || !e.isFirstTime(piece, fault.Retyped) || piece.PrintsYAML() {
		return
	}
	e.reportField(piece, path, fault.Note(fault.Retyped, "",
		"%s has %s in %s, though {{ %s }} printed a string; pipe it through quote to keep it one",
		e.owner, node.Value.Kind(), e.pathText(path), piece.Action()))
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

// reportField leaves the last word to the pipeline, in which a later step may mend the field or hold its resource back.
func (e *examination) reportField(piece runner.Piece, path document.Path, diagnostic fault.Diagnostic) {
	diagnostic.Line = e.output.Line(piece.Start)
	e.program.place(&diagnostic.Fault)
	e.response.FieldDiagnostics = append(e.response.FieldDiagnostics,
		pipeline.FieldDiagnostic{Diagnostic: diagnostic, Resource: e.resource, Path: slices.Clone(path)})
}
