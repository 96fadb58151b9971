package gotemplate

import (
	"strings"

	"github.com/patchbay-dev/patchbay/internal/crossplane/functions/gotemplate/runner"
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
	name := m.object.At(namePath)
	switch {
	case m.byName[name.Str()] == m:
		m.examineNode("the resource "+m.name(name.Str()), nil, m.root())
	case m.isStatus:
		path := document.Keys("status")
		m.examineNode("the XR", path, m.nearest(path))
	}
}

func (m *manifest) examineNode(owner string, path document.Path, node *yaml.Node) {
	m.noteRetyped(owner, path, node)
	if strings.Contains(node.Value.Str(), runner.NoValue) {
		m.warnOfNoValue(owner, path, node.Start, node.End)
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
			m.warnOfNoValue(owner, childPath, child.Entry, child.Lead)
		}
		m.examineNode(owner, childPath, child)
	}
}

func (m *manifest) warnOfNoValue(owner string, path document.Path, start, end int) {
	for _, piece := range m.output.PiecesIn(m.start+start, m.start+end) {
		text := m.output.Text[piece.Start:piece.End]
		if !piece.IsAction() || !strings.Contains(text, runner.NoValue) || !m.isFirstTime(piece, fault.NoValue) {
			continue
		}
		cause := "is missing or null"
		if piece.IsString {
			cause = "gave that text"
		}
		m.report(m.output.Line(piece.Start), fault.Warning(fault.NoValue, "", "%s has %s in %s, because {{ %s }} %s",
			owner, runner.NoValue, m.pathText(path), piece.Action(), cause))
		return
	}
}

// noteRetyped tells of a value that is exactly what one action printed from a string, and yet is no string.
func (m *manifest) noteRetyped(owner string, path document.Path, node *yaml.Node) {
	isBare := node.Style == yaml.Plain || node.Style == yaml.FlowMap || node.Style == yaml.FlowList
	if !isBare || node.Value.Kind() == document.String || node.Tag() != "" || len(path) == 0 {
		return
	}
	pieces := m.piecesOf(node)
	piece := pieces[0]
	if len(pieces) > 1 || !piece.IsString || piece.Start != m.start+node.Start || piece.End != m.start+node.End {
		return
	}
	// An author who writes "true" or "3" in an action and prints it bare means the boolean or the number.
	text := m.output.Text[piece.Start:piece.End]
	isMeant := m.program.template.Names(text) && (node.Value.IsContainer() || node.Value.Text() == text)
	if isMeant || !m.isFirstTime(piece, fault.Retyped) || piece.PrintsYAML() {
		return
	}
	m.report(m.output.Line(piece.Start), fault.Note(fault.Retyped, "",
		"%s has %s in %s, though {{ %s }} printed a string; pipe it through quote to keep it one",
		owner, node.Value.Kind(), m.pathText(path), piece.Action()))
}

// isFirstTime lets an action be reported only once, since one in a loop would say the same of every item.
func (r *rendering) isFirstTime(piece runner.Piece, code fault.Code) bool {
	key := reportedAction{offset: piece.Source(), code: code}
	if r.reported[key] || r.hasReportedEnough() {
		return false
	}
	if r.reported == nil {
		r.reported = map[reportedAction]bool{}
	}
	r.reported[key] = true
	return true
}

type reportedAction struct {
	offset int
	code   fault.Code
}
