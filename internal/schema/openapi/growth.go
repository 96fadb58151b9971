package openapi

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

const (
	// How deep allOf, anyOf, oneOf and not may nest over one value. A circle of references is past any depth.
	maxBranchDepth = 32
	// How many checks one value and one line of its descendants may take, whatever the document.
	maxChecksPerValue = 10_000
	// kin-openapi checks the matching branch of an anyOf twice, so to it nested ones are exponential too.
	anyOfPasses = 2
)

// checkGrowth refuses a schema that multiplies the work of checking any document. nodes are all of its nodes, root first.
func checkGrowth(nodes []*Node) error {
	depths := branchDepths{}
	if slices.ContainsFunc(nodes, func(n *Node) bool { return depths.of(n) > maxBranchDepth }) {
		return fault.Invalid("", "allOf, anyOf, oneOf, not and $ref form a circle, or nest more than %d deep, over one value", maxBranchDepth)
	}
	if mostChecks(nodes) > maxChecksPerValue {
		return fault.Invalid("", "allOf, anyOf, oneOf and not multiply so that one value could take more than %d checks", maxChecksPerValue)
	}
	return nil
}

type branchDepths map[*Node]int

func (d branchDepths) of(n *Node) int {
	if depth, seen := d[n]; seen {
		return depth
	}
	d[n] = maxBranchDepth + 1 // for whoever comes back to it before it is done
	depth := 0
	for _, branch := range n.branches() {
		depth = max(depth, 1+d.of(branch))
	}
	d[n] = depth
	return depth
}

// mostChecks counts those of one value and one line of its descendants. How far a recursive schema leads is up to the
// document, and is counted as that is checked, so there it counts only those of one value.
func mostChecks(nodes []*Node) int {
	deep := checkCounts{counts: map[*Node]int{}, withChildren: true}
	most := deep.of(nodes[0])
	if !deep.recurs {
		return most
	}
	flat := checkCounts{counts: map[*Node]int{}}
	most = 0
	for _, n := range nodes {
		most = max(most, flat.of(n))
	}
	return most
}

type checkCounts struct {
	counts       map[*Node]int // 0 until a node is done
	withChildren bool
	recurs       bool
}

func (c *checkCounts) of(n *Node) int {
	if checks, seen := c.counts[n]; seen || n == nil {
		c.recurs = c.recurs || seen && checks == 0
		return checks
	}
	c.counts[n] = 0
	checks := 1
	if c.withChildren {
		checks += c.costliestChild(n)
	}
	for _, branch := range n.branches() {
		checks += c.of(branch)
	}
	for _, branch := range n.anyOf {
		checks += (anyOfPasses - 1) * c.of(branch)
	}
	c.counts[n] = min(checks, maxChecksPerValue+1)
	return c.counts[n]
}

func (c *checkCounts) costliestChild(n *Node) int {
	most := max(c.of(n.Items), c.of(n.Additional))
	for _, property := range n.Properties {
		most = max(most, c.of(property))
	}
	return most
}
