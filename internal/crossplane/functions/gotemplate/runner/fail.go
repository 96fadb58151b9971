package runner

import (
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/fault"
)

// fail stops the template with the author's words. Only words that stand in the template itself go into the
// message, since others may quote a document.
func fail(r *run, args arguments) (any, error) {
	text := args.text(0)
	r.reads = append(r.reads, r.lineConditions.reads...) // they are why
	if r.template.literals[text] {
		return nil, r.onLine(r.call, failure("the template failed: %.2000s", text))
	}
	failed := failure("the template failed")
	if wording := longestLiteral(r.statement); wording != "" {
		failed = failure("the template failed with a message made from %.2000q", wording)
	}
	return nil, r.onLine(r.call, failed.WithDetail(abbreviateDetail(text)))
}

func longestLiteral(node parse.Node) string {
	longest := ""
	inspect(node, func(node parse.Node) {
		if literal, ok := node.(*parse.StringNode); ok && len(literal.Text) > len(longest) {
			longest = literal.Text
		}
	})
	return longest
}

func (r *run) onLine(node parse.Node, err *fault.Error) error {
	err.Faults[0].Line = r.template.Line(int(node.Position()))
	return err
}

func getHostByName(*run, arguments) (any, error) {
	return nil, failure("Patchbay looks up no host names, because a query can carry data out; pass the address in the XR or the environment")
}
