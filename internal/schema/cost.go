package schema

import (
	"maps"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// The validators cannot be stopped once started, so their work is counted beforehand, in visits:
// one value checked against one schema object.
const (
	// A schema is refused if one value and its first descendants could take this many.
	maxVisitsPerValue = 10_000
	// kin-openapi checks the matching branch of an anyOf twice, so nested ones double at each level.
	anyOfPasses = 2

	bytesPerVisit        = 256
	patternStepsPerVisit = 128
	enumValuesPerVisit   = 16
)

// checkGrowth refuses a schema whose cost multiplies whatever the document is.
func checkGrowth(root *node) error {
	g := growth{visits: map[*node]int{}, entered: map[*node]int{}}
	visits := g.measure(root, 0)
	switch {
	case g.circular:
		return fault.Invalid("", "the schema refers to itself without going into a property or an item")
	case visits > maxVisitsPerValue:
		return fault.Invalid("", "allOf, anyOf, oneOf and not multiply so that one value could take more than %d checks", maxVisitsPerValue)
	default:
		return nil
	}
}

type growth struct {
	visits   map[*node]int
	entered  map[*node]int // the nodes being measured, with how deep in a document each applies
	circular bool
}

func (g *growth) measure(n *node, depth int) int {
	if n == nil {
		return 0
	}
	if at, ok := g.entered[n]; ok {
		g.circular = g.circular || at == depth
		return 0
	}
	if visits, ok := g.visits[n]; ok {
		return visits
	}
	g.entered[n] = depth
	defer delete(g.entered, n)
	visits := 1
	for _, branch := range n.branches() {
		visits += g.measure(branch, depth)
	}
	for _, branch := range n.anyOf {
		visits += (anyOfPasses - 1) * g.measure(branch, depth)
	}
	costliest := max(g.measure(n.items, depth+1), g.measure(n.additional, depth+1))
	for _, key := range slices.Sorted(maps.Keys(n.properties)) {
		costliest = max(costliest, g.measure(n.properties[key], depth+1))
	}
	g.visits[n] = min(visits+costliest, maxVisitsPerValue+1)
	return g.visits[n]
}

// checkCost refuses to check a document if that would take more visits than a request may add items.
func checkCost(budget *limit.Budget, root *node, doc document.Value) error {
	m := meter{left: budget.Items}
	if m.visit(root, doc, 1); m.left < 0 {
		return limit.Exceeded("max-items", "checking the document against its schema would take more steps than the limit of %d", budget.Items)
	}
	return budget.Work(doc.Size())
}

type meter struct {
	left int
}

func (m *meter) visit(n *node, v document.Value, times int) {
	if n == nil || m.left < 0 {
		return
	}
	m.left -= times * n.cost(v)
	for _, branches := range [...][]*node{n.allOf, n.oneOf, n.not} {
		for _, branch := range branches {
			m.visit(branch, v, times)
		}
	}
	for _, branch := range n.anyOf {
		m.visit(branch, v, times*anyOfPasses)
	}
	for key, value := range v.Members() {
		m.visit(n.child(document.Key(key)), value, times)
	}
	for _, item := range v.Items() {
		m.visit(n.items, item, times)
	}
}

// cost is the work of checking v itself, in visits.
func (n *node) cost(v document.Value) int {
	const keysPerVisit = 8
	cost := 1 + (v.Len()+len(n.properties))/keysPerVisit + len(v.Str())/bytesPerVisit + n.keywords.Get("required").Len()/2
	if n.pattern != nil {
		cost += n.pattern.size * len(v.Str()) / patternStepsPerVisit
	}
	if enum := n.keywords.Get("enum"); enum.Exists() {
		cost += enum.Count()/enumValuesPerVisit + enum.Size()/bytesPerVisit
	}
	if n.is("uniqueItems") || n.keywords.Get(listType).Str() == "set" {
		cost += v.Count() + v.Size()/bytesPerVisit
	}
	return cost
}
