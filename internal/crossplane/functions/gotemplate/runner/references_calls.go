package runner

import (
	"text/template/parse"

	"github.com/patchbay-dev/patchbay/internal/document"
)

// command follows the functions that look into the data. Paths has one entry for each word, and for what is piped.
func (s *scanner) command(command *parse.CommandNode, paths []document.Path) document.Path {
	name, isCall := command.Args[0].(*parse.IdentifierNode)
	if !isCall || len(paths) < 2 {
		return paths[0]
	}
	if s.guesses {
		return s.guess(name, command, paths)
	}
	last := paths[len(paths)-1]
	switch name.Ident {
	case "getCompositeResource":
		return s.read(name, last, []string{"observed", "composite", "resource"})
	case "index", "get", "hasKey":
		return s.readConstants(name, paths[1], command.Args[min(2, len(command.Args)):], len(paths)-2)
	case "dig":
		keys := max(len(paths)-3, 0)
		s.readConstants(name, last, command.Args[1:1+keys], keys)
	case "default":
		if len(paths) == 3 && isEmptyCollection(command.Args[1]) {
			return last
		}
	case "include":
		if literal, ok := command.Args[min(1, len(command.Args)-1)].(*parse.StringNode); ok {
			s.scanTemplate(literal.Text, last)
		}
	}
	return nil
}

// readConstants reads as far as the keys are constants, and returns the path if all that are wanted are.
func (s *scanner) readConstants(node parse.Node, path document.Path, words []parse.Node, wanted int) document.Path {
	var keys []string
	for _, word := range words {
		literal, isConstant := word.(*parse.StringNode)
		if !isConstant {
			break
		}
		keys = append(keys, literal.Text)
	}
	path = s.read(node, path, keys)
	if len(keys) < wanted {
		return nil
	}
	return path
}

// isEmptyCollection recognises dict, list, (dict) and (list).
func isEmptyCollection(word parse.Node) bool {
	if pipe, ok := word.(*parse.PipeNode); ok && len(pipe.Cmds) == 1 && len(pipe.Cmds[0].Args) == 1 {
		word = pipe.Cmds[0].Args[0]
	}
	name, ok := word.(*parse.IdentifierNode)
	return ok && (name.Ident == "dict" || name.Ident == "list")
}
