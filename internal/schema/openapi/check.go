package openapi

import (
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
)

// Result is what Check found.
type Result struct {
	Violations []report.Violation // at most fault.MaxFaults, in the order of the walk
	Keywords   []string           // the keyword that each of them breaks
}

// Check reports how doc breaks a schema. It fails only at a limit.
func Check(budget *limit.Budget, root *Node, doc document.Value) (Result, error) {
	c := &checker{budget: budget, visits: budget.NewVisits(doc.Count()), path: make(document.Path, 0, 16)}
	c.check(root, doc)
	return c.Result, budget.Err()
}

// checker walks a document beside its schema, and hands each scalar to a library. Given whole documents,
// the libraries cannot be stopped, take quadratic time over many errors, and lose track of where they are.
type checker struct {
	Result
	budget *limit.Budget
	visits limit.Visits
	path   document.Path
	trial  *trial // set inside anyOf, oneOf and not, where a violation is only an answer
}

type trial struct {
	failed bool
}

func (c *checker) done() bool {
	return c.budget.Err() != nil || len(c.Violations) >= fault.MaxFaults || c.trial != nil && c.trial.failed
}

func (c *checker) spend(size int) { c.budget.Stop(c.visits.Spend(size)) }

func (c *checker) check(n *Node, v document.Value) {
	if n == nil || c.done() {
		return
	}
	c.spend(len(v.Text()) + v.Len())
	switch {
	case !v.IsContainer():
		c.checkScalar(n, v)
	case !n.HasType(v.Kind()):
		c.report(n, v, "type")
		return
	case v.Kind() == document.Object:
		c.checkObject(n, v)
	default:
		c.checkArray(n, v)
	}
	for i := range n.bounds {
		if b := &n.bounds[i]; b.isBrokenBy(v) && (n.HasType(v.Kind()) || v.IsNumber()) {
			c.report(n, v, b.keyword)
		}
	}
	if v.IsSet() || !n.NullEndsCheck {
		c.checkBranches(n, v)
	}
}

func (c *checker) checkScalar(n *Node, v document.Value) {
	if !n.onlyTyped || !n.HasType(v.Kind()) {
		c.spend(n.enum.Size())
		if n.hasSlowFormat() {
			c.budget.Stop(c.budget.Charge(limit.FormatByte, len(v.Str())))
		}
		if c.budget.Err() != nil {
			return
		}
		for _, keyword := range n.validator()(v) {
			c.report(n, v, keyword)
		}
	}
	if n.pattern == nil || v.Kind() != document.String || c.budget.Err() != nil {
		return
	}
	matches, err := n.pattern.Matches(c.budget, v.Str())
	c.budget.Stop(err)
	if !matches {
		c.report(n, v, "pattern")
	}
}

func (c *checker) checkObject(n *Node, object document.Value) {
	c.checkContainerEnum(n, object)
	for _, key := range n.Required {
		if c.done() {
			return
		}
		c.spend(len(key))
		if !object.Get(key).Exists() {
			c.reportAt(document.Key(key), n, "required")
		}
	}
	for key, value := range object.Members() {
		child := n.child(key)
		if child == nil && n.Closed {
			c.reportAt(document.Key(key), n, "additionalProperties")
		}
		c.checkAt(document.Key(key), child, value)
	}
}

func (c *checker) checkArray(n *Node, array document.Value) {
	c.checkContainerEnum(n, array)
	switch {
	case array.Len() < 2:
	case n.UniqueItems:
		c.checkUnique(n, array, "uniqueItems", func(item document.Value) document.Value { return item })
	case n.UniqueKeys != nil:
		c.checkUnique(n, array, ListMapKeys, func(item document.Value) document.Value { return Only(item, n.UniqueKeys...) })
	}
	for i, item := range array.Items() {
		c.checkAt(document.Index(i), n.Items, item)
	}
}

func (c *checker) checkContainerEnum(n *Node, v document.Value) {
	if n.enum.Len() == 0 {
		return
	}
	c.spend(n.enum.Size())
	if !slices.ContainsFunc(n.enum.Items(), func(allowed document.Value) bool { return document.Equal(allowed, v) }) {
		c.report(n, v, "enum")
	}
}

func (c *checker) checkUnique(n *Node, array document.Value, keyword string, identity func(document.Value) document.Value) {
	seen := make(map[string]bool, array.Len())
	for i, item := range array.Items() {
		c.spend(item.Size() + len(n.UniqueKeys))
		if c.done() {
			return
		}
		id := canonical(identity(item))
		if seen[id] {
			c.reportAt(document.Index(i), n, keyword)
		}
		seen[id] = true
	}
}

func (c *checker) checkBranches(n *Node, v document.Value) {
	for _, branch := range n.allOf {
		c.check(branch, v)
	}
	if len(n.anyOf) > 0 && c.countMatches(n.anyOf, v, 1) == 0 {
		c.report(n, v, "anyOf")
	}
	if len(n.oneOf) > 0 && c.countMatches(n.oneOf, v, 2) != 1 {
		c.report(n, v, "oneOf")
	}
	if c.countMatches(n.not, v, 1) > 0 {
		c.report(n, v, "not")
	}
}

// countMatches counts the branches that v satisfies, until there are enough.
func (c *checker) countMatches(branches []*Node, v document.Value, enough int) int {
	outer := c.trial
	count := 0
	for i := 0; i < len(branches) && count < enough && !c.done(); i++ {
		c.trial = &trial{}
		c.check(branches[i], v)
		if !c.trial.failed {
			count++
		}
		c.trial = outer
	}
	return count
}

func (c *checker) checkAt(segment document.Segment, n *Node, v document.Value) {
	c.path = append(c.path, segment)
	c.check(n, v)
	c.path = c.path[:len(c.path)-1]
}

// reportAt records that a key or item of the current value breaks a keyword of n.
func (c *checker) reportAt(segment document.Segment, n *Node, keyword string) {
	c.path = append(c.path, segment)
	c.report(n, document.Value{}, keyword)
	c.path = c.path[:len(c.path)-1]
}

// report records that v, which is at the current path, breaks a keyword of n.
func (c *checker) report(n *Node, v document.Value, keyword string) {
	if c.trial != nil {
		c.trial.failed = true
	}
	if c.done() {
		return
	}
	c.Violations = append(c.Violations, report.Violation{Path: slices.Clone(c.path), Message: explain(keyword, n, v)})
	c.Keywords = append(c.Keywords, keyword)
}
