package edit

import (
	"math"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document/yaml"
)

// layoutSurvey looks through nodes for how a mapping and a list are indented below their key.
type layoutSurvey struct {
	layout          layout
	hasMap, hasList bool
	nodesLeft       int
}

func (s *layoutSurvey) isDone() bool { return s.hasMap && s.hasList || s.nodesLeft <= 0 }

func (s *layoutSurvey) visit(n *yaml.Node) {
	for i := 0; i < len(n.Children()) && !s.isDone(); i++ {
		s.nodesLeft--
		s.measure(n, &n.Children()[i])
	}
	for i := 0; i < len(n.Children()) && !s.isDone(); i++ {
		if isBlock(&n.Children()[i]) {
			s.visit(&n.Children()[i])
		}
	}
}

func (s *layoutSurvey) measure(parent, child *yaml.Node) {
	switch {
	case parent.Style != yaml.BlockMap:
	case child.Style == yaml.BlockMap && !s.hasMap:
		s.layout.mapIndent = int(child.Indent - parent.Indent)
		s.hasMap = true
	case child.Style == yaml.BlockList && !s.hasList:
		s.layout.listIndent = int(child.Indent - parent.Indent)
		s.hasList = true
	}
}

// layoutNear returns the layout of the nearest collections to a node, or else of the file's first, or else kubectl's.
func (e *editor) layoutNear(n *yaml.Node) layout {
	const nodesPerLevel = 64
	const levels = 8
	s := layoutSurvey{layout: e.layoutOfFile(), nodesLeft: nodesPerLevel}
	s.visit(n)
	for _, ancestor := range slices.Backward(e.ancestors[max(len(e.ancestors)-levels, 0):]) {
		s.measure(ancestor, n)
		s.nodesLeft = nodesPerLevel
		s.visit(ancestor)
		n = ancestor
	}
	return s.layout
}

func (e *editor) layoutOfFile() layout {
	if e.fileLayout == nil {
		s := layoutSurvey{layout: kubectlLayout, nodesLeft: math.MaxInt}
		for i := range e.file.Documents {
			s.visit(&e.file.Documents[i])
		}
		e.fileLayout = &s.layout
	}
	return *e.fileLayout
}

// listQuoting returns the quotes that the first items of a list all have, or Plain.
func listQuoting(n *yaml.Node) yaml.Style {
	const sample = 16
	if !n.Style.IsList() || len(n.Children()) == 0 {
		return yaml.Plain
	}
	style := n.Children()[0].Style
	byChoice := false // a text that needs its quotes says nothing of the author's taste
	for i := range min(len(n.Children()), sample) {
		if n.Children()[i].Style != style || !isQuoted(style) {
			return yaml.Plain
		}
		byChoice = byChoice || !yaml.NeedsQuotes(n.Children()[i].Text)
	}
	if !byChoice {
		return yaml.Plain
	}
	return style
}

func isQuoted(style yaml.Style) bool { return style == yaml.SingleQuoted || style == yaml.DoubleQuoted }
