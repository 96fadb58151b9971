package runner

import (
	"bytes"
	"cmp"
	"slices"
	"text/template/parse"
)

// Arm is one way through an if, a with or a range. Each has two: its body, and its else, written or not.
type Arm struct {
	Line        int // of the condition
	First, Last int // the lines that it spans; 0 for an else that is not written
}

// Arms returns the arms in the order of the text. Callers must not change the slice.
func (t *Template) Arms() []Arm { return t.arms() }

// listArms goes backwards, so that it knows the end of a branch before that of the one around it.
func (t *Template) listArms() []Arm {
	arms := make([]Arm, 2*len(t.branches))
	ends := make(map[*parse.BranchNode]int, len(t.branches))
	for i, branch := range slices.Backward(t.branches) {
		line := t.Line(int(branch.Pos))
		ends[branch] = max(line, t.lastLine(branch.List, ends))
		arms[2*i] = Arm{Line: line, First: line, Last: ends[branch]}
		arms[2*i+1] = Arm{Line: line}
		if last := t.lastLine(branch.ElseList, ends); last > 0 {
			arms[2*i+1] = Arm{Line: line, First: min(ends[branch]+1, last), Last: last}
			ends[branch] = last
		}
	}
	return arms
}

// lastLine returns the last line on which a list has more than space, or 0.
func (t *Template) lastLine(list *parse.ListNode, ends map[*parse.BranchNode]int) int {
	if list == nil {
		return 0
	}
	for _, node := range slices.Backward(list.Nodes) {
		if branch := branchOf(node); branch != nil {
			return ends[branch]
		}
		text, isText := node.(*parse.TextNode)
		if !isText {
			return t.Line(int(node.Position()))
		}
		if length := len(bytes.TrimRight(text.Text, " \t\r\n")); length > 0 {
			return t.Line(int(text.Pos) + length - 1)
		}
	}
	return 0
}

func (r *run) countArm(branch *parse.BranchNode, entered bool) {
	if r.options.Taken == nil {
		return
	}
	i, _ := slices.BinarySearchFunc(r.template.branches, branch, compareBranches)
	if entered {
		r.options.Taken[2*i]++
	} else {
		r.options.Taken[2*i+1]++
	}
}

func compareBranches(a, b *parse.BranchNode) int { return cmp.Compare(a.Pos, b.Pos) }

func branchOf(node parse.Node) *parse.BranchNode {
	switch node := node.(type) {
	case *parse.IfNode:
		return &node.BranchNode
	case *parse.WithNode:
		return &node.BranchNode
	case *parse.RangeNode:
		return &node.BranchNode
	default:
		return nil
	}
}
