package runner

import (
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/fault"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// changers are the functions that put values into a dict that is already there.
var changers = setOf("set merge mergeOverwrite mustMerge mustMergeOverwrite")

// index notes the names that a template spells out, and compiles its constant regexps. It counts the nodes too.
func (t *Template) index(budget *limit.Budget) (nodes int, err error) {
	expressions := map[string]bool{}
	t.inspect(func(node parse.Node) {
		nodes += 1 + len(fieldsOf(node))
		for _, name := range fieldsOf(node) {
			t.fields[name] = true
		}
		if literal, ok := node.(*parse.StringNode); ok {
			t.literals[literal.Text] = true
		}
		if expression, ok := constantRegexp(node); ok {
			expressions[expression] = true
		}
		if name, ok := node.(*parse.IdentifierNode); ok && changers[name.Ident] {
			t.changesData = true
		}
		if branch := branchOf(node); branch != nil {
			t.branches = append(t.branches, branch)
		}
	})
	slices.SortFunc(t.branches, compareBranches)
	for _, expression := range slices.Sorted(maps.Keys(expressions)) {
		// An invalid one is a fault only if it is reached.
		if _, err := t.patterns.Compile(budget, expression); fault.EndsRequest(err) {
			return nodes, err
		}
	}
	return nodes, nil
}

func constantRegexp(node parse.Node) (string, bool) {
	command, ok := node.(*parse.CommandNode)
	if !ok || len(command.Args) < 2 {
		return "", false
	}
	name, isCall := command.Args[0].(*parse.IdentifierNode)
	literal, isConstant := command.Args[1].(*parse.StringNode)
	if !isCall || !isConstant || name.Ident == "regexQuoteMeta" {
		return "", false
	}
	return literal.Text, strings.HasPrefix(name.Ident, "regex") || strings.HasPrefix(name.Ident, "mustRegex")
}

func fieldsOf(node parse.Node) []string {
	switch node := node.(type) {
	case *parse.FieldNode:
		return node.Ident
	case *parse.VariableNode:
		return node.Ident[1:]
	case *parse.ChainNode:
		return node.Field
	default:
		return nil
	}
}

// inspect visits each node of the template, and of those that it defines.
func (t *Template) inspect(visit func(parse.Node)) {
	for _, tree := range t.trees {
		inspect(tree.Root, visit)
	}
}

// inspect visits a node and everything below it.
func inspect(node parse.Node, visit func(parse.Node)) {
	visit(node)
	switch node := node.(type) {
	case *parse.ListNode:
		inspectAll(node.Nodes, visit)
	case *parse.ActionNode:
		inspect(node.Pipe, visit)
	case *parse.PipeNode:
		inspectAll(node.Cmds, visit)
	case *parse.CommandNode:
		inspectAll(node.Args, visit)
	case *parse.ChainNode:
		inspect(node.Node, visit)
	case *parse.IfNode, *parse.WithNode, *parse.RangeNode:
		branch := branchOf(node)
		inspect(branch.Pipe, visit)
		inspect(branch.List, visit)
		if branch.ElseList != nil {
			inspect(branch.ElseList, visit)
		}
	case *parse.TemplateNode:
		if node.Pipe != nil {
			inspect(node.Pipe, visit)
		}
	}
}

func inspectAll[N parse.Node](nodes []N, visit func(parse.Node)) {
	for _, node := range nodes {
		inspect(node, visit)
	}
}

// calls reports whether one of some functions is called in or below a node.
func calls(node parse.Node, names ...string) bool {
	found := false
	inspect(node, func(node parse.Node) {
		if name, ok := node.(*parse.IdentifierNode); ok && slices.Contains(names, name.Ident) {
			found = true
		}
	})
	return found
}
