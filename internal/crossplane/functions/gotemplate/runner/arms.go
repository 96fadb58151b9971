package runner

import (
	"cmp"
	"slices"
	"text/template/parse"
)

// Arms returns the line of each way through an if, a with or a range, in the order of the text. Each has two:
// its body, and its else, written or not.
func (t *Template) Arms() []int {
	lines := make([]int, 0, 2*len(t.branches))
	for _, branch := range t.branches {
		line := t.Line(int(branch.Pos))
		lines = append(lines, line, line)
	}
	return lines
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
