package openapi

import (
	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/schema/report"
)

// explain says what a keyword of n asks that v does not give.
func explain(keyword string, n *Node, v document.Value) string {
	switch keyword {
	case "type":
		return report.WrongType(n.typePhrase(), v.Kind())
	case "minimum":
		return n.explainBound("minimum", "exclusiveMinimum")
	case "maximum":
		return n.explainBound("maximum", "exclusiveMaximum")
	default:
		return report.Message(keyword, n.Keywords.Get(keyword))
	}
}

func (n *Node) typePhrase() string {
	if n.Is(IntOrString) {
		return "an integer or a string"
	}
	return declaredKinds(n.Keywords).String()
}

func (n *Node) explainBound(inclusive, exclusive string) string {
	bound := n.Keywords.Get(inclusive)
	if n.Is(exclusive) {
		return report.Message(exclusive, bound)
	}
	return report.Message(inclusive, bound)
}
