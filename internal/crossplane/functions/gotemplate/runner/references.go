package runner

import (
	"slices"
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/document"
	"github.com/patchbay-dev/patchbay/internal/limit"
)

// Reference is a field of the data that a template names. An index in its path stands for any item of a range.
type Reference struct {
	Path  document.Path
	Line  int
	Suits document.Value // a value that the template compares the field with or can decode; given only by PossibleReferences
}

// References returns the fields of the data that the template can be seen to read, without running it.
// It leaves out whatever the template may have changed, or reaches in a way that depends on values.
func (t *Template) References(budget *limit.Budget) ([]Reference, error) {
	s := &scanner{template: t, budget: budget, assigned: map[string]bool{}, entered: map[string]bool{}}
	t.inspect(func(node parse.Node) {
		if pipe, ok := node.(*parse.PipeNode); ok && pipe.IsAssign {
			for _, name := range pipe.Decl {
				s.assigned[name.Ident[0]] = true
			}
		}
	})
	if t.changesData {
		s.mayBeAdded = t.keysThatMayBeAdded()
	}
	s.scanTemplate(mainName, document.Path{})
	return s.found, budget.Err()
}

// keysThatMayBeAdded returns the string constants, but for those that only serve to look something up.
func (t *Template) keysThatMayBeAdded() map[string]bool {
	keys := map[string]bool{}
	t.inspect(func(node parse.Node) {
		command, isCommand := node.(*parse.CommandNode)
		if !isCommand || onlyLooks(command) {
			return
		}
		for _, word := range command.Args {
			if literal, isConstant := word.(*parse.StringNode); isConstant {
				keys[literal.Text] = true
			}
		}
	})
	return keys
}

func onlyLooks(command *parse.CommandNode) bool {
	name, isCall := command.Args[0].(*parse.IdentifierNode)
	return isCall && slices.Contains([]string{"hasKey", "get", "index", "dig", "eq", "ne"}, name.Ident)
}

// scanner evaluates a template with a path in the place of each value. A nil path is a value of unknown origin.
type scanner struct {
	template   *Template
	budget     *limit.Budget
	assigned   map[string]bool // variables that can hold different things at different times
	mayBeAdded map[string]bool // keys that the template may put into the data itself
	guesses    bool            // see PossibleReferences
	entered    map[string]bool // templates, with the path of their dot

	dot       document.Path
	variables []pathVariable
	found     []Reference
}

type pathVariable struct {
	name string
	path document.Path
}

func (s *scanner) scanTemplate(name string, dot document.Path) {
	const mostEntered = 100
	key := name + "\x00" + dot.String()
	tree := s.template.trees[name]
	if tree == nil || dot == nil || s.entered[key] || len(s.entered) >= mostEntered {
		return
	}
	s.entered[key] = true
	outer := s.variables
	s.variables = []pathVariable{{name: "$", path: dot}}
	s.scanList(tree.Root, dot)
	s.variables = outer
}

func (s *scanner) scanList(list *parse.ListNode, dot document.Path) {
	if list == nil {
		return
	}
	outerDot := s.dot
	outerVariables := s.variables
	s.dot = dot
	for _, node := range list.Nodes {
		if s.budget.Err() != nil {
			break
		}
		switch node := node.(type) {
		case *parse.ActionNode:
			s.pipeline(node.Pipe)
		case *parse.TemplateNode:
			if node.Pipe != nil {
				s.scanTemplate(node.Name, s.pipeline(node.Pipe))
			}
		case *parse.IfNode, *parse.WithNode, *parse.RangeNode:
			s.scanBranch(branchOf(node))
		}
	}
	s.dot = outerDot
	s.variables = outerVariables
}

func (s *scanner) scanBranch(branch *parse.BranchNode) {
	outer := s.variables
	inner := s.pipeline(branch.Pipe)
	s.scanList(branch.ElseList, s.dot)
	switch branch.NodeType {
	case parse.NodeIf:
		inner = s.dot
	case parse.NodeRange:
		if s.guesses {
			inner = s.noteRange(branch, inner)
		} else {
			inner = extend(inner, document.Index(0))
		}
		for i, name := range branch.Pipe.Decl {
			s.declare(name, nil)
			if i == len(branch.Pipe.Decl)-1 {
				s.declare(name, inner)
			}
		}
	}
	s.scanList(branch.List, inner)
	s.variables = outer
}

func (s *scanner) declare(name *parse.VariableNode, path document.Path) {
	if s.assigned[name.Ident[0]] {
		path = nil
	}
	s.variables = append(s.variables, pathVariable{name: name.Ident[0], path: path})
}

func (s *scanner) pipeline(pipe *parse.PipeNode) document.Path {
	var path document.Path
	for i, command := range pipe.Cmds {
		var paths []document.Path
		for _, word := range command.Args {
			paths = append(paths, s.word(word))
		}
		if i > 0 {
			paths = append(paths, path)
		}
		path = s.command(command, paths)
	}
	for _, name := range pipe.Decl {
		s.declare(name, path)
	}
	return path
}

func (s *scanner) word(word parse.Node) document.Path {
	var path document.Path
	switch word := word.(type) {
	case *parse.DotNode, *parse.FieldNode:
		path = s.dot
	case *parse.PipeNode:
		path = s.pipeline(word)
	case *parse.ChainNode:
		path = s.word(word.Node)
	case *parse.VariableNode:
		s.spend(len(s.variables))
		for _, variable := range slices.Backward(s.variables) {
			if variable.name == word.Ident[0] {
				path = variable.path
				break
			}
		}
	}
	return s.read(word, path, fieldsOf(word))
}

func (s *scanner) read(node parse.Node, path document.Path, keys []string) document.Path {
	s.spend(0)
	if s.guesses {
		path = orUnknown(path)
	}
	for _, key := range keys {
		if s.mayBeAdded[key] {
			return nil
		}
		path = extend(path, document.Key(key))
	}
	if len(keys) > 0 {
		s.note(node, path, document.Value{})
	}
	return path
}

func (s *scanner) spend(work int) { s.budget.Stop(s.budget.Work(work)) }

func extend(path document.Path, segment document.Segment) document.Path {
	const longest = 64
	if path == nil || len(path) >= longest {
		return nil
	}
	return append(slices.Clip(path), segment)
}
