package schema

import (
	"encoding/json"
	"slices"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// A recursive schema can double its work at each level of a document, so visits are counted.
const (
	visitsPerAllowedItem = 5
	visitsPerValue       = 4 * maxChecksPerValue
)

// checker walks a document beside its schema, and hands each scalar to a library. Given whole documents,
// the libraries cannot be stopped, take quadratic time over many errors, and lose track of where they are.
type checker struct {
	budget     *limit.Budget
	structural bool
	path       document.Path
	visitsLeft int
	err        error // a limit, which ends the walk

	violations []Violation
	trial      *trial // set inside anyOf, oneOf and not, where a violation is only an answer
	blocksCEL  bool   // a rule could not count on the types and sizes that it was compiled for
	overhead   int    // what the x-kubernetes-validations that apply cost beyond what CEL charges; 0 if none does
}

type trial struct {
	failed bool
}

// checkDocument returns the finished checker.
func checkDocument(budget *limit.Budget, root *node, doc document.Value, structural bool) *checker {
	c := &checker{budget: budget, structural: structural, path: make(document.Path, 0, 16)}
	c.visitsLeft = min(visitsPerAllowedItem*budget.Items, visitsPerValue*(1+doc.Count()))
	c.check(root, doc)
	return c
}

func (c *checker) done() bool {
	return c.err != nil || len(c.violations) >= fault.MaxFaults || c.trial != nil && c.trial.failed
}

func (c *checker) spend(size int) {
	if c.visitsLeft--; c.err == nil && c.visitsLeft < 0 {
		c.err = limit.Exceeded("max-items", "checking the document against its schema takes too many steps for its size and the limit of %d", c.budget.Items)
	}
	if c.err == nil {
		c.err = c.budget.Work(size)
	}
}

func (c *checker) check(n *node, v document.Value) {
	if n == nil || c.done() {
		return
	}
	c.spend(len(v.Text()) + v.Len())
	if n.rules > 0 {
		c.overhead += n.rules * (costPerEvaluation + printedLength(c.path)/pathBytesPerCost)
	}
	switch {
	case !v.IsContainer():
		c.scalar(n, v)
	case !n.hasType(v.Kind()):
		c.broke(n, v, "type")
		return
	case v.Kind() == document.Object:
		c.object(n, v)
	default:
		c.array(n, v)
	}
	if v.IsSet() || !c.structural && !n.is("nullable") {
		c.branches(n, v)
	}
}

func (c *checker) scalar(n *node, v document.Value) {
	if !n.onlyTyped || !n.hasType(v.Kind()) {
		c.spend(n.keywords.Get("enum").Size())
		for _, keyword := range n.judge()(v) {
			c.broke(n, v, keyword)
		}
	}
	if n.pattern != nil && v.Kind() == document.String && c.err == nil {
		var match []string
		if match, c.err = n.pattern.Find(c.budget, v.Str()); match == nil {
			c.broke(n, v, "pattern")
		}
	}
}

var resourceKeys = []document.Value{document.NewString("apiVersion"), document.NewString("kind")}

func (c *checker) object(n *node, object document.Value) {
	c.container(n, object, "minProperties", "maxProperties")
	c.require(n, object, n.keywords.Get("required").Items())
	if c.structural && n.is(embeddedResource) {
		c.require(n, object, resourceKeys)
	}
	for key, value := range object.Members() {
		c.enter(document.Key(key))
		if child := n.child(document.Key(key)); child == nil && n.closed {
			c.broke(n, value, "additionalProperties")
		} else {
			c.check(child, value)
		}
		c.leave()
	}
}

func (c *checker) require(n *node, object document.Value, keys []document.Value) {
	for _, key := range keys {
		if c.done() {
			return
		}
		if c.spend(key.Size()); !object.Get(key.Str()).Exists() {
			c.enter(document.Key(key.Str()))
			c.broke(n, document.Value{}, "required")
			c.leave()
		}
	}
}

func (c *checker) array(n *node, array document.Value) {
	c.container(n, array, "minItems", "maxItems")
	switch merging := n.keywords.Get(listType).Str(); {
	case array.Len() < 2:
	case n.is("uniqueItems") || c.structural && merging == "set":
		c.distinct(n, array, "uniqueItems", func(item document.Value) document.Value { return item })
	case c.structural && merging == "map":
		keys := stringsOf(n.keywords.Get(listMapKeys))
		c.distinct(n, array, listMapKeys, func(item document.Value) document.Value { return only(item, keys...) })
	}
	for i, item := range array.Items() {
		c.enter(document.Index(i))
		c.check(n.items, item)
		c.leave()
	}
}

// container checks what objects and arrays have in common.
func (c *checker) container(n *node, v document.Value, least, most string) {
	if int64(v.Len()) < n.keywords.Get(least).Int() {
		c.broke(n, v, least)
	}
	if bound := n.keywords.Get(most); bound.Exists() && int64(v.Len()) > bound.Int() {
		c.broke(n, v, most)
	}
	if enum := n.keywords.Get("enum"); enum.Len() > 0 {
		if c.spend(enum.Size()); !slices.ContainsFunc(enum.Items(), func(allowed document.Value) bool { return document.Equal(allowed, v) }) {
			c.broke(n, v, "enum")
		}
	}
}

func (c *checker) distinct(n *node, array document.Value, keyword string, identity func(document.Value) document.Value) {
	seen := make(map[string]bool, array.Len())
	for i, item := range array.Items() {
		if c.spend(item.Size()); c.done() {
			return
		}
		id := canonical(identity(item))
		if seen[id] {
			c.enter(document.Index(i))
			c.broke(n, item, keyword)
			c.leave()
		}
		seen[id] = true
	}
}

// canonical spells equal values alike.
func canonical(v document.Value) string {
	text, err := json.Marshal(document.ToAny(v))
	if err != nil {
		return v.String() // it holds a number such as 1e400
	}
	return string(text)
}

func (c *checker) branches(n *node, v document.Value) {
	for _, branch := range n.allOf {
		c.check(branch, v)
	}
	if len(n.anyOf) > 0 && c.matches(n.anyOf, v, 1) == 0 {
		c.broke(n, v, "anyOf")
	}
	if len(n.oneOf) > 0 && c.matches(n.oneOf, v, 2) != 1 {
		c.broke(n, v, "oneOf")
	}
	if c.matches(n.not, v, 1) > 0 {
		c.broke(n, v, "not")
	}
}

// matches counts the branches that v satisfies, until there are enough.
func (c *checker) matches(branches []*node, v document.Value, enough int) int {
	outer, count := c.trial, 0
	for i := 0; i < len(branches) && count < enough && !c.done(); i++ {
		c.trial = &trial{}
		if c.check(branches[i], v); !c.trial.failed {
			count++
		}
		c.trial = outer
	}
	return count
}

func (c *checker) enter(segment document.Segment) { c.path = append(c.path, segment) }
func (c *checker) leave()                         { c.path = c.path[:len(c.path)-1] }

var keywordsThatBlockCEL = []string{"type", "format", "required", "enum", "maxLength", "maxItems", "maxProperties"}

// broke records that v, which is at the current path, breaks a keyword of n.
func (c *checker) broke(n *node, v document.Value, keyword string) {
	if c.trial != nil {
		c.trial.failed = true
	}
	if !c.done() {
		c.violations = append(c.violations, Violation{Path: slices.Clone(c.path), Message: explain(keyword, n, v)})
		c.blocksCEL = c.blocksCEL || slices.Contains(keywordsThatBlockCEL, keyword)
	}
}
